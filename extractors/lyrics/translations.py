"""Drops a translation that no label gives away, because it mirrors the original's layout."""

import unicodedata
from collections.abc import Iterator
from itertools import groupby

from extractors.lyrics.languages import differ_in_language
from extractors.lyrics.lines import Box, Line, distance
from extractors.lyrics.roles import Role, role
from extractors.lyrics.words import words

FEWEST_LINES = 8  # Of each text. Fewer can differ by chance.
FEWEST_WORDS = 30  # Distinct ones. A text with fewer is a chant, whose halves may well be the same.
SHARED_WORDS = 0.2  # Two languages have fewer in common.


def without_translation(lines: list[Line], title: str) -> list[Line]:
    sung = [line for line in lines if role(line.text) not in (Role.LABEL, Role.SYMBOLS, Role.ADVERT)]
    if len(sung) < FEWEST_LINES:
        return lines
    for trait in (lambda line: _script(line.text), lambda line: line.italic):
        traits = [trait(line) for line in sung]
        own, turns = traits.count(traits[0]), sum(kind == traits[0] for kind, _ in groupby(traits))
        # Each line is followed by its reading, its translation or both.
        if turns > 0.8 * own and 0.3 < own / len(traits) < 0.6:
            return [line for line in lines if trait(line) == traits[0]]
    for first, second in _halves(lines):
        if (
            len(first) >= FEWEST_LINES
            and abs(len(first) - len(second)) <= len(first) / 10
            and _mirrors(first, second)
        ):
            return second if in_script_of(title, second) and not in_script_of(title, first) else first
    return lines


def in_script_of(title: str, lines: list[Line]) -> bool:
    """A title that is not in Latin letters shows which text is the original."""
    own = _script(title)
    return own != "LATIN" and sum(_script(line.text) == own for line in lines) > len(lines) / 2


def _halves(lines: list[Line]) -> Iterator[tuple[list[Line], list[Line]]]:
    """The ways in which two texts may share a block: in columns, about a rule, or in turns."""
    top = max(lines[0].box.depth, lines[-1].box.depth) - distance(lines[0].box, lines[-1].box)
    columns = [list(run) for _, run in groupby(lines, lambda line: _ancestor(line.box, top + 1))]
    ruled = [
        list(run) for rule, run in groupby(lines, lambda line: role(line.text) is Role.SYMBOLS) if not rule
    ]
    for parts in (columns, ruled):
        if len(parts) in (2, 3):
            yield parts[0], parts[1]
    boxes = [list(run) for _, run in groupby(lines, lambda line: line.box)]
    if len(boxes) > 3 and all(
        len(one) == len(other) for one, other in zip(boxes[::2], boxes[1::2], strict=False)
    ):
        yield [line for box in boxes[::2] for line in box], [line for box in boxes[1::2] for line in box]
    yield lines[::2], lines[1::2]


def _mirrors(one: list[Line], other: list[Line]) -> bool:
    """Whether the second text is in another language, or is a copy for printers or phones."""
    first, second = (set(words(" ".join({line.text for line in lines}))) for lines in (one, other))
    fewest = min(len(first), len(second))
    if fewest < FEWEST_WORDS:
        return False
    if first == second:
        return one[-1].box is not other[0].box and one[0].box is not other[0].box
    if len(first & second) >= SHARED_WORDS * fewest:
        return False
    ours, theirs = ([line.text for line in lines] for lines in (one, other))
    return set(map(_script, ours)).isdisjoint(map(_script, theirs)) or differ_in_language(ours, theirs)


def _script(text: str) -> str:
    name = unicodedata.name(next(filter(str.isalpha, text), "a"), "").partition(" ")[0]
    return "CJK" if name in ("HIRAGANA", "KATAKANA") else name


def _ancestor(box: Box, depth: int) -> Box:
    while box.depth > depth and box.parent:
        box = box.parent
    return box
