"""Finds the mentions of many names in a text, in one pass."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

from ahocorasick_rs import AhoCorasick
from msgspec import Struct

from extractors.words import fold_each, fold_words

# Punctuation that parts two words, unless the name itself has some there ("Dr. Dre", "Earth, Wind & Fire").
BREAK = re.compile(r"[.,;:!?|•()\[\]]\s|\s[(\[]|[。、，；！？]|\n\s*\n")
SENTENCE_ENDS = ".!?:\n"
OPENERS = " \t\"'“”‘’(*•-"  # What may stand between one sentence's end and the next one's first word.
BATCH = 30_000  # Characters scanned at once: the arrays of more would not fit in the CPU's cache.
MATCH_END = itemgetter(2)
LOOK_BACK = 8  # Characters: enough for a full stop, closing and opening quotes, and spaces.
NEGATED = {"can", "don", "won", "haven", "ain", "shan"}  # "Can's" is a mention of Can, but "Can't" is not.
ACRONYM = 3  # Letters. "US" is not "Us", but longer ones are often written as words: "Abba".
CLOSING_SIGNS = "!?*%"  # Part of a name that ends with them; a full stop or a quote is often left off.

# What a run of words may be, other than one name: a name in lower case, nothing, or a matter of what follows.
ORDINARY, NO_NAME, DEPENDS = -1, -2, -3
VERDICTS = 500_000  # Spellings remembered before starting afresh, at about 100 bytes each.


class Mention(Struct, frozen=True, gc=False):
    name: int  # Its index in the matcher's names.
    start: int
    end: int


class Matcher:
    """Matches whole words, whatever their accents and inner punctuation, and prefers the longest name.

    A name in lower case matches in any case. A name with capitals needs them, so "Air" is not "air".
    """

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        spellings: dict[str, list[int]] = {}
        self._wordless: list[int] = []
        for form in ("NFC", "NFD"):
            for name, key in enumerate(fold_each([unicodedata.normalize(form, name) for name in names])):
                sharing = spellings.setdefault(f" {key} ", []) if key else self._wordless
                if name not in sharing and names[name].strip():
                    sharing.append(name)
        keys = sorted(spellings)  # In order they make an automaton that suits the CPU's cache.
        self._sharing = [tuple(spellings[key]) for key in keys]
        self._verdicts: dict[str, int] = {}
        self._automaton = AhoCorasick(keys, store_patterns=False)

    def find(self, text: str) -> list[Mention]:
        """The mentions in reading order. Only names that are spelled alike share a place."""
        return next(self.find_each([text]))

    def find_each(self, texts: Iterable[str]) -> Iterator[list[Mention]]:
        """Scans short texts together: alone, each would cost more to set up than to scan."""
        for batch in _batches(texts):
            folded, places = fold_words(" ".join(batch))
            place = places.data
            matches = self._automaton.find_matches_as_indexes(folded, overlapping=True)
            if len(self._verdicts) > VERDICTS:
                self._verdicts.clear()
            origin = taken = 0
            for text in batch:
                last = bisect_right(place, origin + len(text))
                own = matches[taken : (taken := bisect_right(matches, last, taken, key=MATCH_END))]
                found = self._choose(text, own, place, origin)
                if self._wordless:
                    found = sorted([*found, *self._find_wordless(text)], key=lambda mention: mention.start)
                yield found
                origin += len(text) + 1

    def _choose(
        self, text: str, matches: list[tuple[int, int, int]], place: memoryview, origin: int
    ) -> list[Mention]:
        """The matches that are mentions. `place` counts from `origin` characters before the text."""
        verdicts = self._verdicts
        found: list[Mention] = []
        ordinary: set[int] = set()
        reach = 0
        for key, first, last in matches:
            start, end = place[first + 1] - origin, place[last - 1] - origin
            if start < 0:
                continue
            written = text[start:end]
            if (name := verdicts.get(written)) is None:
                name = verdicts[written] = self._judge(key, written)
            if name == ORDINARY:
                ordinary.add(key)
            elif name >= 0 and start >= reach:
                found.append(Mention(name, start, end))
                reach = end
            elif name != NO_NAME:
                for mention in [Mention(name, start, end)] if name >= 0 else self._at(key, text, start, end):
                    _keep_longest(found, mention)
                    reach = found[-1].end
        return self._without_ordinary_words(found, ordinary, text) if ordinary else found

    def _judge(self, key: int, written: str) -> int:
        """The name that these words are wherever they stand, or one of the three other verdicts."""
        fitting = self._fitting(key, written)
        if not fitting:
            return ORDINARY if written.isalpha() and written.islower() else NO_NAME
        if written.lower() in NEGATED or any(ending for _, ending in fitting):
            return DEPENDS
        best = [name for name, _ in fitting if self.names[name] == written] or [name for name, _ in fitting]
        return best[0] if len(best) == 1 else DEPENDS

    def _at(self, key: int, text: str, start: int, end: int) -> list[Mention]:
        """The names that stand here, or just those that are spelled exactly so."""
        fitting = [
            Mention(name, start, end + len(ending))
            for name, ending in self._fitting(key, text[start:end])
            if text.startswith(ending, end) and not text.startswith(("'t", "’t"), end)
        ]
        exact = [mention for mention in fitting if self.names[mention.name] == text[start : mention.end]]
        return exact or fitting

    def _fitting(self, key: int, written: str) -> list[tuple[int, str]]:
        """The names that these words may be, each with the signs that must follow."""
        spelled = ((name, self.names[name]) for name in self._sharing[key])
        return [
            (name, text[len(text.rstrip(CLOSING_SIGNS)) :])
            for name, text in spelled
            if text == written or _spells(text, written)
        ]

    def _without_ordinary_words(self, found: list[Mention], keys: set[int], text: str) -> list[Mention]:
        """A capital that opens a sentence proves nothing in a text that also has the word in lower case."""
        doubted = {name for key in keys for name in self._sharing[key]}
        for mention in [mention for mention in found if mention.name in doubted]:
            if mention.name in doubted:
                rest = text[mention.start + 1 : mention.end]
                if not (rest.isalpha() and rest.islower() and opens_sentence(text, mention.start)):
                    doubted.remove(mention.name)
        return [mention for mention in found if mention.name not in doubted]

    def _find_wordless(self, text: str) -> Iterator[Mention]:
        for name in self._wordless:
            for match in re.finditer(rf"(?<!\S){re.escape(self.names[name])}(?=[\s.,;:)'’]|\Z)", text):
                yield Mention(name, *match.span())


def opens_sentence(text: str, start: int) -> bool:
    before = text[max(0, start - LOOK_BACK) : start].rstrip(OPENERS)
    return not before or before[-1] in SENTENCE_ENDS


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        size += len(text)
        if size >= BATCH:
            yield batch
            batch, size = [], 0
    yield batch


def _spells(name: str, written: str) -> bool:
    """Whether words that fold like the name also have its capitals, and no break that it lacks."""
    if len(BREAK.findall(written)) > len(BREAK.findall(name)) + name.count("."):
        return False
    if written.islower():
        return name == name.lower()
    if len(name) <= ACRONYM and name.isalpha() and name.isupper():
        return written.isupper()
    # "the Cure" is The Cure and "The cure" is not: only a later word's capital is sure to be the name's.
    rest, written_rest = name.partition(" ")[2], written.partition(" ")[2]
    return rest == rest.lower() or not written_rest.islower()


def _keep_longest(found: list[Mention], new: Mention) -> None:
    """Mentions arrive in the order of their ends, so only the last ones can overlap the new one."""
    clear = len(found)
    while clear and (old := found[clear - 1]).end > new.start:
        if (old.start, old.end) == (new.start, new.end):
            break
        if old.end - old.start >= new.end - new.start:
            return
        clear -= 1
    found[clear:] = (new,)
