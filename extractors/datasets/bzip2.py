"""bzip2 on every core. Wikimedia's dumps come in it, and take far longer to decompress than to read.

Its blocks are independent, but start at any bit. They are found by their marks, as bzip2recover does.
"""

import bz2
import os
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import IO

from msgspec import Struct

from extractors.datasets.blocks import Block, Gap

HEADER = b"BZh9"
BLOCK_MARK, END_MARK = bytes.fromhex("314159265359"), bytes.fromhex("177245385090")
MARK_BITS = 48
INPUT_BYTES = 2**18
LONGEST_BLOCK = 2**21  # Bytes. A block holds 900 kB before compression.
BETWEEN_STREAMS = 15  # Bytes: the end mark, a checksum, padding and the next header.
BLOCKS_AHEAD = min(2 * (os.cpu_count() or 1), 12)  # No more, because one block can expand to 46 MB.


class Segment(Struct):
    """The bits from one mark to the next, moved to start on a byte."""

    offset: int
    data: bytes
    last: bool = False


def read_bzip2(file: IO[bytes]) -> Iterator[Block | Gap]:
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        waiting: deque[Future[Block | Gap]] = deque()
        for segment in _segments(file):
            if segment.data.startswith(END_MARK) and len(segment.data.rstrip(b"\0")) <= BETWEEN_STREAMS:
                continue
            waiting.append(threads.submit(_decompress, segment))
            if len(waiting) > BLOCKS_AHEAD:
                yield waiting.popleft().result()
        yield from map(Future.result, waiting)


def _segments(file: IO[bytes]) -> Iterator[Segment]:
    data, offset = b"", file.tell()  # `data` starts with the byte in which the open segment does.
    start = None
    while more := file.read(INPUT_BYTES):
        searched = max(8 * len(data) - MARK_BITS + 1, 0)
        data += more
        for mark in _find_marks(data, searched):
            if start is not None:
                yield Segment(offset + start // 8, _bits(data, start, mark))
            start = mark
        if start is not None and len(data) - start // 8 > LONGEST_BLOCK:
            yield Segment(offset + start // 8, _bits(data, start, 8 * len(data)))
            start = None
        done = max(len(data) - len(BLOCK_MARK), 0) if start is None else start // 8
        data, offset, start = data[done:], offset + done, start and start % 8
    yield Segment(offset, b"" if start is None else _bits(data, start, 8 * len(data)), last=True)


def _find_marks(data: bytes, first: int) -> list[int]:
    """The bits, from `first` on, at which a mark starts. At any shift it fills five whole bytes."""
    found = []
    for mark in (BLOCK_MARK, END_MARK):
        for shift in range(8):
            whole = (int.from_bytes(mark) << 8 >> shift).to_bytes(7)[1:6]
            at = first // 8
            while (at := data.find(whole, at + 1)) > 0:
                bit = 8 * (at - 1) + shift
                if first <= bit <= 8 * len(data) - MARK_BITS and _bits(data, bit, bit + MARK_BITS) == mark:
                    found.append(bit)
    return sorted(found)


def _bits(data: bytes, start: int, end: int) -> bytes:
    count = end - start
    number = int.from_bytes(data[start // 8 : (end + 7) // 8]) >> -end % 8 & (1 << count) - 1
    return (number << -count % 8).to_bytes((count + 7) // 8)


def _decompress(segment: Segment) -> Block | Gap:
    if not segment.data.startswith(BLOCK_MARK) or segment.last:
        return Gap(segment.offset, segment.last)
    try:
        decompressor = bz2.BZ2Decompressor()
        pieces = [decompressor.decompress(HEADER + segment.data)]
        while pieces[-1]:
            pieces.append(decompressor.decompress(b""))
    except (OSError, EOFError):
        pieces = []
    data = b"".join(pieces)
    return Block(data, start=segment.offset) if data else Gap(segment.offset, cut_off=False)
