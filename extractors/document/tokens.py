"""Hashed word stems of many strings at once."""

from itertools import chain

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Numbers = NDArray[np.float64]
Indexes = NDArray[np.intp]

HASH_BITS = 18
BUCKETS = 1 << HASH_BITS
STEM = 6  # Bytes of a word that count, so that "comment" and "comments" agree.
MASKS = np.array([(1 << 8 * length) - 1 for length in range(STEM + 1)], np.uint64)
MULTIPLIER, SHIFT = np.uint64(0x9E3779B97F4A7C15), np.uint64(64 - HASH_BITS)  # Fibonacci hashing.
# To lower case, with NUL between words. Every digit becomes 0, which keeps the shape of dates and prices.
FOLDING = b"".join(
    b"0" if byte.isdigit() else byte.lower() if byte.isalpha() or not byte.isascii() else b"\0"
    for byte in (bytes([code]) for code in range(256))
)


class Tokens:
    def __init__(self, hashes: Indexes, counts: Indexes) -> None:
        self.hashes = hashes
        self.counts = counts  # Of each string.
        self.owners = np.arange(len(counts)).repeat(counts)  # The string that each token came from.

    def total(self, values: NDArray[np.generic]) -> Numbers:
        """For each string, the sum of its tokens' values."""
        return np.bincount(self.owners, values, len(self.counts)).astype(np.float64, copy=False)

    def score(self, weights: Floats) -> Numbers:
        return self.total(weights.take(self.hashes)) / np.sqrt(self.counts + 1)


def read_tokens(*lists: list[str]) -> list[Tokens]:
    """Splits at all but letters and digits, and between the humps of camel case. No string may hold NUL."""
    joined = "\0".join([*chain(*lists), " " * 8]).encode()
    raw = np.frombuffer(b" " + joined, np.uint8)
    folded = raw.tobytes().translate(FOLDING)
    letter = np.frombuffer(folded, np.uint8) != 0
    hump = (raw[:-1] - ord("a") < 26) & (raw[1:] - ord("A") < 26)
    starts = ((letter[1:] > letter[:-1]) | hump).nonzero()[0]
    ends = ((letter[1:] < letter[:-1]) | hump).nonzero()[0]
    eight_bytes_at = np.ndarray(len(folded) - 8, "<u8", folded, offset=1, strides=(1,))
    stems = eight_bytes_at[starts] & MASKS.take(ends - starts, mode="clip")
    hashes = (stems * MULTIPLIER >> SHIFT).view(np.int64)
    edges = np.concatenate([[0], starts.searchsorted((raw == 0).nonzero()[0] - 1)])
    counts = edges[1:] - edges[:-1]
    tokens, first = [], 0
    for strings in lists:
        end = first + len(strings)
        tokens.append(Tokens(hashes[edges[first] : edges[end]], counts[first:end]))
        first = end
    return tokens
