"""Gathers a page's lines into blocks that belong together."""

import re
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from extractors.lyrics.lines import HINT_REACH, Box, Line, distance
from extractors.lyrics.roles import Role, language_label, role
from extractors.lyrics.verse import ENOUGH, FEWEST_LINES, weigh

WIDEST_INTERRUPTION = 40  # Lines of adverts and widgets between two parts of one text.
LONGEST_STANZA = 12  # Lines.


class Block(Struct, eq=False):
    lines: list[Line]
    start: int  # Positions among the page's lines.
    end: int
    language: str | None = None  # See `language_label`.
    weight: float = 0.0


def read_blocks(lines: list[Line]) -> list[Block]:
    """The blocks that look like verse, in page order."""
    blocks: list[Block] = []
    open_blocks: list[Block] = []
    for piece in _pieces(lines):
        open_blocks = [block for block in open_blocks if piece.start - block.end <= WIDEST_INTERRUPTION]
        for block in reversed(open_blocks):
            if _continues(block, piece, lines):
                block.lines += piece.lines
                block.end = piece.end
                break
        else:
            blocks.append(piece)
            open_blocks.append(piece)
    for block in blocks:
        block.weight = weigh(block.lines)
    verse = [block for block in blocks if block.weight >= ENOUGH]
    for block in verse:
        block.language = _language(block, lines)
    return verse


def _is_divider(line: Line) -> bool:
    if line.heading:
        return role(line.text) is not Role.LABEL
    return not line.link and len(line.text) < 40 and language_label(line.text, line.bold) is not None


def _pieces(lines: list[Line]) -> Iterator[Block]:
    """The unbroken runs of lines in one element."""
    position = 0
    for (_, divider), run in groupby(lines, lambda line: (line.box, _is_divider(line))):
        piece = list(run)
        if not divider and not (len(piece) == 1 and piece[0].link and piece[0].box.hint != "lyrics"):
            yield Block(piece, position, position + len(piece))
        position += len(piece)


def _continues(block: Block, piece: Block, lines: list[Line]) -> bool:
    last, box = block.lines[-1].box, piece.lines[0].box
    between = lines[block.end : piece.start]
    adjacent = all(line.heading and role(line.text) is Role.LABEL for line in between)
    if box is last or box is block.lines[0].box:
        related = True
    elif (
        len(piece.lines) < FEWEST_LINES
        and box.hint != "lyrics"
        and any(role(line.text) is Role.PROSE for line in between[:1])
    ):
        related = False  # An article quotes a couple of lines at a time.
    elif box.hint != last.hint and {box.hint, last.hint} != {"lyrics", ""}:
        related = False
    elif box.shape in (last.shape, block.lines[0].box.shape):
        # Alike boxes far apart in the tree are one text only if the page calls them lyrics.
        near = 4 if box.hint == "lyrics" or adjacent else 2
        near += 2 * (adjacent and len(piece.lines) > 2)  # Page builders wrap each stanza many times.
        spread = len(piece.lines) > 1 or piece.start - block.end <= 2 or box.hint == "lyrics"
        related = spread and distance(last, box) <= near
    else:
        related = _is_next_stanza(block, piece) if adjacent else _resumes(block, piece)
        related = related or (box.hint == last.hint == "lyrics" and _are_namesakes(last, box))
    return related and not any(_divides(line, last, box) for line in between)


def _is_next_stanza(block: Block, piece: Block) -> bool:
    """A chorus often has an element or a class of its own."""
    last, box = block.lines[-1].box, piece.lines[0].box
    if len(block.lines) < 2 or distance(last, box) > 2:
        return False
    if len(piece.lines) == 1:
        return (
            box.hint == last.hint == "lyrics"
            and box.tag == last.tag
            and box.depth == last.depth != 0
            and (block.lines[-2].box is not last)
        )
    own_stanzas = any(line.gap for line in block.lines[1:] if line.box is last)
    alike = box.hint == last.hint and (last.parent is box or len(piece.lines) <= LONGEST_STANZA)
    fits = box.parent is last or (alike and not own_stanzas)
    edge = (*block.lines[-2:], *piece.lines[:LONGEST_STANZA])
    return fits and all(not line.link and role(line.text) in (Role.VERSE, Role.LABEL) for line in edge)


def _resumes(block: Block, piece: Block) -> bool:
    """Lyrics may go on after a widget, in a box with another name."""
    last, box = block.lines[-1].box, piece.lines[0].box
    siblings = box.parent is last.parent and box.tag == last.tag and box.reach == last.reach == HINT_REACH
    named = box.hint == last.hint == "lyrics"
    return siblings and named and min(weigh(block.lines[-WIDEST_INTERRUPTION:]), weigh(piece.lines)) >= ENOUGH


def _are_namesakes(one: Box, other: Box) -> bool:
    return bool(one.name) and (one.tag, one.name) == (other.tag, other.name) and distance(one, other) <= 3


def _divides(line: Line, before: Box, after: Box) -> bool:
    """Whether a line between two boxes starts a new subject. The heading of a widget does not."""
    if not _is_divider(line):
        return False
    holder = line.box.parent if line.heading and line.box.parent else line.box
    return any(distance(holder, box) == box.depth - holder.depth for box in (before, after)) or (
        language_label(line.text, stands_out=True) is not None
    )


def _alternates(block: Block, lines: list[Line]) -> bool:
    """Whether a marked translation runs between its lines, so that a heading above may be that one's."""
    return (
        sum(line.box.hint == "translation" for line in lines[block.start : block.end]) > len(block.lines) / 2
    )


def _language(block: Block, lines: list[Line]) -> str | None:
    box = block.lines[0].box
    if box.hint in ("translation", "romanised"):
        return box.hint
    above = lines[block.start - 1] if block.start else None
    if above and not above.link and above.box.tag not in ("h1", "li", "th") and not _alternates(block, lines):
        # "Lyrics and translation" heads both texts.
        both = re.search(r"\s(?:and|&|\+|e|et|y|i|und|и|with)\s", above.text.lower())
        return None if both else language_label(above.text, above.heading or above.bold)
    return None
