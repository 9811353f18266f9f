"""Splitting JSON into its objects, however they are laid out."""

import json
import re
from itertools import chain, islice

import msgspec

from extractors.datasets.blocks import Blocks
from extractors.datasets.records import CUT_OFF, MAX_RECORD_BYTES, TOO_LARGE, Damage, Records, split_at

FIRST_LINES = 20  # Enough to tell one object a line from an indented document.
MOST_ERRORS = 100  # In a document, where the decoder counts all the lines before each one.
OBJECT = re.compile(r"[^\s,\[\]]")
OPENING = re.compile(r'\{\s*"\w+"')


def split_json(blocks: Blocks) -> Records:
    """JSON Lines, an array with or without its brackets, or an indented document."""
    records = split_at(b"\n", blocks)
    first = list(islice(records, FIRST_LINES))
    lines = [record for record in first if isinstance(record, tuple)]
    from_the_top = lines and lines[0][0] == 1
    is_document = from_the_top and not any(_is_object(line.removeprefix(b"[")) for _, line in lines)
    return (_split_document if is_document else _split_lines)(chain(first, records))


def _is_object(line: bytes) -> bool:
    try:
        return line.startswith(b"{") and bool(msgspec.json.decode(line.rstrip(b"], \t\r"), type=msgspec.Raw))
    except (ValueError, RecursionError):
        return False


def _split_lines(records: Records) -> Records:
    """The last line waits for the end of the file, which shows whether it is damaged or cut off."""
    place, last = 0, b""
    for record in records:
        if isinstance(record, tuple) and not record[1].strip():
            continue
        if content := last.strip(b"[], \t\r"):
            yield place, content
        place, last = record if isinstance(record, tuple) else (0, b"")
        if not isinstance(record, tuple):
            yield record
    content = last.strip(b"[], \t\r")
    unfinished = content.startswith(b"{") and not content.endswith(b"}")
    if content and not unfinished:
        yield place, content
    if unfinished or last.rstrip().endswith(b","):
        yield Damage(place, CUT_OFF)


def _split_document(records: Records) -> Records:
    document = bytearray()
    for record in records:
        if isinstance(record, Damage):
            yield record
        elif isinstance(record, tuple):
            if len(document) > MAX_RECORD_BYTES:
                yield Damage(record[0], f"{TOO_LARGE}; write one JSON object a line")
                break
            document += record[1] + b"\n"
    yield from _split_objects(document.decode(errors="surrogateescape"))


def _split_objects(text: str) -> Records:
    """After a broken object, reading goes on at the next one that opens as the first did."""
    opening = found[0] if (found := OPENING.search(text)) else "{"
    decode = json.JSONDecoder(strict=False).raw_decode
    line, start, end, errors = 1, 0, 0, 0
    while found := OBJECT.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            end = decode(text, start)[1]
        except (ValueError, RecursionError):
            errors += 1
            end = text.find(opening, start + 1) if errors < MOST_ERRORS else len(text)
        if end < 0 and not text.rstrip().endswith("]"):
            yield Damage(line, CUT_OFF)
            return
        end %= len(text) + 1
        yield line, text[start:end].encode(errors="surrogateescape")
