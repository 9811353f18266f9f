"""Fingerprints, and the groups of texts that they link (Geleijnse, section 5.2)."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations

import regex

from extractors.lyrics.words import CHARACTER, LETTER, plain

SIZE = 5  # Words in a fingerprint.
SHARED = 3  # Words that two fingerprints must share to link their texts.
GRAM = 4  # Characters that stand in for a word where a script has no spaces.

_SPACED_WORD = regex.compile(rf"{LETTER}+(?:'{LETTER}+)*", regex.V1)
_UNSPACED_CHARACTER = regex.compile(CHARACTER, regex.V1)


def fingerprint(text: str) -> list[str]:
    """The greatest distinct words, ordered by length and then by alphabet."""
    text = plain(text)
    units = _SPACED_WORD.findall(text)
    characters = [] if text.isascii() else _UNSPACED_CHARACTER.findall(text)
    if len(characters) > 2 * len(units):
        units = _grams(characters)
    return heapq.nlargest(SIZE, set(units), key=lambda unit: (len(unit), unit))


def _grams(characters: list[str]) -> list[str]:
    # Line breaks and spaces vary between copies, so n-grams run across them.
    return ["".join(characters[start : start + GRAM]) for start in range(max(1, len(characters) - GRAM + 1))]


def cluster(fingerprints: Sequence[Collection[str]]) -> list[list[int]]:
    """The connected groups of linked fingerprints, as positions, largest first."""
    holders = defaultdict(list)
    subsets = [list(combinations(sorted(set(words)), SHARED)) for words in fingerprints]
    for position, own in enumerate(subsets):
        for subset in own:
            holders[subset].append(position)
    groups, seen = [], set()
    for first in range(len(fingerprints)):
        if first in seen:
            continue
        group = [first]
        seen.add(first)
        for member in group:
            for subset in subsets[member]:
                linked = [other for other in holders.pop(subset, []) if other not in seen]
                seen.update(linked)
                group += linked
        groups.append(sorted(group))
    return sorted(groups, key=len, reverse=True)
