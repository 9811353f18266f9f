"""Short passages that show why a text matched."""

import unicodedata
from collections.abc import Sequence

from extractors.words import fold_each, fold_words

LENGTH = 240  # Characters: about what web engines show, and room for a list of names after a pattern.
LONGEST_WORD = 30  # Characters. A longer run is an unspaced script, which may be cut anywhere.
PLACES = 50  # Occurrences of each phrase to consider: the best passage is seldom a later one.


def around(text: str, start: int, end: int) -> str:
    """One line that shows `text[start:end]`, or both of its ends if it is too long."""
    if end - start > LENGTH:
        reach = LENGTH // 4
        head, tail = _cut(text, start - reach, start + reach), _cut(text, end - reach, end + reach)
        return head + tail.removeprefix("…")
    left = max(0, min((start + end - LENGTH) // 2, len(text) - LENGTH))
    return _cut(text, left, left + LENGTH)


def best_snippet(text: str, phrases: Sequence[str]) -> str:
    """The first passage that holds the most of the phrases, or the opening if there is none."""
    text = unicodedata.normalize("NFC", text)
    folded, places = fold_words(text)
    found = sorted(
        (places.item(first + 1), places.item(first + len(key)) + 1, key)
        for key in set(fold_each([unicodedata.normalize("NFC", phrase) for phrase in phrases]))
        for first in _occurrences(folded, key)
    )
    most, span = 0, (0, min(len(text), LENGTH))
    for n, (start, _, _) in enumerate(found):
        ends: dict[str, int] = {}
        for other, end, key in found[n:]:
            if other - start > LENGTH:
                break
            ends.setdefault(key, end)
        if len(ends) > most:
            most, span = len(ends), (start, max(ends.values()))
    return around(text, *span)


def _occurrences(folded: str, key: str) -> list[int]:
    found = [-1]
    while key and len(found) <= PLACES and (first := folded.find(f" {key} ", found[-1] + 1)) >= 0:
        found.append(first)
    return found[1:]


def _cut(text: str, left: int, right: int) -> str:
    """Widened to whole words, and marked where the text goes on."""
    left = left if left > LONGEST_WORD else 0
    if left:
        left = max(text.rfind(gap, max(0, left - LONGEST_WORD), left) + 1 for gap in " \n") or left
    if right < len(text):
        gaps = [text.find(gap, right, right + LONGEST_WORD) for gap in " \n"]
        right = min((gap for gap in gaps if gap >= 0), default=right)
        right = len(text) if len(text) - right < LONGEST_WORD else right
    return " ".join(["…"] * bool(left) + text[left:right].split() + ["…"] * (right < len(text)))
