"""The members of a WACZ file that is cut off, found by their own headers: the zip directory came last."""

import io
import mmap
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

# Asking for the format's own names keeps chance bytes, and zip files in archived pages, from matching.
HEADER = re.compile(
    rb"PK\x03\x04.{4}(?P<method>..).{16}(?P<name>..)(?P<extra>..)(?=archive/|indexes/|pages/|datapackage)",
    re.DOTALL,
)
UNCOMPRESSED = b"\0\0"  # As the format asks for archives, so that they can be read from any offset.
# What may follow a member: its sizes, from a writer that streams, and the directory's remains.
SIZES = re.compile(rb"PK\x07\x08(?:.{12}|.{20})\Z", re.DOTALL)
DIRECTORY = re.compile(rb"PK\x01\x02.{42}(?:archive/|indexes/|pages/|datapackage)", re.DOTALL)


def salvage(file: IO[bytes]) -> Iterator[tuple[str, int, int]]:
    """The name, start and size of each member that lies in the file as it is."""
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        headers = list(HEADER.finditer(data))
        for header, following in zip_longest(headers, headers[1:]):
            name_end = header.end() + int.from_bytes(header["name"], "little")
            start = name_end + int.from_bytes(header["extra"], "little")
            after = following or DIRECTORY.search(data, start)
            end = after.start() if after else len(data)
            if sizes := SIZES.search(data, max(start, end - 24), end):
                end = sizes.start()
            if header["method"] == UNCOMPRESSED and end > start:
                yield data[header.end() : name_end].decode(errors="replace"), start, end - start


class Stretch(io.RawIOBase):
    """Part of a file, as a file."""

    def __init__(self, file: IO[bytes], start: int, size: int) -> None:
        self._file, self._start, self._end = file, start, start + size
        file.seek(start)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        data = self._file.read(max(min(len(view), self._end - self._file.tell()), 0))
        view[: len(data)] = data
        return len(data)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        origin = (self._start, self._file.tell(), self._end)[whence]
        return self._file.seek(origin + offset) - self._start
