"""Splitting text files into records: lines, or JSON objects however they are laid out."""

import codecs
import json
import re
from collections.abc import Iterator
from itertools import chain, islice

import msgspec

from extractors.datasets.blocks import Block, Blocks, Gap, Restart

MAX_RECORD_BYTES = 32 * 2**20  # Several times Wikidata's largest item, and Wikipedia's largest page.
TOO_LARGE = f"the record is larger than {MAX_RECORD_BYTES >> 20} MB"
CUT_OFF = "the file is cut off"
FIRST_LINES = 20  # Enough to tell one JSON object a line from an indented document.
BETWEEN_OBJECTS = re.compile(r"[\s,\[\]]*")
OPENING = re.compile(r'\{\s*"\w+"')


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


def split_json(blocks: Blocks) -> Records:
    """The objects of JSON Lines, of an array with or without its brackets, or of an indented document."""
    records = split_at(b"\n", blocks)
    first = list(islice(records, FIRST_LINES))
    lines = [record for record in first if isinstance(record, tuple)]
    if lines and lines[0][0] == 1 and not any(_is_object(line) for _, line in lines):
        yield from _split_document(chain(first, records))
        return
    for record in chain(first, records):
        if not isinstance(record, tuple):
            yield record
        elif line := record[1].strip(b"[], \t\r"):
            yield record[0], line


def _is_object(line: bytes) -> bool:
    line = line.removeprefix(b"[").rstrip(b"], \t\r")
    try:
        return line.startswith(b"{") and bool(msgspec.json.decode(line, type=msgspec.Raw))
    except (ValueError, RecursionError):
        return False


def _split_document(records: Records) -> Records:
    document = bytearray()
    for record in records:
        if isinstance(record, Restart):
            continue
        if isinstance(record, Damage):
            yield record
        elif len(document) > MAX_RECORD_BYTES:
            yield Damage(record[0], f"{TOO_LARGE}; write one JSON object a line")
            break
        else:
            document += record[1] + b"\n"
    yield from _split_objects(document.decode(errors="surrogateescape"))


def _split_objects(text: str) -> Records:
    """After a broken object, reading goes on at the next one that opens as the first did."""
    opening = found[0] if (found := OPENING.search(text)) else "{"
    decoder = json.JSONDecoder(strict=False)
    line, start, end = 1, 0, 0
    while True:
        previous, start = start, BETWEEN_OBJECTS.match(text, end).end()  # type: ignore[union-attr]
        if start == len(text):
            return
        line += text.count("\n", previous, start)
        try:
            # raw_decode would count the lines of the whole text again for each error.
            end = decoder.scan_once(text, start)[1]  # type: ignore[attr-defined]
        except (StopIteration, ValueError, RecursionError):
            end = text.find(opening, start + 1) % (len(text) + 1)
        yield line, text[start:end].encode(errors="surrogateescape")
