"""An outline as arrays, with sums up the tree and down it."""

import numpy as np
from numpy.typing import NDArray

from extractors.document.metadata import Metadata
from extractors.document.outline import COUNTS, Outline
from extractors.document.tags import Role
from extractors.document.tokens import (
    LABEL_FOLDING,
    SHORT_BUCKETS,
    WORD_FOLDING,
    Floats,
    Indexes,
    join,
    read_tokens,
)

Numbers = NDArray[np.float64]

SAMPLE = 300  # Characters of a block whose words and punctuation are read.
PUNCTUATION = {"。": ". ", "，": ", ", "、": ", ", "！": "! ", "？": "? ", "।": ".", "،": ",", "؟": "?"}
IDEOGRAPH_STARTS = bytes(range(0xE3, 0xEE))  # In UTF-8.
IDEOGRAPH = 2.5  # Letters that say as much as one.
BYTE_KINDS = [b".!?", b",;", b"0123456789", bytes(range(65, 91)), b" ", b"\n", b":", b"|/", IDEOGRAPH_STARTS]
KIND_OF_BYTE = bytes(
    next((kind for kind, members in enumerate(BYTE_KINDS, 1) if byte in members), 0) for byte in range(256)
)
STEPS = np.array([[-1], [1], [-2], [2]])  # To a block's neighbours.


class Layout:
    """Arrays have an entry for each node, but for those that `_relate_blocks` sets."""

    def __init__(self, outline: Outline, metadata: Metadata) -> None:
        texts = outline.texts
        self.nodes = np.arange(len(texts))
        self.parents: Indexes = np.array(outline.parents)
        self.roles: Indexes = np.array(outline.roles)
        counts = np.fromiter(outline.counts, np.intp).reshape(-1, len(COUNTS)).T
        self.linked, self.stressed, self.parts, self.images, descendants = counts
        self.firsts: Indexes = self.nodes - descendants
        self.lengths: Indexes = np.fromiter(map(len, texts), np.intp, len(texts))
        self.is_heading = (self.roles & (Role.TITLE | Role.HEADING).value > 0) & (self.lengths > 0)
        self.labels = read_tokens(join(outline.labels), LABEL_FOLDING)
        declared = [" ".join(metadata.titles), metadata.description, metadata.kind]
        self.declared = read_tokens(_narrow(declared), WORD_FOLDING)
        self._read_samples(_narrow([text[:SAMPLE] for text in texts]))
        self._compare_labels()
        self._relate_blocks(texts)

    def _read_samples(self, samples: bytes) -> None:
        self.words = read_tokens(samples, WORD_FOLDING)
        kinds = np.frombuffer(samples.translate(KIND_OF_BYTE), np.uint8)
        ends = (np.frombuffer(samples, np.uint8) == 0).nonzero()[0]
        sizes = ends - np.concatenate([[-1], ends[:-1]])
        width = len(BYTE_KINDS) + 1
        counts = np.bincount((self.nodes * width).repeat(sizes) + kinds, minlength=len(ends) * width)
        shares = counts.reshape(-1, width).T[1:] / sizes
        self.shapes, self.endings = shares[:-1], kinds[ends - 1]
        self.letters: Numbers = self.lengths * (1 + 3 * shares[-1] * (IDEOGRAPH - 1))

    def _compare_labels(self) -> None:
        """Nodes share a style if their labels agree, and their parents' too. Twins are siblings of one style."""
        own = self.labels.total(self.labels.hashes)
        _, self.styles = np.unique(own + own[self.parents] * np.pi, return_inverse=True)
        _, twin, twins = np.unique(
            self.styles * len(own) + self.parents, return_inverse=True, return_counts=True
        )
        self.twins = twins[twin] * (self.lengths == 0)

    def _relate_blocks(self, texts: list[str]) -> None:
        self.blocks: Indexes = self.lengths.nonzero()[0]
        self.order = np.arange(len(self.blocks))
        self.fingerprints = np.fromiter(map(hash, filter(None, texts)), np.int64, len(self.blocks))
        self.neighbours = self.order.take(self.order + STEPS, mode="clip")
        self.last_headings = np.maximum.accumulate(self.order * self.is_heading[self.blocks])
        parents = self.parents[self.blocks]
        self.ancestors = np.array([parents, above := self.parents[parents], self.parents[above]])

    def overlaps(self) -> Numbers:
        """The share of each node's words that are in the declared title, and in the description."""
        present = np.zeros((3, SHORT_BUCKETS), bool)
        present[self.declared.owners, self.declared.short_hashes] = True
        found = present[:2].take(self.words.short_hashes, 1)
        shares: Numbers = np.array([self.words.total(row) for row in found]) / (self.words.counts + 1)
        return shares

    def sum_below(self, values: Numbers) -> Numbers:
        """For each node, the sum over itself and its descendants, along the last axis."""
        running = values.cumsum(-1)
        return running - (running - values).take(self.firsts, -1)

    def sum_above(self, values: Numbers) -> Numbers:
        """For each node, the sum over itself and its ancestors."""
        return (np.bincount(self.firsts, values, len(values)) - values).cumsum() + values

    def least_above(self, rows: Floats) -> Floats:
        """For each node, the least of each column over itself and its ancestors, by doubling the reach."""
        reach, root = self.parents, self.nodes[-1]
        while True:
            rows = np.minimum(rows, rows.take(reach, 0))
            if reach.min() == root:
                return rows
            reach = reach.take(reach)


def _narrow(texts: list[str]) -> bytes:
    """Joins texts, with the punctuation of other scripts in ASCII."""
    joined = "\0".join(texts)
    for wide, narrow in PUNCTUATION.items():
        joined = joined.replace(wide, narrow)
    return join([joined])
