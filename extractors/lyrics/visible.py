"""Chooses the block of a page's visible text that is the song, if one is."""

import re
from itertools import pairwise

from msgspec import Struct

from extractors.lyrics.albums import BYLINE_REACH, album_section, is_just_below, track_headings
from extractors.lyrics.blocks import Block, read_blocks
from extractors.lyrics.headings import read_heading
from extractors.lyrics.identity import INTRODUCTION, Identity
from extractors.lyrics.lines import Line, distance
from extractors.lyrics.notices import is_cut_short, read_notice
from extractors.lyrics.roles import Role, role
from extractors.lyrics.tidy import tidy
from extractors.lyrics.titles import Names, key
from extractors.lyrics.translations import in_script_of, without_translation
from extractors.lyrics.verse import ENOUGH
from extractors.lyrics.vocabulary import ASIDE, LYRICS
from extractors.lyrics.words import plain, words

FEWEST_WORDS = 10
FEWEST_TEASERS = 3  # Alike texts, each under a link of its own, that make a list.
LONGEST_PLACEHOLDER = 7  # Lines of "we have no lyrics yet, add them".

_LANGUAGE_WEIGHT = {None: 1.0, "original": 1.5, "romanised": 0.4, "translation": 0.05}
_SPEAKS_OF_LYRICS = re.compile(rf"\b(?:{LYRICS})\b|歌詞|歌词|가사|เนื้อเพลง")
_HEADER = re.compile(r"(?i)^(?:title|song|artist) ?:| [-–] | by [A-Z]")


class Extraction(Struct, frozen=True):
    """`reason` is `found`, `preview` or `unnamed` with lyrics; docs/songs.md lists those without."""

    lyrics: str | None
    reason: str
    exact: bool = True  # See `Version`.


def read_visible(lines: list[Line], identity: Identity, names: Names, headed: bool) -> Extraction:
    """`headed` says whether the page has a title of its own."""
    if identity.title:
        tracks = track_headings(lines)
        section = album_section(lines, identity.anchors, 2 - bool(tracks.intersection(identity.anchors)))
    else:
        section = album_section(lines, identity.anchors + identity.links, fewest_others=1)
    if section is not None:
        return _read_section(section, names) if identity.artist else Extraction(None, "other_artist")
    blocks = [block for block in read_blocks(lines) if not _is_aside(block, lines, names)]
    block = _choose(blocks, identity.anchors, names)
    if not identity.title and not _is_titled(block, lines, identity, names):
        if headed or any(line.heading or _HEADER.search(line.text) for line in lines[:2]):
            return Extraction(None, "other_song")
        lyrics = block and as_lyrics(block.lines, [], names).lyrics
        return Extraction(lyrics, "unnamed") if lyrics else Extraction(None, "no_lyrics")
    if block and identity.title and _is_albums_other_song(block, lines, identity, names):
        return Extraction(None, "other_song")
    if not identity.artist:
        return Extraction(None, "other_artist")
    if block is None or _is_elsewhere(block, lines, names):
        return Extraction(None, read_notice(lines) or "no_lyrics")
    if _is_translation(block, len(blocks) == 1 and not _has_translation(lines, block), identity, names):
        return Extraction(None, "translation")
    return as_lyrics(block.lines, lines[block.end : block.end + 2], names)


def as_lyrics(lines: list[Line], after: list[Line], names: Names) -> Extraction:
    text = tidy(lines, names)
    placeholder = len(lines) <= LONGEST_PLACEHOLDER and (
        read_notice(lines, strict=True) == "no_lyrics" or _SPEAKS_OF_LYRICS.search(plain(text))
    )
    if placeholder or len(words(re.sub(r"\[.*?\]", "", text[:1000]))) < FEWEST_WORDS:
        return Extraction(None, read_notice(lines) or "no_lyrics")
    return Extraction(text, "preview" if is_cut_short(text, [*lines[-3:], *after]) else "found")


def _has_translation(lines: list[Line], block: Block) -> bool:
    """Whether the page marks as many other lines as a translation."""
    marked = sum(line.box.hint == "translation" and line not in block.lines for line in lines)
    return marked >= 0.8 * len(block.lines)


def _is_translation(block: Block, alone: bool, identity: Identity, names: Names) -> bool:
    sings_title = _sings_title(block, names)
    if block.language == "translation" and not sings_title:
        return True
    announced = any(one.translated or (one.in_language and not sings_title) for one in identity.headlines)
    return announced and alone and without_translation(block.lines, names.title) == block.lines


def _read_section(section: list[Line], names: Names) -> Extraction:
    blocks = read_blocks(section)
    notice = read_notice(section[:2])
    if not blocks or not is_just_below(blocks[0], -1) or (notice and blocks[0].start > 0):
        return Extraction(None, notice or "no_lyrics")
    block = _choose(blocks, [-1], names) or blocks[0]
    return as_lyrics(block.lines, section[block.end : block.end + 2], names)


def _choose(blocks: list[Block], anchors: list[int], names: Names) -> Block | None:
    def weight(order: int) -> float:
        block = blocks[order]
        sings_title, in_script = _sings_title(block, names), in_script_of(names.title, block.lines)
        # An original in the second column is as near the title as the translation in the first.
        in_place = any(is_just_below(block, anchor) for anchor in anchors) or (sings_title and in_script)
        evidence = (2 if in_place else 1) * (1.5 if sings_title else 1) * (3 if in_script else 1)
        # Originals come before their translations, and lyrics before what readers quote from them.
        return block.weight * _LANGUAGE_WEIGHT[block.language] * evidence / (1 + order / 3)

    if len(blocks) < 2:
        return blocks[0] if blocks else None
    return blocks[max(range(len(blocks)), key=weight)]


def _is_titled(block: Block | None, lines: list[Line], identity: Identity, names: Names) -> bool:
    """Whether a line of the page, rather than its title, names the song."""
    if block is None or not any(is_just_below(block, anchor) for anchor in identity.anchors):
        return block is None and bool(identity.anchors)
    if _sings_title(block, names):
        return True
    if any(_heads_other_lyrics(line, names) for line in lines[: block.start] if line.box.tag == "h1"):
        return False
    # Verse that sings the page's own title is that song, and ours only gave its name to the album.
    sung = key(" ".join(line.text for line in block.lines))
    others = (key(phrase) for naming in identity.headlines for phrase in naming.rest)
    return not any(len(other) > 5 and other in sung for other in others)


def _heads_other_lyrics(heading: Line, names: Names) -> bool:
    """As "Artist - Another Title Lyrics" does."""
    naming = read_heading(heading.text, names)
    return (
        naming.artist and len(naming.rest) == 1 and bool(re.search(rf" (?:{LYRICS})$", plain(heading.text)))
    )


def _is_albums_other_song(block: Block, lines: list[Line], identity: Identity, names: Names) -> bool:
    """Whether the page's title has ours only as the name of an album."""
    if _sings_title(block, names):
        return False
    other = identity.other_title
    if other is not None and other < min([block.start, *identity.anchors]):
        return block.start - other <= INTRODUCTION
    if any(lines[at].box.tag != "h1" for at in identity.anchors):
        return False
    tracks = track_headings(lines)
    return len(tracks) > 1 and any(is_just_below(block, at) for at in tracks)


def _is_aside(block: Block, lines: list[Line], names: Names) -> bool:
    """Whether verse is a reader's comment, a teaser of another song or a few lines of notice."""
    first = block.lines[0]
    above = lines[max(0, block.start - BYLINE_REACH) : block.start]
    if above and above[-1].link:
        shapes = (above[-1].box.shape, first.box.shape)
        teasers = {
            (lines[at - 1].text, one.text)
            for at, (one, other) in enumerate(pairwise(lines))
            if one.link and (one.box.shape, other.box.shape) == shapes
        }
        if len(teasers) >= FEWEST_TEASERS and first.box.shape != above[-1].box.shape:
            return True
    if first.box.hint == "lyrics":
        return False
    for line in above:
        holder = (line.heading and line.box.parent) or line.box
        holds = holder.depth and distance(holder, first.box) == first.box.depth - holder.depth
        aside = holds and (line.heading or line.bold) and ASIDE.search(line.text.lower())
        if aside and line.box.tag != "h1" and not read_heading(line.text, names).title:
            return block.weight < 4 * ENOUGH or not _sings_title(block, names)
    unbroken = not any(line.gap or line.box is not first.box for line in block.lines[1:])
    return unbroken and len(block.lines) <= LONGEST_PLACEHOLDER and not _sings_title(block, names)


def _is_elsewhere(block: Block, lines: list[Line], names: Names) -> bool:
    """Whether the song's place is taken by a notice, or the verse stands under some other heading."""
    hint = block.lines[0].box.hint
    if hint == "lyrics" or not block.start:
        return False
    above = lines[block.start - 1]
    in_place = [line for line in lines[: block.start] if line.box.hint == "lyrics"]
    if read_notice(in_place, strict=True):
        return True
    is_review = any(line.box.tag == "h1" and ASIDE.search(line.text.lower()) for line in lines[: block.start])
    if is_review and block.lines[0].box.tag == "blockquote" and not _sings_title(block, names):
        return True  # It quotes other songs too.
    if block.weight >= 4 * ENOUGH or block.language or _sings_title(block, names):
        return False
    if read_notice(lines[: block.start], strict=True):
        return True
    naming = read_heading(above.text, names)
    ours = (
        naming.title
        or naming.artist
        or re.search(LYRICS, plain(above.text))
        or role(above.text) is Role.LABEL
        or _has_translation(lines, block)
    )
    return above.heading and not ours


def _sings_title(block: Block, names: Names) -> bool:
    return plain(names.title) in plain(" ".join(line.text for line in block.lines))
