"""Hashed word stems of many strings at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Indexes = NDArray[np.intp]

HASH_BITS = 18
BUCKETS = 1 << HASH_BITS
SHORT_BUCKETS = 1 << 14  # Enough to tell the words of one page apart.
STEM = 6  # Bytes of a word that count, so that "comment" and "commentList" agree.
MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing.
MASKS = np.array([(1 << 8 * length) - 1 for length in range(STEM + 1)], np.uint64)


def _folding(digit: bytes) -> bytes:
    """A translation to lower case in which every digit is `digit` and all else in ASCII is NUL."""
    characters = (bytes([code]) for code in range(256))
    return b"".join(
        digit if each.isdigit() else each.lower() if each.isalpha() or not each.isascii() else b"\0"
        for each in characters
    )


WORD_FOLDING = _folding(b"0")  # Keeps the shape of dates and prices.
LABEL_FOLDING = _folding(b"\0")


class Tokens(NamedTuple):
    hashes: Indexes
    owners: Indexes  # The string that each came from.
    counts: Indexes  # Of each string.

    @property
    def short_hashes(self) -> Indexes:
        return self.hashes & (SHORT_BUCKETS - 1)

    def total(self, values: NDArray[np.generic]) -> NDArray[np.float64]:
        """For each string, the sum of its tokens' values."""
        return np.bincount(self.owners, values, len(self.counts)).astype(np.float64, copy=False)

    def score(self, weights: Floats) -> NDArray[np.float64]:
        return self.total(weights.take(self.hashes)) / np.sqrt(np.maximum(self.counts, 1))


def join(strings: list[str]) -> bytes:
    """UTF-8 in which a NUL ends each string."""
    return "\0".join([*strings, ""]).encode()


def read_tokens(joined: bytes, folding: bytes) -> Tokens:
    """Splits at all but letters, and between the humps of camel case."""
    raw = np.frombuffer(b" " + joined, np.uint8)
    folded = (b" " + joined).translate(folding) + bytes(8)
    letter = np.frombuffer(folded, np.uint8, len(raw)) != 0
    hump = (raw[:-1] - ord("a") < 26) & (raw[1:] - ord("A") < 26)
    starts = ((letter[1:] > letter[:-1]) | hump).nonzero()[0] + 1
    ends = ((letter[1:] < letter[:-1]) | hump).nonzero()[0] + 1
    eight_bytes_at = np.ndarray(len(raw), "<u8", folded, strides=(1,))
    stems = eight_bytes_at[starts] & MASKS.take(ends - starts, mode="clip")
    hashes = (stems * MULTIPLIER >> np.uint64(64 - HASH_BITS)).astype(np.intp)
    counts = starts.searchsorted((raw == 0).nonzero()[0])
    counts[1:] -= counts[:-1].copy()
    return Tokens(hashes, np.arange(len(counts)).repeat(counts), counts)
