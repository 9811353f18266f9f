"""Finds one song's lyrics on a page of any site, or says why there are none."""

import re

from msgspec.structs import replace

from extractors.lyrics.blocks import read_blocks
from extractors.lyrics.closeness import is_exact
from extractors.lyrics.embedded import read_embedded
from extractors.lyrics.fingerprint import fingerprint
from extractors.lyrics.identity import Identity, identify, read_headlines
from extractors.lyrics.lines import Line
from extractors.lyrics.notices import is_challenge, is_listing, read_absence, read_notice
from extractors.lyrics.rendering import read_lines, text_lines
from extractors.lyrics.repeats import expand_repeats
from extractors.lyrics.tidy import tidy
from extractors.lyrics.timed import without_times
from extractors.lyrics.titles import Names, is_same_song, is_same_title, song_names
from extractors.lyrics.visible import Extraction, as_lyrics, read_visible
from extractors.lyrics.vocabulary import LYRICS
from extractors.page import Page

FEWEST_RUNS = 3  # Of short lines between breaks. An address or a signature has one or two.

_NAMED = re.compile(rf"\b(?:{LYRICS})\b|lyric|\bsong\b|歌詞|歌词|เนื้อเพลง")
_TAGS = r"\s*+(?:<(?![bB][rR]|[aA] )[^>]{0,300}+>\s*+){0,4}+"
_BREAK = r"<[bB][rR]\b[^>]{0,40}+>"
_SHORT_LINES = re.compile(rf"{_BREAK}(?:{_TAGS}[^<]{{3,120}}+{_TAGS}{_BREAK}){{2}}")
_PLAIN_LINES = re.compile(r"(?:\n[^\n=;{}<>_$#/]{8,100}+(?=\n)\n?){6}")
_MARKUP = re.compile(r"<(?:!doctype|html|head|body|div|p|br|pre|script|span|title)\b", re.IGNORECASE)


def extract_lyrics(page: Page, artist: str, title: str) -> Extraction:
    names, headlines = song_names(artist, title), read_headlines(page)
    result = _extract(page, headlines, names)
    return replace(result, exact=is_exact(headlines, names)) if result.lyrics else result


def _extract(page: Page, headlines: list[str], names: Names) -> Extraction:
    lines = _page_lines(page)
    identity = identify(headlines, lines, page.url, names)
    result = _refusal(headlines, identity, names) or read_visible(lines, identity, names, bool(headlines))
    if result.reason in ("preview", "no_lyrics", "other_song", "other_artist"):
        hidden = _read_hidden(page, identity, names)
        if hidden and len(hidden.lyrics or " ") > len(result.lyrics or ""):
            return hidden
    if result.reason != "found" and is_challenge(page, headlines, lines, names, bool(result.lyrics)):
        return Extraction(None, "blocked")
    if not result.lyrics and (absence := read_absence(page, headlines, lines, names)):
        return Extraction(None, absence)
    if result.reason == "other_song" and read_notice(text_lines("\n".join(headlines))) == "no_lyrics":
        return Extraction(None, "not_found")
    return result


def read_record(text: str, names: Names) -> Extraction:
    """Lyrics that a source or a script's data gives as a field."""
    lines = text_lines(without_times(text))
    if len(lines) < 4 and (notice := read_notice(lines)):
        return Extraction(None, notice)
    # A field needs no evidence from its layout, but a track list or a blurb may still sit in one.
    if not read_blocks(lines) and not (1 < len(lines) < 4):
        return Extraction(None, read_notice(lines) or "no_lyrics")
    return as_lyrics(lines, [], names)


def has_verse(page: Page) -> bool:
    """Whether a page may hold some song's lyrics."""
    # This is asked of every page, so only those that speak of lyrics have their lines read.
    if _is_text(page) or _NAMED.search(f"{page.title} {page.url}".lower()):
        return bool(read_blocks(_page_lines(page))) or any(
            read_blocks(text_lines(item.text)) for item in read_embedded(page)
        )
    return len(_SHORT_LINES.findall(page.html)) >= FEWEST_RUNS or any(
        node.tag != "pre" or _PLAIN_LINES.search(node.text())
        for node in page.tree.css("pre, [class*=lyric i]")
    )


def page_fingerprint(page: Page) -> list[str]:
    """Of a plain text as a whole, and of a page's best verse, as a song job would take it."""
    lines = _page_lines(page)
    if not _is_text(page) and (blocks := read_blocks(lines)):
        text = tidy(max(blocks, key=lambda block: block.weight).lines, song_names("", ""))
    else:
        text = "\n".join(line.text for line in lines)
    return fingerprint(expand_repeats(text))


def _is_text(page: Page) -> bool:
    return page.is_plain_text or not _MARKUP.search(page.html)


def _page_lines(page: Page) -> list[Line]:
    if _is_text(page):
        return text_lines(without_times(page.html))
    return read_lines(page.tree.body) if page.tree.body else []


def _refusal(headlines: list[str], identity: Identity, names: Names) -> Extraction | None:
    if any(naming.other_variant for naming in identity.headlines):
        return Extraction(None, "other_version")
    if is_listing(headlines, names):
        return Extraction(None, "listing")
    return None


def _read_hidden(page: Page, identity: Identity, names: Names) -> Extraction | None:
    results = []
    for item in read_embedded(page):
        on_own_page = (
            identity.title and identity.artist and (not item.title or is_same_title(item.title, names))
        )
        if on_own_page or (item.artist and is_same_song(item.artist, item.title, names)):
            results.append(
                Extraction(None, "instrumental") if item.instrumental else read_record(item.text, names)
            )
    useful = [result for result in results if result.lyrics or result.reason == "instrumental"]
    return max(useful, key=lambda result: len(result.lyrics or ""), default=None)
