"""Lays one copy of a text against a reference, word by word."""

from msgspec import Struct
from rapidfuzz.distance import Levenshtein

from extractors.lyrics.tokens import Token

PASSAGE = 3  # Words. A copy that lacks so many in a row has skipped a line rather than disputed a word.
SKIPPED_WEIGHT = 0.3  # Of such a copy's vote: lines are left out far more often than they are invented.
TRUNCATED = 0.25  # Share of the text. A copy that lacks as much at its end has no say there.


class Text:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.keys = [token.key for token in tokens]


class Row(Struct):
    cells: list[Token | None]  # One for each word of the reference.
    against: list[float]  # The weight of the copy's vote against each word that it lacks.
    extra: dict[int, list[Token]]  # What it has before a word of the reference, and the reference lacks.


def align(copy: Text, reference: Text) -> Row:
    # A preview's last words could be matched to any later chorus, so it is laid against the opening alone.
    opening = reference.keys[: len(copy.keys) + len(copy.keys) // 5]
    if len(copy.keys) > (1 - TRUNCATED) * len(reference.keys) or not _opens(
        copy.keys, opening, reference.keys
    ):
        return _align(copy, reference)
    row = _align(copy, Text(reference.tokens[: len(opening)]))
    end = max((place + 1 for place, cell in enumerate(row.cells) if cell), default=0)
    missing = len(reference.keys) - end
    return Row([*row.cells[:end], *[None] * missing], [*row.against[:end], *[0] * missing], row.extra)


def _opens(keys: list[str], opening: list[str], whole: list[str]) -> bool:
    def slips(part: list[str]) -> int:
        return Levenshtein.distance(keys, part) - (len(part) - len(keys))

    return slips(opening) <= slips(whole) + len(keys) / 10


def _align(copy: Text, reference: Text) -> Row:
    row = Row([], [], {})
    for _, start, end, first, last in Levenshtein.opcodes(reference.keys, copy.keys).as_list():
        size = end - start
        if not size:
            row.extra[start] = copy.tokens[first:last]
        elif first == last:
            row.cells += [None] * size
            row.against += [SKIPPED_WEIGHT if size >= PASSAGE else 1] * size
        else:
            row.cells += copy.tokens[first:last]
            row.against += [0] * size
    return row
