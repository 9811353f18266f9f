"""Splitting text files into records: lines, or JSON objects however they are laid out."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import msgspec

from extractors.datasets.compression import Block, Gap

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
Blocks = Iterable[Block | Gap]
Records = Iterator[Record | Damage]


def describe_gap(gap: Gap) -> str:
    return CUT_OFF if gap.cut_off else f"the compressed data from byte {gap.offset} on is damaged"


def as_utf8(blocks: Blocks) -> Iterator[bytes | Gap]:
    """Text with no byte-order mark, in which a line ends with a line feed."""
    blocks = iter(blocks)
    first = next(blocks, Block(b""))
    head = first.data if isinstance(first, Block) else b""
    wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    decoder = codecs.getincrementaldecoder("utf-16")("replace")
    for block in chain([first], blocks):
        if isinstance(block, Gap):
            yield block
            continue
        data = decoder.decode(block.data).encode() if wide else block.data
        yield data if b"\n" in head else data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def split_at(mark: bytes, blocks: Blocks) -> Records:
    """What stands between the marks, with the number of its first line. The last record is the rest."""
    line, rest, broken = 1, b"", False
    marks_lines = mark == b"\n"
    for data in as_utf8(blocks):
        if isinstance(data, Gap) or len(rest) > MAX_RECORD_BYTES:
            if not broken or isinstance(data, Gap):
                yield Damage(line, describe_gap(data) if isinstance(data, Gap) else TOO_LARGE)
            line, rest, broken = line + rest.count(b"\n"), b"", True
        if isinstance(data, Gap):
            continue
        *pieces, rest = (rest + data).split(mark)
        for piece in pieces:
            if not broken:
                yield line, piece.removeprefix(codecs.BOM_UTF8)
            line += 1 if marks_lines else piece.count(b"\n")
            broken = False
    if not broken:
        yield line, rest.removeprefix(codecs.BOM_UTF8)


def split_lines(blocks: Blocks) -> Records:
    """Without blank lines and # comments."""
    for record in split_at(b"\n", blocks):
        if isinstance(record, Damage):
            yield record
        elif (line := record[1].strip()) and not line.startswith(b"#"):
            yield record[0], line


def split_json(blocks: Blocks) -> Records:
    """The objects of JSON Lines, of an array with or without its brackets, or of an indented document."""
    records = split_at(b"\n", blocks)
    first = list(islice(records, FIRST_LINES))
    if not any(_is_object(record[1]) for record in first if isinstance(record, tuple)):
        yield from _split_document(chain(first, records))
        return
    for record in chain(first, records):
        if isinstance(record, Damage):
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
