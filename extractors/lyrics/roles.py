"""What one line is: sung words, a section's label, or something that a page adds."""

import re
from enum import Enum, auto
from functools import lru_cache

from extractors.lyrics.vocabulary import ADVERT, CREDIT, SECTION, TRANSLATION

LONGEST_LINE = 130  # Characters. Longer ones are prose, even beside rap.

_LABEL = re.compile(
    rf"\[[^\[\]]*\]:?|\W*(?:repeat )?(?:{SECTION}) ?(?:\d+|[ivx]+)?(?::.*|\W*(?:[x×] ?\d|\d ?[x×])?\W*)"
)
_LISTED = re.compile(r"^\d{1,3}(?:[.)]| [-–]) ?[^\d\s]|\b\d{1,2}:\d\d\)?$|\b\d{1,4}[-./]\d\d[-./]\d{2,4}\b")
_CHORD = r"\(?[A-H][#b]?(?:m|M|maj|min|dim|aug|sus|add|[\d+°º]|\([\d#b/+-]+\))*+(?:/[A-H\d][#b]?)?\)?"
_CHORDS = re.compile(rf"(?:\[\w+\] |\w+: )?(?:{_CHORD}(?: [|-])?(?: |$)){{2,}}|{_CHORD}|[A-Ga-g]? ?\|.*---.*")
_INLINE_CHORD = re.compile(rf"\[{_CHORD}\](?=\w)")
_CODE = re.compile(
    r"[=<>\\_]|^[-–•·$#@/{}]\s|[{}]$|^[a-z]\w+:$|[a-z]\(\)|\w\.\w+\.\w|\w/\w+/|\b[a-z]{2,}[A-Z][a-z]"
    r"| --?[a-z]|\s\|\s"
)
# "Written by the rain" is sung, and "Written by the Tides" is not.
_NAMES_NOBODY = re.compile(r"\w+ by (?:the|an?|my|your|our|too) [a-z]|Copyright (?:on|the|my|your) [a-z]")
_LETTER = re.compile(r"[^\W\d_]")
_LANGUAGE = re.compile(
    r"\W*(?:(?P<translation>english|español|português|deutsch|français|italiano|indonesian?)"
    r"|(?P<romanised>romani[sz]\w+|romaji|pinyin|transliteration)|(?P<original>original|hangul|kanji"
    r"|korean|japanese))"
    r"(?: lyrics| version| text)?\W*"
)


class Role(Enum):
    VERSE = auto()
    LABEL = auto()  # "[Chorus]"
    PROSE = auto()
    ITEM = auto()  # Of a list or a program: numbered, timed or full of symbols.
    SYMBOLS = auto()
    CREDIT = auto()
    ADVERT = auto()  # Also chords and watermarks: never sung, wherever they stand.


@lru_cache(maxsize=2048)
def role(text: str) -> Role:
    if len(text) > LONGEST_LINE or (len(text) > LONGEST_LINE / 3 and "。" in text):
        return Role.PROSE
    if not _LETTER.search(text):
        return Role.SYMBOLS
    lower = text.lower()
    if ADVERT.search(lower) or _CHORDS.fullmatch(text):
        return Role.ADVERT
    if CREDIT.search(lower) and not _NAMES_NOBODY.match(text):
        return Role.CREDIT
    if _LABEL.fullmatch(lower):
        return Role.LABEL
    return Role.ITEM if _LISTED.search(text) or _CODE.search(text) else Role.VERSE


def without_chords(text: str) -> str:
    return _INLINE_CHORD.sub("", text)


def language_label(text: str, stands_out: bool) -> str | None:
    """`translation`, `romanised` or `original`, if this line introduces such a text."""
    if len(text) > 80:
        return None
    lower = text.lower()
    if match := _LANGUAGE.fullmatch(lower):
        return match.lastgroup
    is_label = stands_out or lower.endswith((":", "]")) or (len(lower.split()) <= 2)
    return "translation" if is_label and TRANSLATION.search(lower) else None
