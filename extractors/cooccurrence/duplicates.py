"""Groups near-duplicate texts by MinHash (Broder 1997), without comparing every pair."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz

from extractors.words import SPACE, fold_words

HASHES = 48
BAND = 2  # Hashes that must agree for two texts to be compared at all: eight bytes, read as one number.
SIMILAR = 0.6  # The share of shingles that copies have in common, allowing for another header and footer.
SKETCHED = 30_000  # Characters. Pages that agree this far are copies.
SAME_SNIPPET = 85  # Similarity out of 100. Copies of a page give a query much the same snippet.
MULTIPLIERS = np.array([pow(0x9E3779B97F4A7C15, n, 2**64) for n in range(1, HASHES + 1)], np.uint64)


def distinct_snippets(snippets: Sequence[str], limit: int) -> list[int]:
    """The places of the first snippets that repeat no earlier one."""
    kept: list[int] = []
    for place, snippet in enumerate(snippets):
        seen = (fuzz.ratio(snippet, snippets[old], score_cutoff=SAME_SNIPPET) for old in kept)
        if len(kept) < limit and not (snippet and any(seen)):
            kept.append(place)
    return kept


def sketch(text: str) -> bytes:
    """A shingle is the 16 bytes from the start of a word: about three words, in any script."""
    data = fold_words(text[:SKETCHED])[0].encode() + bytes(16)
    (starts,) = (np.frombuffer(data, np.uint8) == SPACE).nonzero()
    starts = starts[:-1]  # The last space starts no word.
    eights = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    shingles = eights[starts + 1] * MULTIPLIERS[0] + eights[starts + 9]
    shingles ^= shingles >> 32
    lowest = np.multiply.outer(MULTIPLIERS, shingles).min(axis=1, initial=2**64 - 1)
    return bytes((lowest >> 24).astype("<u4").tobytes())


def group_copies(sketches: Sequence[bytes]) -> NDArray[np.int32]:
    """A number for each text, which its copies share."""
    from scipy.sparse import coo_array, csgraph  # Slow to import, and the extractors only sketch.

    count = len(sketches)
    hashes = np.frombuffer(b"".join(sketches), "<u4").reshape(count, HASHES)
    texts, originals = [], []
    for band in hashes.view(f"<u{4 * BAND}").T:
        _, firsts, bucket = np.unique(band, return_index=True, return_inverse=True)
        (later,) = (firsts[bucket] != np.arange(count)).nonzero()
        first = firsts[bucket[later]]
        alike = (hashes[later] == hashes[first]).mean(axis=1) >= SIMILAR
        texts.append(later[alike])
        originals.append(first[alike])
    ends = np.concatenate(texts), np.concatenate(originals)
    links = coo_array((np.ones(len(ends[0])), ends), shape=(count, count))
    return csgraph.connected_components(links, directed=False)[1]
