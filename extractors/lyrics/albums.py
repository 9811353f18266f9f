"""Where an album's page keeps each song."""

import re
from itertools import islice

from extractors.lyrics.blocks import Block, read_blocks
from extractors.lyrics.lines import Line
from extractors.lyrics.roles import Role, language_label, role
from extractors.lyrics.vocabulary import LYRICS, SECTION

BYLINE_REACH = 4  # Lines between a song's title and its artist.
OPENING = 24  # Lines that show whether a section is a song.
MOST_TRACKS = 200

NUMBERED = re.compile(r"\d{1,2}(?:[.)]| [-–]) ?\D")
_PART = re.compile(rf"\b(?:{SECTION}|{LYRICS})\b")


def album_section(lines: list[Line], anchors: list[int], fewest_others: int) -> list[Line] | None:
    """The lines under the song's heading, if headings just like it stand over other songs."""
    sections = []
    for anchor in anchors[:10]:
        style = _style(lines[anchor])
        if not any(style[1:]):
            continue
        starts = [
            position
            for position, line in enumerate(lines)
            if (line.box.shape == style[0] and _style(line) == style and _may_be_title(line))
            or position == anchor
        ]
        parts = {
            start: lines[start + 1 : end]
            for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)
        }
        own = parts.pop(anchor)
        if (
            len(parts) >= fewest_others
            and sum(_opens_with_verse(part) for part in parts.values()) >= fewest_others
        ):
            sections.append(own)
    return max(sections, key=lambda own: (_opens_with_verse(own), len(own)), default=None)


def track_headings(lines: list[Line]) -> set[int]:
    """The numbered headings that stand over verse, as on an album's page."""
    numbered = (
        at for at, line in enumerate(lines[:-1]) if (line.heading or line.bold) and NUMBERED.match(line.text)
    )
    return {
        at
        for at in islice(numbered, MOST_TRACKS)
        if not (lines[at + 1].bold or _PART.search(lines[at].text.lower()))
        and _may_be_title(lines[at])
        and _opens_with_verse(lines[at + 1 : at + OPENING])
    }


def _style(line: Line) -> tuple[int, ...]:
    """A line's place in the markup, then each way in which it stands out as a title."""
    numbered = bool(NUMBERED.match(line.text))
    marked = line.heading or line.bold or numbered or "title" in line.box.name.lower() or bool(line.link)
    capitals = not marked and line.gap > 0 and line.text.isupper()
    return line.box.shape, marked, line.bold, numbered, bool(line.link), capitals


def _may_be_title(line: Line) -> bool:
    return role(line.text) not in (Role.LABEL, Role.PROSE) and not language_label(line.text, stands_out=True)


def _opens_with_verse(lines: list[Line]) -> bool:
    return any(is_just_below(block, -1) for block in read_blocks(lines[:OPENING]))


def is_just_below(block: Block, position: int) -> bool:
    return block.start - BYLINE_REACH <= position < block.start + BYLINE_REACH
