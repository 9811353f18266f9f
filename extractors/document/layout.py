"""An outline as arrays, with sums up the tree and down it."""

from itertools import count

import numpy as np

from extractors.document.metadata import Metadata
from extractors.document.outline import COUNTS, Outline
from extractors.document.tags import Role
from extractors.document.tokens import Floats, Indexes, Numbers, read_tokens

SAMPLE = 200  # Characters of a block whose words are read.
STOPS = frozenset(".!?。！？।؟")
IDEOGRAPHS = ("\u3040", "\ud7ff")  # With kana and hangul.
IDEOGRAPH = 2.5  # Letters that say as much as one.
HEADINGS = (Role.TITLE | Role.HEADING).value
STYLES = 8191  # A prime, and enough to tell the labels of one page apart.
STEMS = 1 << 14  # Enough to tell the words of one page apart.
STEPS = np.array([[-1], [1], [-2], [2]])  # To a block's neighbours.


class Layout:
    """Arrays have an entry for each node, but for those that `_relate_blocks` sets."""

    def __init__(self, outline: Outline, metadata: Metadata) -> None:
        texts = outline.texts
        self.nodes = np.arange(len(texts))
        self.parents: Indexes = np.fromiter(outline.parents, np.intp)
        self.roles: Indexes = np.fromiter(outline.roles, np.intp)
        counts = np.fromiter(outline.counts, np.intp).reshape(-1, len(COUNTS)).T
        self.linked, self.stressed, self.parts, self.images, descendants = counts
        self.firsts: Indexes = self.nodes - descendants
        self.lengths: Indexes = np.fromiter(map(len, texts), np.intp)
        self.is_block = self.lengths > 0
        self.is_heading = (self.roles & HEADINGS > 0) & self.is_block
        self.is_sentence = np.fromiter([text[-1:] in STOPS for text in texts], bool)
        low, high = IDEOGRAPHS
        is_ideographic = np.fromiter([low <= text <= high for text in texts], bool)
        self.letters: Numbers = np.where(is_ideographic, IDEOGRAPH * self.lengths, self.lengths)
        self.labels, self.words, self.declared, self.types = read_tokens(
            outline.labels,
            [text[:SAMPLE] for text in texts],
            [" ".join(metadata.titles), metadata.description],
            [metadata.kind],
        )
        self.stems = self.words.hashes & (STEMS - 1)
        self._compare_labels()
        self._relate_blocks(texts)

    def _compare_labels(self) -> None:
        """Nodes share a style if their labels and their parents' agree. Twins are siblings of one style."""
        own = self.labels.total(self.labels.hashes).astype(np.intp)
        self.styles = (own + 31 * own[self.parents]) % STYLES
        twin = (own + self.parents) % STYLES
        self.twins = np.bincount(twin)[twin] * ~self.is_block

    def _relate_blocks(self, texts: list[str]) -> None:
        self.blocks: Indexes = self.is_block.nonzero()[0]
        self.order = np.arange(len(self.blocks))
        seen: dict[str, int] = {}
        self.originals = np.fromiter(map(seen.setdefault, filter(None, texts), count()), np.intp)
        self.neighbours = self.order.take(self.order + STEPS, mode="clip")
        self.last_headings = np.maximum.accumulate(self.order * self.is_heading[self.blocks])
        parents = self.parents[self.blocks]
        self.ancestors = np.array([parents, above := self.parents[parents], self.parents[above]])

    def overlaps(self) -> Numbers:
        """The share of each node's words that are in the declared title, and in the description."""
        present = np.zeros((2, STEMS), bool)
        present[self.declared.owners, self.declared.hashes & (STEMS - 1)] = True
        found = present.take(self.stems, 1)
        shares: Numbers = np.array([self.words.total(row) for row in found]) / (self.words.counts + 1)
        return shares

    def sum_below(self, values: Numbers) -> Numbers:
        """For each node, the sum over itself and its descendants, along the last axis."""
        running = values.cumsum(-1)
        sums: Numbers = running - (running - values).take(self.firsts, -1)
        return sums

    def sum_above(self, values: Numbers) -> Numbers:
        """For each node, the sum over itself and its ancestors."""
        sums: Numbers = (np.bincount(self.firsts, values, len(values)) - values).cumsum() + values
        return sums

    def least_above(self, rows: Floats) -> Floats:
        """For each node, the least of each column over itself and its ancestors, by doubling the reach."""
        reach, root = self.parents, self.nodes[-1]
        while True:
            rows = np.minimum(rows, rows.take(reach, 0))
            if reach.min() == root:
                return rows
            reach = reach.take(reach)
