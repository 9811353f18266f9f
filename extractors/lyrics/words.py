"""What a word is, in scripts with spaces and without."""

import unicodedata
from itertools import pairwise

import regex

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}]]"
CHARACTER = rf"[[{UNSPACED}]&&\p{{L}}]\p{{M}}*"

_WORD = regex.compile(rf"{LETTER}+(?:'{LETTER}+)*|{CHARACTER}", regex.V1)
_APOSTROPHE = regex.compile("[’‘ʼ`´]")


def plain(text: str) -> str:
    """The text without differences of case, width and apostrophe."""
    return unicodedata.normalize("NFKC", _APOSTROPHE.sub("'", text)).lower()


def words(text: str) -> list[str]:
    """Plain words. Where a script has no spaces, each character is one."""
    return _WORD.findall(plain(text))


def pairs(text: str) -> set[tuple[str, str]]:
    """Neighbouring words, which unrelated texts in one language seldom share."""
    return set(pairwise(words(text)))
