"""A set of millions of names that is small enough to hand to every process."""

import zlib
from array import array
from bisect import bisect_left
from collections.abc import Iterable

import numpy as np


class Sieve:
    """Holds a 32-bit hash of each key, so it lets through a few keys that it was not given."""

    def __init__(self, hashes: bytes) -> None:
        self._hashes = array("I", np.sort(np.frombuffer(hashes, np.uint32)).tobytes())

    def __len__(self) -> int:
        return len(self._hashes)

    def __contains__(self, key: str) -> bool:
        wanted = zlib.crc32(key.encode())
        place = bisect_left(self._hashes, wanted)
        return place < len(self._hashes) and self._hashes[place] == wanted


def hash_keys(keys: Iterable[str]) -> bytes:
    return array("I", (zlib.crc32(key.encode()) for key in keys)).tobytes()
