"""Finds one song's lyrics on a page of any site, or says why there are none."""

import re

from msgspec import Struct

from extractors.lyrics.blocks import Block, read_blocks
from extractors.lyrics.embedded import read_embedded
from extractors.lyrics.identity import Identity, album_section, identify, is_just_below, read_headlines
from extractors.lyrics.lines import LYRICS_NAME, Line, read_lines, text_lines
from extractors.lyrics.notices import is_challenge, is_cut_short, is_listing, read_notice
from extractors.lyrics.tidy import tidy
from extractors.lyrics.timed import without_times
from extractors.lyrics.titles import Names, is_same_song, is_same_title, song_names
from extractors.lyrics.words import plain, words
from extractors.page import Page

FEWEST_WORDS = 10

_MARKUP = re.compile(r"<(?:!doctype|html|head|body|div|p|br|pre|script|span|title)\b", re.I)
_LANGUAGE_WEIGHT = {None: 1.0, "original": 1.5, "romanised": 0.4, "translation": 0.05}


class Extraction(Struct, frozen=True):
    """`reason` is `found`, `preview` or `unnamed` with lyrics; docs/songs.md lists those without."""

    lyrics: str | None
    reason: str


def extract_lyrics(page: Page, artist: str, title: str) -> Extraction:
    names = song_names(artist, title)
    lines = _page_lines(page)
    headlines = read_headlines(page)
    identity = identify(headlines, lines, page.url, names)
    result = _refusal(headlines, identity, names) or _read_visible(lines, identity, names, bool(headlines))
    if result.reason in ("preview", "no_lyrics", "other_song", "other_artist"):
        hidden = _read_hidden(page, identity, names)
        if hidden and len(hidden.lyrics or " ") > len(result.lyrics or ""):
            return hidden
    if result.reason != "found" and is_challenge(page, headlines, lines, names, bool(result.lyrics)):
        return Extraction(None, "blocked")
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
    return _as_lyrics(lines, [], names)


def has_verse(page: Page) -> bool:
    """Whether a page may hold some song's lyrics."""
    html = page.html
    laid_out = html.count("<br") + html.count("<BR") > 3 or "<pre" in html or not _MARKUP.search(html)
    named = LYRICS_NAME.search(" ".join(read_headlines(page)).lower()) or "lyric" in html or "Lyric" in html
    if not (laid_out or named):
        return False
    if read_blocks(_page_lines(page)):
        return True
    return bool(named) and any(read_blocks(text_lines(item.text)) for item in read_embedded(page))


def _page_lines(page: Page) -> list[Line]:
    if page.is_plain_text or not _MARKUP.search(page.html):
        return text_lines(without_times(page.html))
    return read_lines(page.tree.body) if page.tree.body else []


def _refusal(headlines: list[str], identity: Identity, names: Names) -> Extraction | None:
    if any(naming.other_variant for naming in identity.headlines):
        return Extraction(None, "other_version")
    if is_listing(headlines, names):
        return Extraction(None, "listing")
    return None


def _read_visible(lines: list[Line], identity: Identity, names: Names, headed: bool) -> Extraction:
    section = album_section(lines, identity.anchors, fewest_others=2 if identity.title else 1)
    if section is not None:
        lines, blocks = section, [block for block in read_blocks(section) if is_just_below(block, -1)]
        if identity.artist and (notice := read_notice(section[:2])) and not (blocks and blocks[0].start < 2):
            return Extraction(None, notice)
        anchors = [-1]
    else:
        blocks, anchors = read_blocks(lines), identity.anchors
    block = _choose(blocks, anchors, names)
    below_title = block is not None and any(is_just_below(block, anchor) for anchor in anchors)
    if not (identity.title or below_title or (anchors and not block)):
        if headed or not block or _has_header(lines, names):
            return Extraction(None, "other_song" if headed or block else "no_lyrics")
        return Extraction(tidy(block.lines, names) or None, "unnamed")
    if not identity.artist:
        return Extraction(None, "other_artist")
    return _read_block(block, blocks, lines, identity, names)


def _read_block(
    block: Block | None, blocks: list[Block], lines: list[Line], identity: Identity, names: Names
) -> Extraction:
    if block is None:
        return Extraction(None, (identity.title and read_notice(lines)) or "no_lyrics")
    # A notice in the place of the lyrics outranks verse elsewhere on the page.
    in_place = [line for line in lines[: block.start] if line.box.hint == "lyrics" or not block.lines[0].box.hint]
    if block.lines[0].box.hint != "lyrics" and (notice := read_notice(in_place, strict=True)):
        return Extraction(None, notice)
    translated = any(naming.translated for naming in identity.headlines) and len(blocks) == 1
    if translated or (block.language == "translation" and not _sings_title(block, names)):
        return Extraction(None, "translation")
    return _as_lyrics(block.lines, lines[block.end : block.end + 2], names)


def _choose(blocks: list[Block], anchors: list[int], names: Names) -> Block | None:
    def weight(order: int) -> float:
        block = blocks[order]
        below_title = any(is_just_below(block, anchor) for anchor in anchors)
        evidence = (2 if below_title else 1) * (1.5 if _sings_title(block, names) else 1)
        # Originals come before their translations, and lyrics before what readers quote from them.
        return block.weight * _LANGUAGE_WEIGHT[block.language] * evidence / (1 + order / 3)

    if len(blocks) < 2:
        return blocks[0] if blocks else None
    return blocks[max(range(len(blocks)), key=weight)]


def _sings_title(block: Block, names: Names) -> bool:
    return plain(names.title) in plain(" ".join(line.text for line in block.lines))


def _has_header(lines: list[Line], names: Names) -> bool:
    """Whether a text with no markup to name it starts by naming some song."""
    return any(line.heading or re.search(r"(?i)^(?:title|song|artist) ?:| - ", line.text) for line in lines[:2])


def _as_lyrics(lines: list[Line], after: list[Line], names: Names) -> Extraction:
    text = tidy(lines, names)
    if len(words(text[:500])) < FEWEST_WORDS:
        return Extraction(None, read_notice(lines) or "no_lyrics")
    return Extraction(text, "preview" if is_cut_short(text, [*lines[-3:], *after]) else "found")


def _read_hidden(page: Page, identity: Identity, names: Names) -> Extraction | None:
    results = []
    for item in read_embedded(page):
        on_own_page = identity.title and identity.artist and (not item.title or is_same_title(item.title, names))
        if on_own_page or (item.artist and is_same_song(item.artist, item.title, names)):
            results.append(Extraction(None, "instrumental") if item.instrumental else read_record(item.text, names))
    useful = [result for result in results if result.lyrics or result.reason == "instrumental"]
    return max(useful, key=lambda result: len(result.lyrics or ""), default=None)
