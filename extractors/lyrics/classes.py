"""What class names and ids say about an element."""

import re
from functools import lru_cache

from msgspec import Struct

from extractors.lyrics.vocabulary import TRANSLATION

LYRICS_NAME = re.compile(
    r"l[yi]ri[ck]|song[-_]?(?:te[xk]s?t|body|words)|letra|parole|testo\b|tekst|kashi|\bverse|stanza|strophe"
    r"|couplet|chorus|refrain|poem"
)
_OTHER_NAME = re.compile(
    r"[ck]omm?ent|review|sidebar|related|recommend|similar|popular|footer|menu|\bnav|breadcrumb|\bbio"
    r"|(?<!and )meaning|credit|copyright|track ?list|\btags?\b|cookie|consent|snippet|search"
)
# "has-sidebar" and "no-ads" describe what stands beside an element.
_BESIDE = re.compile(r"\b(?:has|with|without|no) \w+|\b\w+ free\b|notranslate|translatable")
_UNSUNG_NAME = re.compile(
    r"\b(?:ads?|adv|advert\w*|adsbygoogle|banner|promo|sponsor\w*|ringtone|rt|furigana|chord|tooltip"
    r"|sr only|timestamp|time(?= #))\b"
)


class Class(Struct, frozen=True):
    hint: str
    unsung: bool
    line: bool  # A span that the style sheet shows as a line.
    stem: str


@lru_cache(maxsize=8192)
def read_class(names: str) -> Class:
    spaced = re.sub(r"[-_]+|(?<=[a-z])(?=[A-Z])", " ", names).lower()
    spaced = _BESIDE.sub("", spaced)
    own_id = spaced.partition("#")[2].replace("song ", "song")  # It says more than a class that is shared.
    if TRANSLATION.search(spaced):
        hint = "translation"
    elif _OTHER_NAME.search(own_id if LYRICS_NAME.search(own_id) else spaced):
        hint = "other"
    else:
        hint = "lyrics" if LYRICS_NAME.search(spaced.replace("song ", "song")) else ""
    stem = re.sub(r"\d+|\b(?:odd|even|first|last|active)\b", "", names.partition("#")[0]).split()
    return Class(
        hint,
        bool(_UNSUNG_NAME.search(spaced)),
        bool(re.search(r"\bline\b|(?<!inline )\bblock\b", spaced)),
        "".join(stem[:1]),
    )
