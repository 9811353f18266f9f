"""Decompression, one member at a time.

A file object would hide where members start. Archives address their records by those offsets, and they
are the only places where reading can go on after damage.
"""

import lzma
import re
from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import IO, Any, Protocol

from backports import zstd
from isal import igzip_lib

from extractors.datasets.blocks import Block, Gap
from extractors.datasets.bzip2 import read_bzip2

BLOCK_BYTES = 2**20
INPUT_BYTES = 2**16  # What follows a member is copied, and an archive has a member per record.
GZIP, BZIP2, XZ, ZSTD = b"\x1f\x8b\x08", b"BZh", b"\xfd7zXZ\x00", b"\x28\xb5\x2f\xfd"
ZSTD_FRAME = re.compile(re.escape(ZSTD) + rb"|[\x50-\x5f]\x2a\x4d\x18")
WARC_DICTIONARY = b"\x5d\x2a\x4d\x18"  # The skippable frame that opens a .warc.zst.
MAX_DICTIONARY_BYTES = 2**24
ERRORS: tuple[Any, ...] = (OSError, igzip_lib.IsalError, lzma.LZMAError, zstd.ZstdError)


class Decompressor(Protocol):
    @property
    def eof(self) -> bool: ...
    @property
    def needs_input(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...
    def decompress(self, data: bytes, max_length: int, /) -> bytes: ...


def read_blocks(file: IO[bytes], start: int = 0) -> Iterator[Block | Gap]:
    """The content of a plain, gzip, bzip2, xz or zstd file, whatever its name says."""
    head = file.read(8)
    dictionary = _read_dictionary(file, head) if head.startswith(WARC_DICTIONARY) else None
    file.seek(start)
    if head.startswith(GZIP):
        return _read_members(file, GZIP, partial(igzip_lib.IgzipDecompressor, igzip_lib.DECOMP_GZIP))
    if head.startswith(BZIP2):
        return read_bzip2(file)
    if head.startswith(XZ):
        return _read_members(file, XZ, lzma.LZMADecompressor)
    if ZSTD_FRAME.match(head):
        return _read_members(file, ZSTD, partial(zstd.ZstdDecompressor, dictionary))
    return (Block(data, start=file.tell() - len(data)) for data in iter(partial(file.read, BLOCK_BYTES), b""))


def _read_dictionary(file: IO[bytes], head: bytes) -> zstd.ZstdDict | None:
    data = file.read(min(int.from_bytes(head[4:], "little"), MAX_DICTIONARY_BYTES))
    try:
        if data.startswith(ZSTD):
            data = zstd.ZstdDecompressor().decompress(data, MAX_DICTIONARY_BYTES)
        return zstd.ZstdDict(data)
    except (zstd.ZstdError, ValueError):
        return None


def _read_members(file: IO[bytes], magic: bytes, new: Callable[[], Decompressor]) -> Iterator[Block | Gap]:
    data = b""
    while data := data or file.read(INPUT_BYTES):
        if data := data.lstrip(b"\0"):  # Tapes and downloads pad with zeros.
            start = file.tell() - len(data)
            try:
                data = yield from _read_member(file, data, start, new())
            except ERRORS:
                yield Gap(start, cut_off=False)
                data = _find(file, magic, after=start)
            except EOFError:
                # A damaged member can also swallow the ones behind it, and then ask for more.
                data = _find(file, magic, after=start)
                yield Gap(start, cut_off=not data)


def _read_member(
    file: IO[bytes], data: bytes, start: int | None, decompressor: Decompressor
) -> Generator[Block, None, bytes]:
    """Output is held back, so that a small member counts only once its checksum has passed."""
    held = decompressor.decompress(data, BLOCK_BYTES)
    while not decompressor.eof:
        data = file.read(INPUT_BYTES) if decompressor.needs_input else b""
        starved = decompressor.needs_input and not data
        more = decompressor.decompress(data, BLOCK_BYTES)
        held += more
        if len(held) >= BLOCK_BYTES or (starved and not more):
            yield Block(held, start, start)
            held, start = b"", None
        if starved and not more and not decompressor.eof:
            raise EOFError
    yield Block(held, start, start)
    return decompressor.unused_data


def _find(file: IO[bytes], magic: bytes, after: int) -> bytes:
    """Reads on to the next member, and returns its first bytes."""
    file.seek(max(after + 1, file.tell() - BLOCK_BYTES))
    data = b""
    while more := file.read(INPUT_BYTES):
        data = data[-len(magic) :] + more
        if (found := data.find(magic)) >= 0:
            return data[found:]
    return b""
