"""Splitting WARC and ARC files into records, each at the offset that a CDX index gives for it."""

import re
from collections import deque

from extractors.datasets.blocks import Block, Blocks, Gap
from extractors.datasets.records import CUT_OFF, MAX_RECORD_BYTES, Damage, Records, describe_gap

HEADER_BYTES = 2**16
WARC_START = re.compile(rb"WARC/[01]\.\d+\r?\n")
WARC_HEADER = re.compile(WARC_START.pattern + rb"(?:[^\r\n][^\n]*+\n)++\r?\n")
CONTENT_LENGTH = re.compile(rb"\nContent-Length:[ \t]*(\d{1,18})[ \t]*\r?\n", re.IGNORECASE)
UNWANTED = re.compile(rb"\nWARC-Type: *(?:request|warcinfo)", re.IGNORECASE)
# Version 2 puts five more fields before the length.
ARC_HEADER = re.compile(
    rb"^([a-z]+:[^\n]{1,4000}?) [\d.a-f:-]+ (\d{12,14}) (?:[^\n]{0,500} )?(\d{1,18})\r?\n", re.MULTILINE
)
NOT_BLANK = re.compile(rb"[^\r\n]")


class Window:
    """The bytes ahead, up to the next gap."""

    def __init__(self, blocks: Blocks) -> None:
        self.data = bytearray()
        self.gap: Gap | None = None
        self._blocks = iter(blocks)
        self._position = 0
        self._members: deque[tuple[int, int]] = deque()

    def fill(self, size: int) -> None:
        while len(self.data) < size and not self.gap and (block := next(self._blocks, None)):
            if isinstance(block, Block):
                if block.member is not None and block.data:
                    self._members.append((self._position + len(self.data), block.member))
                self.data += block.data
            elif isinstance(block, Gap):
                self.gap = block

    def drop(self, size: int) -> None:
        del self.data[:size]
        self._position += size
        while self._members and self._members[0][0] < self._position:
            self._members.popleft()

    def offset(self) -> int:
        """In the compressed file if a member starts here, and else in its content."""
        starts_member = self._members and self._members[0][0] == self._position
        return self._members[0][1] if starts_member else self._position

    def skip_to(self, pattern: re.Pattern[bytes]) -> bool:
        while not (found := pattern.search(self.data)):
            size = min(len(self.data), HEADER_BYTES)
            self.drop(len(self.data) - size)
            self.fill(size + HEADER_BYTES)
            if len(self.data) == size:
                self.drop(size)
                return False
        self.drop(found.start())
        self.fill(HEADER_BYTES)
        return True


def split_archive(blocks: Blocks) -> Records:
    """ARC records come out as WARC records. One over the limit keeps only its first bytes."""
    window = Window(blocks)
    window.fill(HEADER_BYTES)
    is_arc = window.data.startswith(b"filedesc:")
    reported = False
    while True:
        if window.skip_to(NOT_BLANK):
            offset, record = window.offset(), _take_record(window, is_arc)
            if isinstance(record, bytes):
                reported = False
                if record:
                    yield offset, record
            elif not reported:
                reported = True
                yield Damage(offset, record)
        elif window.gap:
            if not reported:
                yield Damage(window.gap.offset, describe_gap(window.gap))
            window.gap, reported = None, True
        else:
            return


def _take_record(window: Window, is_arc: bool) -> bytes | str:
    """Moves on to the next record, and returns this one or what is wrong with it."""
    next_record = ARC_HEADER if is_arc else WARC_START
    header, start, length = (_arc_header if is_arc else _warc_header)(window.data)
    end = start + length
    if header and length > MAX_RECORD_BYTES:
        record = header + window.data[start : start + HEADER_BYTES]
        window.drop(start)
        window.skip_to(next_record)
        return record
    window.fill(end + HEADER_BYTES)
    if header and _ends_at(window.data, end, next_record):
        record = b"" if UNWANTED.search(header) else header + window.data[start:end]
        window.drop(end)
        return record
    short = len(window.data) < (end if header else HEADER_BYTES)
    window.drop(start or window.data.find(b"\n", 0, 1) + 1 or 1)
    if not window.skip_to(next_record) and short:
        return describe_gap(window.gap) if window.gap else CUT_OFF
    return "the record's length is wrong" if header else "the record's header is unreadable"


def _ends_at(data: bytearray, end: int, next_record: re.Pattern[bytes]) -> bool:
    """Writers disagree on the blank lines after a record, and the next record may be damaged itself."""
    following = NOT_BLANK.search(data, end)
    if not following:
        return len(data) >= end
    return data.startswith(b"\r\n\r\n", end) or bool(next_record.match(data, following.start()))


def _warc_header(data: bytearray) -> tuple[bytes, int, int]:
    """The header, where the content starts, and its length. The header is empty if it is unreadable."""
    header = WARC_HEADER.match(data, 0, HEADER_BYTES)
    # A writer that died in a header leaves it running into the next.
    length = header and not WARC_START.search(header[0], 1) and CONTENT_LENGTH.search(header[0])
    return (bytes(header[0]), header.end(), int(length[1])) if header and length else (b"", 0, 0)


def _arc_header(data: bytearray) -> tuple[bytes, int, int]:
    header = ARC_HEADER.match(data)
    if not header:
        return b"", 0, 0
    fields = b"WARC-Type: response\r\nWARC-Target-URI: %b\r\nWARC-Date: %b\r\nContent-Length: %b\r\n"
    return b"WARC/1.0\r\n" + fields % header.groups() + b"\r\n", header.end(), int(header[3])
