"""What a page says in place of lyrics."""

import re

from extractors.barriers import is_outage, is_parked
from extractors.lyrics import vocabulary
from extractors.lyrics.lines import Line
from extractors.lyrics.titles import Names
from extractors.lyrics.words import plain
from extractors.page import Page

LONGEST_NOTICE = 160  # Characters.
LONGEST_CHALLENGE = 2000  # Characters of text. A fuller page only has a captcha on one of its forms.
LONGEST_PREVIEW = 30  # Lines.


def read_notice(lines: list[Line], strict: bool = False) -> str | None:
    """`instrumental` or `no_lyrics`, if a line says so. With `strict`, the latter must speak of lyrics."""
    texts = [
        plain(line.text)
        for line in lines
        if len(line.text) <= LONGEST_NOTICE
        and not line.link
        and line.box.hint != "other"
        and line.box.tag != "h1"
    ]
    if any(map(_says_instrumental, texts)):
        return "instrumental"
    missing = (text for text in texts if vocabulary.MISSING.search(text))
    return "no_lyrics" if any(not strict or re.search(vocabulary.LYRICS, text) for text in missing) else None


def _says_instrumental(text: str) -> bool:
    sentence = re.split(r"(?<=[.!?。,，])\s*", text, maxsplit=1)[0]
    return (
        bool(vocabulary.INSTRUMENTAL.search(text if not sentence.isascii() else sentence))
        and len(sentence.split()) <= 9
        and not sentence.endswith("?")
        and not vocabulary.NOT_A_NOTICE.search(sentence)
    )


def is_listing(headlines: list[str], names: Names) -> bool:
    return any(vocabulary.LISTING.search(_without_names(text, names)) for text in headlines)


def is_challenge(page: Page, headlines: list[str], lines: list[Line], names: Names, has_verse: bool) -> bool:
    """Whether the page asks its visitor to prove that they are human."""
    if any(vocabulary.CHALLENGE.search(_without_names(text, names)) for text in headlines):
        return True
    text = " ".join(line.text for line in lines if not line.link)
    if len(text) > LONGEST_CHALLENGE or any(vocabulary.MISSING.search(plain(line)) for line in headlines):
        return False
    if vocabulary.CHALLENGE.search(_without_names(text, names).replace("protected by recaptcha", "")):
        return not has_verse or len(lines) < 10
    bare = len(lines) < 8 and len(page.html) < 10 * LONGEST_CHALLENGE
    return bare and not read_notice(lines) and bool(vocabulary.CHALLENGE_MARKUP.search(page.html))


def read_absence(page: Page, headlines: list[str], lines: list[Line], names: Names) -> str | None:
    """`parked` or `unavailable`, if the whole site is gone or down."""
    said = " ".join([*headlines, *(line.text for line in lines if not line.link)])[:LONGEST_CHALLENGE]
    if is_parked(page, said):
        return "parked"
    return "unavailable" if is_outage(page, _without_names(said, names)) else None


def is_cut_short(text: str, ending: list[Line]) -> bool:
    """Whether a short text trails off, or is followed by an offer of the rest."""
    if text.count("\n") > LONGEST_PREVIEW:
        return False
    offers = (line for line in ending if line.text not in text)
    trails_off = text.endswith(("...", "…", "[...]", "[…]")) and text.count("...") + text.count("…") == 1
    return trails_off or any(vocabulary.PREVIEW.search(plain(line.text)) for line in offers)


def _without_names(text: str, names: Names) -> str:
    return plain(text).replace(plain(names.title), "_").replace(plain(names.artist) or "_", "_")
