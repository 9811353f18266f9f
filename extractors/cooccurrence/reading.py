"""Reduces a page to what counting needs: where each term stands, and a sketch of the text."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from msgspec import Struct

from extractors.cooccurrence.duplicates import sketch
from extractors.cooccurrence.spotting import is_whole_name
from extractors.cooccurrence.vocabulary import Vocabulary
from extractors.mentions import Matcher, Mention, opens_sentence
from extractors.names import split_title

# `start` and `end` count from the start of the text, so they are negative in the title. `about` is the
# share of the title's subject that the mention makes up. `whole` is false inside a longer name.
# `line` counts the lines that are not blank, and `width` is the length of the mention's own.
MENTION = np.dtype(
    {
        "names": ["term", "start", "end", "about", "whole", "line", "width"],
        "formats": ["i4", "i4", "i4", "f4", "?", "i4", "i4"],
    }
)
LINE = re.compile(r"[^\n]+")
SITE_NAME = re.compile(r" [-–—|·:] ")  # What stands before it is the subject of the title.
FEWEST_WITNESSES = 5  # Instances. Fewer say nothing about their list: it may be just "Air" and "Yes".


class TermReading(Struct, frozen=True, gc=False):
    mentions: bytes  # An array of MENTION, in reading order.
    sketch: bytes


class Reader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        first_tag = vocabulary.first_tag
        spellings = list(vocabulary.spellings(aliases=True))
        # Tags have a pass of their own, so that the tag "punk rock" takes nothing from the category "punk".
        passes = [(0, [one for one in spellings if one.term < first_tag])]
        if vocabulary.tags:
            categories = range(len(vocabulary.instances), first_tag)
            passes.append((first_tag, [one for one in spellings if one.term not in categories]))
        self._passes = [
            (first, [one.term for one in some], Matcher([vocabulary.pattern(one) for one in some]))
            for first, some in passes
        ]

    def mentions(self, texts: Sequence[str]) -> Iterator[list[Mention]]:
        """For each text, its mentions in reading order, each named by its term."""
        for passes in zip(*(matcher.find_each(texts) for _, _, matcher in self._passes), strict=True):
            found = {
                (one.start, terms[one.name]): one.end
                for (first, terms, _), mentions in zip(self._passes, passes, strict=True)
                for one in mentions
                if terms[one.name] >= first
            }
            yield [Mention(term, start, end) for (start, term), end in sorted(found.items())]

    def read(self, pages: Sequence[tuple[str, str]]) -> Iterator[TermReading]:
        """Each page is a title and a text."""
        wholes = [page_text(*page) for page in pages]
        for (title, text), whole, mentions in zip(pages, wholes, self.mentions(wholes), strict=True):
            origin = len(whole) - len(text)
            subject = len(split_title(SITE_NAME.split(title)[0])[0])
            rows = [
                (
                    one.name,
                    one.start - origin,
                    one.end - origin,
                    _share(one, subject),
                    is_whole_name(whole, one),
                    *line,
                )
                for one, line in zip(mentions, _lines(whole, mentions), strict=True)
            ]
            yield TermReading(np.array(rows, MENTION).tobytes(), sketch(text))


def page_text(title: str, text: str) -> str:
    return f"{title}\n\n{text}"


def are_common_nouns(samples: Iterable[tuple[str, str]]) -> bool:
    """Whether most names are mostly written in lower case, given each with some text that holds it."""
    verdicts = []
    for name, text in samples:
        found = Matcher([name.lower()]).find(text)
        inside = [text[one.start : one.end] for one in found if not opens_sentence(text, one.start)]
        if inside and not name.islower():
            verdicts.append(2 * sum(map(str.islower, inside)) > len(inside))
    return len(verdicts) >= FEWEST_WITNESSES and 2 * sum(verdicts) > len(verdicts)


def _lines(text: str, mentions: list[Mention]) -> Iterator[tuple[int, int]]:
    """Each mention's `line` and `width`."""
    lines = list(LINE.finditer(text)) if mentions else []
    for one in mentions:
        number = bisect_right(lines, one.start, key=re.Match.start) - 1
        yield number, lines[number].end() - lines[number].start()


def _share(mention: Mention, subject: int) -> float:
    return (mention.end - mention.start) / subject if mention.end <= subject else 0
