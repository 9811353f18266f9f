"""Whether two texts of paired lines are in two languages, by their own spelling alone."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from statistics import fmean, pstdev

from extractors.lyrics.words import words

FEWEST_PAIRS = 6  # Of lines that are not repeats.
SURE = 4.5  # Standard errors. Halves of a text in one language pass this about once in a thousand times.

Spelling = set[str]  # A line's runs of two and three letters.


def differ_in_language(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether lines are spelled more like their own text than like the other, beyond chance.

    A fixed likeness would not do: halves of a short Russian song differ more than English and French.
    """
    fresh = list(_without_repeats(one, other))
    if len(fresh) < FEWEST_PAIRS:
        return False
    first, second = zip(*fresh, strict=True)
    leanings = [*_leanings(first, second), *_leanings(second, first)]
    return fmean(leanings) * math.sqrt(len(leanings)) > SURE * pstdev(leanings)


def _without_repeats(one: Sequence[str], other: Sequence[str]) -> Iterator[tuple[Spelling, Spelling]]:
    """A refrain that always falls in one text would pass for that text's language."""
    seen: set[tuple[str, ...]] = set()
    for lines in zip(one, other, strict=False):
        first, second = map(words, lines)
        phrases = {
            tuple(line[at : at + 3]) for line in (first, second) for at in range(max(len(line) - 2, 1))
        }
        if seen.isdisjoint(phrases):
            yield _spelling(first), _spelling(second)
        seen |= phrases


def _spelling(line: list[str]) -> Spelling:
    text = unicodedata.normalize("NFD", f" {' '.join(line)} ")
    return {text[at : at + size] for size in (2, 3) for at in range(len(text) - size + 1)}


def _leanings(own: Sequence[Spelling], other: Sequence[Spelling]) -> Iterator[float]:
    """From -1 to 1 for each line. It and its counterpart, which may share its names, are left out."""
    at_home, abroad = Counter(chain(*own)), Counter(chain(*other))
    for line, counterpart in zip(own, other, strict=True):
        counts = ((at_home[run] - 1, abroad[run] - (run in counterpart)) for run in line)
        yield fmean([(here - there) / (here + there) for here, there in counts if here + there] or [0])
