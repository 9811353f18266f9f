"""A text as words that keep their punctuation and the space before them."""

from collections.abc import Iterable
from functools import lru_cache

import regex
from msgspec import Struct

from extractors.lyrics.words import CHARACTER, UNSPACED, plain

_TOKEN = regex.compile(
    rf"(\s*)(\p{{P}}*{CHARACTER}[\p{{P}}--[\p{{Ps}}\p{{Pi}}]]*|[^\s[[{UNSPACED}]&&\p{{L}}]]+)", regex.V1
)
_MASK = regex.compile(r"\*+|(?<=\p{L})(?:[#@$%_]{2,}|[#@$%][!#@$%]+|-{3,})|^\[?bleep\]?$")
_NOT_KEY = regex.compile(r"[^\p{L}\p{M}\p{N}*]+")


class Token(Struct, frozen=True, gc=False):
    key: str  # What is compared. A star stands for censored letters.
    text: str
    before: str  # Nothing, a space, a line break or a blank line.


def read_tokens(text: str) -> list[Token]:
    tokens: list[Token] = []
    opening = None
    for space, word in _TOKEN.findall(text):
        before = space if space in ("", " ") else "\n" * min(2, space.count("\n")) or " "
        if opening:
            word, before, opening = opening.text + before + word, opening.before, None
        if key := _key(word):
            tokens.append(Token(key, word, before if tokens else "\n\n"))
        elif tokens and "\n" not in before:  # Punctuation on its own goes with its neighbour.
            last = tokens[-1]
            tokens[-1] = Token(last.key, last.text + before + word, last.before)
        else:
            opening = Token("", word, before)
    return tokens


def join_tokens(tokens: Iterable[Token]) -> str:
    return "".join(token.before + token.text for token in tokens).strip()


def uncensors(key: str, censored: str) -> bool:
    """Whether `key` is a word that `censored` may be hiding."""
    first, *_, last = censored.split("*")
    return "*" not in key and len(key) > len(first + last) and key.startswith(first) and key.endswith(last)


@lru_cache(maxsize=1 << 15)
def _key(word: str) -> str:
    return _NOT_KEY.sub("", _MASK.sub("*", plain(word)))
