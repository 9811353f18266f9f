"""Splitting text files into records, such as lines."""

import codecs
from collections.abc import Iterator

import msgspec

from extractors.datasets.blocks import Block, Blocks, Gap, Restart

MAX_RECORD_BYTES = 32 * 2**20  # Several times Wikidata's largest item, and Wikipedia's largest page.
TOO_LARGE = f"the record is larger than {MAX_RECORD_BYTES >> 20} MB"
CUT_OFF = "the file is cut off"


class Damage(msgspec.Struct, array_like=True):
    place: int
    reason: str


# A line number or byte offset, and what stands there. A tuple, because dumps have billions.
Record = tuple[int, bytes]
Records = Iterator[Record | Damage | Restart]


def describe_gap(gap: Gap) -> str:
    return CUT_OFF if gap.cut_off else f"the compressed data from byte {gap.offset} on is damaged"


def as_utf8(blocks: Blocks) -> Blocks:
    """Text in which a line ends with a line feed."""
    decoder, head = codecs.getincrementaldecoder("utf-16")("replace"), b""
    for block in blocks:
        if isinstance(block, Block):
            head = head or block.data
            if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                block = Block(decoder.decode(block.data).encode())
            if b"\n" not in head and b"\r" in head:
                block = Block(block.data.replace(b"\r\n", b"\n").replace(b"\r", b"\n"))
        yield block


def split_at(mark: bytes, blocks: Blocks) -> Records:
    """What stands between the marks, with the number of its first line. The last record is the rest."""
    line, rest = 1, b""
    whole = True  # Whether `rest` starts where a record does.
    for block in as_utf8(blocks):
        if isinstance(block, Restart):
            line, whole = block.line, False
            continue
        if isinstance(block, Gap) or len(rest) > MAX_RECORD_BYTES:
            if isinstance(block, Gap) or whole:
                yield Damage(line, describe_gap(block) if isinstance(block, Gap) else TOO_LARGE)
            line, rest, whole = line + rest.count(b"\n"), b"", False
        if isinstance(block, Gap):
            continue
        before = rest
        *pieces, rest = (before + block.data).split(mark)
        for piece in pieces:
            if whole:
                yield line, piece.removeprefix(codecs.BOM_UTF8)
            # A mark that straddles two blocks would not be found after a restart.
            if piece is pieces[0] and block.start and len(piece) >= len(before):
                yield Restart(block.start, line + before.count(b"\n"))
                block.start = None
            line += 1 if mark == b"\n" else piece.count(b"\n")
            whole = True
    if whole:
        yield line, rest.removeprefix(codecs.BOM_UTF8)


def split_lines(blocks: Blocks) -> Records:
    """Without blank lines and # comments."""
    for record in split_at(b"\n", blocks):
        if not isinstance(record, tuple):
            yield record
        elif (line := record[1].strip()) and not line.startswith(b"#"):
            yield record[0], line
