"""Gathers a page's lines into blocks that belong together, and weighs each as verse."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from extractors.lyrics.lines import Box, Line, distance
from extractors.lyrics.roles import Role, language_label, role

FEWEST_LINES = 4
MOST_LINES = 1500  # More is a book or a log, not a song.
ENOUGH = 6.0  # The weight of the least convincing block that counts as verse: about six plain lines.
WIDEST_INTERRUPTION = 40  # Lines of adverts and widgets between two parts of one text.
LONGEST_STANZA = 12  # Lines.

_HINT_WEIGHT = {"lyrics": 2.0, "": 1.0, "other": 0.1, "translation": 1.0}
_SENTENCE_BREAK = re.compile(r"\w{2}[.:] \w|\d")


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
        if FEWEST_LINES <= len(block.lines) <= MOST_LINES:
            block.weight = _weigh(block.lines)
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
    adjacent = piece.start == block.end
    if box is last or box is block.lines[0].box:
        related = True
    elif box.hint != last.hint and {box.hint, last.hint} != {"lyrics", ""}:
        related = False
    elif box.shape in (last.shape, block.lines[0].box.shape):
        # Alike boxes far apart in the tree are one text only if the page calls them lyrics.
        near = 4 if box.hint == "lyrics" or adjacent else 2
        spread = len(piece.lines) > 1 or piece.start - block.end <= 2 or box.hint == "lyrics"
        related = spread and distance(last, box) <= near
    else:
        related = adjacent and _is_next_stanza(block, piece)
    return related and not any(_divides(line, last, box) for line in lines[block.end : piece.start])


def _is_next_stanza(block: Block, piece: Block) -> bool:
    """A chorus often has an element or a class of its own."""
    last, box = block.lines[-1].box, piece.lines[0].box
    if len(block.lines) < 2 or distance(last, box) > 2:
        return False
    if len(piece.lines) == 1:
        return box.hint == last.hint == "lyrics" and box.tag == last.tag and box.depth == last.depth != 0 and (
            block.lines[-2].box is not last
        )
    own_stanzas = any(line.gap for line in block.lines[1:] if line.box is last)
    alike = box.hint == last.hint and (last.parent is box or len(piece.lines) <= LONGEST_STANZA)
    fits = box.parent is last or (alike and not own_stanzas)
    edge = (*block.lines[-2:], *piece.lines[:LONGEST_STANZA])
    return fits and all(not line.link and role(line.text) in (Role.VERSE, Role.LABEL) for line in edge)


def _divides(line: Line, before: Box, after: Box) -> bool:
    """Whether a line between two boxes starts a new subject. The heading of a widget does not."""
    if not _is_divider(line):
        return False
    holder = line.box.parent if line.heading and line.box.parent else line.box
    return any(distance(holder, box) == box.depth - holder.depth for box in (before, after)) or (
        language_label(line.text, stands_out=True) is not None
    )


def _language(block: Block, lines: list[Line]) -> str | None:
    box = block.lines[0].box
    if box.hint == "translation":
        return "translation"
    above = lines[block.start - 1] if block.start else None
    if above and not above.link and above.box.tag not in ("h1", "li", "th"):
        # "Lyrics and translation" heads both texts.
        both = re.search(r"\s(?:and|&|\+|e|et|y|i|und|и|with)\s", above.text.lower())
        return None if both else language_label(above.text, above.heading or above.bold)
    return None


def _weigh(lines: list[Line]) -> float:
    """About the number of sung lines, more where markup or repetition confirm them."""
    linked = sum(line.link for line in lines)
    if linked > 0.85 * len(lines):
        return 0
    roles = [role(line.text) for line in lines]
    sung = [line.text for line, kind in zip(lines, roles, strict=True) if kind is Role.VERSE and not line.link]
    against = 2 * roles.count(Role.PROSE) + roles.count(Role.ITEM)
    if len(sung) < FEWEST_LINES or against >= len(sung):
        return 0
    hint = Counter(line.box.hint for line in lines).most_common(1)[0][0]
    repeats = len(set(sung)) < len(sung)
    stanzas = any(line.gap for line in lines[1:]) or Role.LABEL in roles
    boxes = len({line.box for line in lines})
    weight = (len(sung) + linked / 2 * (hint == "lyrics") - against) * _HINT_WEIGHT[hint]
    weight *= _singability(sung, confirmed=repeats and (stanzas or hint == "lyrics"))
    if boxes == len(lines) and hint != "lyrics":
        # Menus, tables and feature lists also have one element a line.
        weight *= 0.7 if repeats or stanzas else 0.2 if lines[0].box.tag in ("li", "td", "dd") else 0.5
    if linked > len(lines) / 2 and not stanzas:
        weight *= 0.1
    return weight * (1.3 if repeats else 1) * (0.5 if lines[0].box.hidden else 1)


def _singability(sung: list[str], confirmed: bool) -> float:
    """1 for lines like a song's, and less for lists of names and for sentences."""
    count = len(sung)
    factual = sum(bool(_SENTENCE_BREAK.search(text)) for text in sung) / count
    sentences = sum(len(text) > 70 and text.endswith((".", "。")) for text in sung) / count
    names = sum(map(_is_name, sung)) / count
    listed = 0 if confirmed else max(0, names - 0.4) / 0.5
    return max(0, 1 - max(0, factual - 0.15) * 2) * max(0, 1 - 2 * sentences) * max(0, 1 - listed)


def _is_name(text: str) -> bool:
    """Titles and menu entries are short, or give every longer word a capital."""
    words = text.split()
    if text.isupper() or text.upper() == text.lower():
        return len(text) < 5 or (len(words) < 3 and text.isascii())
    return len(words) < 3 or (len(words) < 7 and all(word[0].isupper() for word in words if len(word) > 3) and any(
        word[0].isupper() and len(word) > 2 for word in words[1:]
    ))
