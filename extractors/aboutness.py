"""Whether a search hit or a page is about an entity, and not about a namesake.

The text must have the name. The words around it then decide: those of the entity's own descriptions and
topics against those of each rival's.
"""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from msgspec import Struct

from extractors.clues import SHORTEST_WORD, TOPIC, WEAK_STEMS, Clues, clues_around, signs_of, stems
from extractors.topics import WORKS, topic_words, topics_of
from extractors.uris import Uri
from extractors.words import words

MENTIONS = 8  # Only the first ones are read: a page says early whom it is about.
OPENING = 500  # Characters. A page that has the name once, and later than this, only mentions it.
LONGEST_TEXT = 50_000  # Characters read of a page.
FAMOUS = 10  # Sitelinks. With these, and `LEAD` times any rival's, an entity is what its name means.
LEAD = 4
CONVINCING = 1.5  # The weight at which topics alone take a page from the entity.
LEAD_IN_WORDS = 1.5  # Times a rival's weight, for a name that is contested.

_ARTICLES = frozenset(["the", "der", "die", "das", "le", "la", "les", "el", "los", "il", "os", "de"])
# A site's search page repeats any name that it is given.
_SEARCH_PAGE = re.compile(
    r"search results|no results|suchergebnis|résultats de recherche|результаты поиска|検索結果"
)
# "Ada Lark is a ...": the text is about to say what its subject is.
_DEFINING = re.compile(
    r"(?:(?:born |geboren |nee? )?(?:\w+ ){0,2}\d{4} (?:\d{4} )?)?"
    r"(?:(?:is|was|ist|war|est|etait|es|fue|era|e|foi|ar|var|er) "
    r"(?:an?|eine?|une?|una|uno|uma?|een|en|ett) |jest |это )"
)


class Identity(Struct, frozen=True):
    """What tells one bearer of a name from another."""

    descriptions: list[str] = []  # In any languages.
    uris: list[str] = []  # The keys of pages known to be about it.
    homes: list[str] = []  # The keys of its own sites, under which every page is.
    fame: int = 0
    may_be_work: bool = True


class Profile(Struct, frozen=True):
    names: list[str]  # The label first.
    own: Identity = Identity()
    rivals: list[Identity] = []
    longer_names: list[str] = []  # Other entities' names that contain this one: Paris Hilton for Paris.
    lang: str = "en"
    asked: str = ""  # The alias by which the user asked, if not by the label.


class Judge:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        spelled = [tokens for name in profile.names if (tokens := words(name))]
        # A one-word alias, such as a surname or an acronym, is shared too widely to stand alone.
        sure = [tokens for number, tokens in enumerate(spelled) if not number or len(tokens) > 1]
        sure += filter(None, [words(profile.asked)])
        self._names = _spellings(sure)
        self._short_names = _spellings(spelled) - self._names
        self._label = spelled[0] if spelled else []
        self._longer = [_spaced(name) for name in profile.longer_names]
        self._idle = set[str]().union(*map(stems, sure))
        self._own = self._context(profile.own)
        self._topics = {sign for sign in self._own if sign.startswith(TOPIC)}
        rivals = [one for one in profile.rivals if not self._is_work_on_it(one)]
        self._rivals = [self._context(rival) for rival in rivals]
        if not self._topics:  # A town's pages are on every topic.
            self._rivals = [{sign for sign in rival if not sign.startswith(TOPIC)} for rival in self._rivals]
        needed = max([FAMOUS, *(LEAD * rival.fame for rival in rivals)])
        self.is_contested = bool(rivals) and profile.own.fame < needed

    def judge(self, uri: Uri, title: str, text: str) -> bool | None:
        """None where the text has the name but cannot tell whose it is."""
        if (known := self._known(uri)) is not None:
            return known
        if _SEARCH_PAGE.search(title.lower()):
            return False
        if not self._label:  # A name of signs alone.
            return self._profile.names[0] in f"{title} {text}"
        heading = _spaced(title, unquote(uri.key))
        folded = heading + _spaced(text[:LONGEST_TEXT])[1:]
        places = self._places(folded) or self._loose_places(folded)
        is_sure = bool(places) and not self._only_in_longer_names(folded)
        if not (places := places or _find(self._short_names, folded)):
            return None if "".join(self._label) in uri.key else False
        clues = clues_around(heading, folded, places, "".join(self._names | self._short_names))
        verdict = self._weigh(clues)
        is_passing = len(places) == 1 and places[0][0] > len(heading) + OPENING
        if verdict is False or is_passing:
            return False
        if verdict:
            return True
        is_defined = self._own and any(_DEFINING.match(folded, end) for _, end in places)
        is_other = is_defined or self._is_off_topic(clues, title)
        return True if is_sure and not self.is_contested and not is_other else None

    def is_named_in(self, text: str) -> bool:
        return bool(self._places(_spaced(text)))

    def is_headed(self, uri: Uri, title: str) -> bool:
        """Whether the page is known, or announces the name. A snippet has it even for a passing mention."""
        return bool(self._known(uri)) or self.is_named_in(f"{title} {unquote(uri.key)}")

    def keyword(self) -> str | None:
        """A word to search for beside the name, which no rival shares."""
        distinct = self._own.difference(WEAK_STEMS, *self._rivals)
        tokens = re.split(r"[\s,;()]+", " ".join(self._profile.own.descriptions[:1]))
        return next((word for word in tokens if word.isalpha() and stems(words(word)) & distinct), None)

    def _known(self, uri: Uri) -> bool | None:
        for identity in (self._profile.own, *self._profile.rivals):
            if uri.key in identity.uris or any(
                f"{uri.key}/".startswith(f"{home}/") for home in identity.homes
            ):
                return identity is self._profile.own
        return None

    def _weigh(self, found: Clues) -> bool | None:
        """Only the words and topics that tell two bearers apart count between them."""
        own = self._own
        margins = [(found.weight(own - rival), found.weight(rival - own)) for rival in self._rivals]
        for rival, (support, against) in zip(self._rivals, margins, strict=True):
            # Any page may stray into another topic.
            strays = not (found.stems & rival - own) and (support or against < CONVINCING)
            if against >= 1 and against > support and not strays:
                return False
        if self.is_contested and any(support <= LEAD_IN_WORDS * against for support, against in margins):
            return None
        shared = self._topics & set().union(*self._rivals)
        # Weak words do where there are no others: the "state" of New York (state).
        is_whole = own and own <= found.stems
        return True if is_whole or found.weight(own - shared) >= 1 else None

    def _is_off_topic(self, clues: Clues, title: str) -> bool:
        """Whether a page is plainly on some topic, and has no word of the entity's own."""
        titled = {TOPIC + topic for topic, _ in topic_words(_spaced(title))}
        is_plain = any(topic in titled or clues.weight({topic}) >= CONVINCING for topic in clues.topics)
        return bool(self._topics) and is_plain and not clues.weight(self._topics)

    def _context(self, identity: Identity) -> set[str]:
        folded = _spaced(*identity.descriptions)
        for name in self._names:
            folded = folded.replace(name, " ")
        return signs_of(folded) - self._idle

    def _is_work_on_it(self, rival: Identity) -> bool:
        """An album by the band, or a film about the man, is no other bearer of the name."""
        topics = topics_of(description := _spaced(*rival.descriptions[:1]))
        return rival.may_be_work and bool(self._places(description)) and bool(topics & WORKS or not topics)

    def _places(self, folded: str) -> list[tuple[int, int]]:
        return _find(self._names, folded)

    def _loose_places(self, folded: str) -> list[tuple[int, int]]:
        """The label with a middle name in it or, in languages that have them, with case endings."""
        inflects = self._profile.lang != "en"
        parts = [
            re.escape(token.rstrip("aeiouyаяоеиь")) + r"\w{0,3}"
            if inflects and len(token) >= SHORTEST_WORD
            else re.escape(token)
            for token in self._label
        ]
        gap = r" (?:\w+ )?" if len(parts) == 2 and self._label[0] not in _ARTICLES else " "
        if self._label[-1][:3] not in folded:  # Spares most texts the cost of compiling.
            return []
        return [found.span() for found in re.finditer(f" {gap.join(parts)} ", folded)][:MENTIONS]

    def _only_in_longer_names(self, folded: str) -> bool:
        masked = folded
        for name in self._longer:
            masked = masked.replace(name, "  ")
        return masked != folded and not self._places(masked)


def _spaced(*texts: str) -> str:
    return f" {' '.join(words(' '.join(texts)))} "


def _spellings(names: Iterable[list[str]]) -> set[str]:
    """Each name as it is, without its article, and with the surname first."""
    spellings = set()
    for tokens in names:
        other = tokens[1:] if tokens[0] in _ARTICLES else tokens[::-1] if len(tokens) == 2 else []
        spellings |= {f" {' '.join(form)} " for form in (tokens, other) if form}
    return spellings


def _find(names: Iterable[str], folded: str) -> list[tuple[int, int]]:
    places = []
    for name in names:
        start = -1
        for _ in range(MENTIONS):
            if (start := folded.find(name, start + 1)) < 0:
                break
            places.append((start, start + len(name)))
    return sorted(places)[:MENTIONS]
