"""Lays one copy of a text against a reference, word by word."""

from itertools import zip_longest

from msgspec import Struct
from rapidfuzz.distance import LCSseq, Levenshtein, Prefix

from extractors.lyrics.tokens import Token

PASSAGE = 3  # Words. A copy that lacks so many in a row has skipped a line rather than disputed a word.
SKIPPED_WEIGHT = 0.3  # Of such a copy's vote: lines are left out far more often than they are invented.
MISHEARD = 12  # Words in a row, or a long line. More that differ are another passage.
TRUNCATED = 0.25  # Share of the text. A copy that lacks as much at its end has no say there.


class Text:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.keys = [token.key for token in tokens]
        # Each word with the two after it.
        self.phrases = list(map(hash, zip_longest(self.keys, self.keys[1:], self.keys[2:])))

    def is_lines(self, part: slice) -> bool:
        return all("\n" in self.tokens[at].before for at in (part.start, part.stop) if at < len(self.tokens))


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
    """Phrases are matched first. Word by word, a copy that skips a chorus could be strewn all over it."""
    row = Row([], [], {})
    first = 0
    for block in LCSseq.editops(reference.phrases, copy.phrases).as_matching_blocks():
        _align_words(row, reference, slice(len(row.cells), block.a), copy, slice(first, block.b))
        first = block.b + block.size
        _take(row, copy.tokens[block.b : first])
    return row


def _align_words(row: Row, reference: Text, theirs: slice, copy: Text, own: slice) -> None:
    """Adds what lies between two matched phrases."""
    opening = Prefix.similarity(reference.keys[theirs], copy.keys[own])
    _take(row, copy.tokens[own][:opening])
    theirs, own = slice(theirs.start + opening, theirs.stop), slice(own.start + opening, own.stop)
    keys, own_keys, tokens = reference.keys[theirs], copy.keys[own], copy.tokens[own]
    if reference.is_lines(theirs) and copy.is_lines(own) and _are_other_passages(keys, own_keys):
        row.extra[len(row.cells)] = tokens
        _skip(row, len(keys))
        return
    for _, start, end, first, last in Levenshtein.opcodes(keys, own_keys).as_list():
        if start == end:
            row.extra[len(row.cells)] = tokens[first:last]
        elif first == last:
            _skip(row, end - start)
        else:
            _take(row, tokens[first:last])


def _are_other_passages(one: list[str], other: list[str]) -> bool:
    """Whether they are different lines, rather than two hearings of the same words."""
    fewer, more = sorted((len(one), len(other)))
    lopsided = fewer > 0 and more >= 2 * max(fewer, PASSAGE)
    return (lopsided or fewer > MISHEARD) and LCSseq.similarity(one, other) <= fewer / 2


def _take(row: Row, tokens: list[Token]) -> None:
    row.cells += tokens
    row.against += [0] * len(tokens)


def _skip(row: Row, size: int) -> None:
    row.cells += [None] * size
    row.against += [SKIPPED_WEIGHT if size >= PASSAGE else 1] * size
