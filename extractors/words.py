"""What a word is, for the search index and for mentions alike."""

import re
import sys
import unicodedata
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from extractors.names import fold

SPACE = ord(" ")
# Signs that tell names apart ("+44", "Ke$ha") are words of their own. In "C++" and "C#" they end a word,
# which is then not "C": those are first swapped for noncharacters, which no text should hold.
SIGNS = {"+": " + ", "#": " # ", "$": " $ ", "&": " and ", "\ufdd0": "+ ", "\ufdd1": "# "}
SUFFIXES = (
    ("+", re.compile(r"\+(?<=\w\+)(?=\+)"), "\ufdd0"),
    ("#", re.compile(r"#(?<=\b[A-Za-z]#)"), "\ufdd1"),
)
# In these scripts spaces do not end a word (Korean attaches its particles), so each character is one.
UNSPACED = ("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")
ZERO_WIDTH_SPACE = "\u200b"
WIDTH = 6  # The most characters that one may fold to: " and ", or a Hangul syllable between spaces.

# Folding is a table look-up, filled in as characters are met: all of Unicode would take seconds.
UNKNOWN, DROPPED, LONG = 0, sys.maxunicode + 1, sys.maxunicode + 2
_short = np.zeros(sys.maxunicode + 1, np.uint32)
_long = np.zeros((sys.maxunicode + 1, WIDTH), np.uint32)


def fold_words(text: str) -> tuple[str, NDArray[np.intp]]:
    """The folded words with one space around each, and the place in `text` of each of their characters."""
    for sign, suffix, stand_in in SUFFIXES:
        if sign in text:
            text = suffix.sub(stand_in, text)
    codes = np.frombuffer(f" {text} ".encode("utf-32-le", "surrogatepass"), np.uint32)
    folded = _short.take(codes)
    if np.count_nonzero(folded) < len(folded):
        _learn(np.unique(codes[folded == UNKNOWN]).tolist())
        folded = _short.take(codes)
    places = None
    if folded[folded.argmax()] >= DROPPED:  # Several times quicker than max() on a short text.
        folded, places = _resize(codes, folded)
    kept = folded != SPACE
    kept[1:] |= kept[:-1]
    kept[0] = True
    (where,) = kept.nonzero()
    spaced = str(folded.take(where), "utf-32-le")
    where = where if places is None else places.take(where)
    where -= 1
    return spaced, where


def words(text: str) -> list[str]:
    return fold_words(unicodedata.normalize("NFC", text))[0].split()


def fold_each(texts: Sequence[str]) -> list[str]:
    """The folded words of many short texts, in one pass."""
    folded, places = fold_words(" ".join(texts))
    starts = places.searchsorted(np.cumsum([0, *(len(text) + 1 for text in texts)])).tolist()
    return [folded[starts[n] : starts[n + 1]].strip() for n in range(len(texts))]


def _resize(
    codes: NDArray[np.uint32], folded: NDArray[np.uint32]
) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
    """Makes room for the characters that fold to several, and closes up those that fold to none."""
    (odd,) = (folded >= DROPPED).nonzero()
    spelled = _long.take(codes.take(odd), axis=0).ravel()
    (used,) = spelled.nonzero()
    sizes = np.ones(len(codes), np.intp)
    sizes[odd] = np.bincount(used // WIDTH, minlength=len(odd))
    places = np.arange(len(codes)).repeat(sizes)
    folded = folded.take(places)
    (room,) = (folded == LONG).nonzero()
    folded[room] = spelled = spelled.take(used)
    places[room] += (spelled == SPACE) & (used % WIDTH > 0)  # A closing space stands after its character.
    return folded, places


def _learn(codes: list[int]) -> None:
    for code in codes:
        spelled = [ord(character) for character in _spell(chr(code))[:WIDTH]]
        _long[code, : len(spelled)] = spelled
        _short[code] = spelled[0] if len(spelled) == 1 else LONG if spelled else DROPPED


def _spell(character: str) -> str:
    kind = unicodedata.category(character)
    if character in SIGNS:
        return SIGNS[character]
    if kind == "Cf" and character != ZERO_WIDTH_SPACE:  # Soft hyphens and joiners stand inside words.
        return ""
    if not _is_letter(character):
        return " "
    folded = "".join(part if _is_letter(part) else " " for part in fold(character))
    unspaced = folded and unicodedata.name(folded[0], "").startswith(UNSPACED)
    return f" {folded} " if unspaced else folded


def _is_letter(character: str) -> bool:
    """Footnote digits and the modifier apostrophe are left out: both follow a word without joining it."""
    return unicodedata.category(character).startswith(("L", "M", "Nd", "Nl")) and character != "ʼ"
