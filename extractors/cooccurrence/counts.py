"""Sparse counts for pairs of terms, and the published ways to get them."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy.sparse import csr_array

from extractors.cooccurrence.reading import MENTION, TermReading
from extractors.cooccurrence.vocabulary import Vocabulary

EVIDENCE = 3  # Pages kept for each pair.
CHUNK = 50_000  # Mentions weighed at once, which bounds the memory.

Numbers = NDArray[np.signedinteger]
Weights = NDArray[np.floating]


class Shares(Struct, frozen=True):
    """What pages add to pairs. A pair is one number: its lower term times the terms, plus its higher."""

    pairs: Numbers
    pages: Numbers
    weights: Weights

    @classmethod
    def of(
        cls, vocabulary: Vocabulary, one: Numbers, other: Numbers, pages: Numbers, weights: Weights
    ) -> "Shares":
        """Only pairs of an instance and another term count."""
        low, high = np.minimum(one, other).astype(np.int64), np.maximum(one, other)
        pairs = low * (vocabulary.first_tag + len(vocabulary.tags)) + high
        return cls(pairs, pages, weights).take(
            (low != high) & (low < len(vocabulary.instances)) & (weights > 0)
        )

    @classmethod
    def join(cls, parts: Iterable["Shares"]) -> "Shares":
        columns = [(NOTHING.pairs, NOTHING.pages, NOTHING.weights)]
        columns += [(part.pairs, part.pages, part.weights) for part in parts]
        return cls(*map(np.concatenate, zip(*columns, strict=True)))

    def take(self, which: NDArray[np.bool] | Numbers) -> "Shares":
        return Shares(self.pairs[which], self.pages[which], self.weights[which])

    def by_page(self) -> "Shares":
        """One share for each pair and page."""
        ordered = self.take(np.lexsort((self.pages, self.pairs)))
        starts = run_starts(ordered.pairs, ordered.pages)
        return Shares(ordered.pairs[starts], ordered.pages[starts], np.add.reduceat(ordered.weights, starts))

    def best(self, limit: int) -> "Shares":
        """The weightiest pages of each pair."""
        ordered = self.take(np.lexsort((self.pages, -self.weights, self.pairs)))
        return ordered.take(ranks(ordered.pairs) < limit)


NOTHING = Shares(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0))


class Counts(Struct, frozen=True):
    table: csr_array  # Instances by terms. A pair of instances stands once, in the row of the earlier.
    evidence: Shares  # In the order of the pairs.

    def rows(self) -> Iterator[Iterator[tuple[int, float, list[int]]]]:
        """For each instance: each other term, their count and their best pages."""
        pairs, pages = self.evidence.pairs, self.evidence.pages
        width = np.int64(self.table.shape[1])
        for instance in range(self.table.shape[0]):
            row = slice(*self.table.indptr[instance : instance + 2])
            others, counts = self.table.indices[row], self.table.data[row]
            starts, ends = (pairs.searchsorted(instance * width + others + n).tolist() for n in (0, 1))
            best = [pages[start:end].tolist() for start, end in zip(starts, ends, strict=True)]
            yield zip(others.tolist(), counts.tolist(), best, strict=True)


def tally(
    vocabulary: Vocabulary,
    shares: Callable[[], Iterable[Shares]],
    prune: Callable[[csr_array], csr_array] = lambda table: table,
) -> Counts:
    """Goes through the shares twice, so that evidence is held only for the pairs that are kept."""
    shape = len(vocabulary.instances), len(vocabulary.terms)
    table = csr_array(shape)
    for chunk in shares():
        table = table + csr_array((chunk.weights, np.divmod(chunk.pairs, shape[1])), shape)
    table = prune(table)
    table.sort_indices()
    rows, columns = table.tocoo().coords
    kept = np.append(rows.astype(np.int64) * shape[1] + columns, np.iinfo(np.int64).max)
    best: list[Shares] = []
    for chunk in shares():
        shown = (kept[kept.searchsorted(chunk.pairs)] == chunk.pairs) & (chunk.pages >= 0)
        best.append(chunk.take(shown).best(EVIDENCE))
        if sum(len(part.pairs) for part in best) > 2 * EVIDENCE * len(kept):
            best = [Shares.join(best).best(EVIDENCE)]
    return Counts(table, Shares.join(best).best(EVIDENCE))


def count_occurrences(
    vocabulary: Vocabulary, readings: Sequence[TermReading], found: Sequence[tuple[int, int]]
) -> Counts:
    """PM and DM: each time a text is found for a term, every other term's occurrences in it count."""
    terms, pages = np.array(found, np.int64).reshape(-1, 2).T

    def shares() -> Iterator[Shares]:
        for chunk, mentions, page in chunks(readings, np.arange(len(readings))):
            occurrences = page_table(vocabulary, len(readings), page, mentions["term"], np.ones(len(page)))
            here = (chunk[0] <= pages) & (pages <= chunk[-1])
            yield spread(vocabulary, occurrences, terms[here], pages[here], np.ones(here.sum())).by_page()

    return tally(vocabulary, shares)


def count_hits(vocabulary: Vocabulary, totals: Sequence[tuple[int, int, int, int]]) -> Counts:
    """PCM, from rows of two terms, a page that shows them or else -1, and a number of hits."""
    one, other, pages, hits = np.array(totals, np.int64).reshape(-1, 4).T
    return tally(vocabulary, lambda: [Shares.of(vocabulary, one, other, pages, hits * 1.0).by_page()])


def chunks(
    readings: Sequence[TermReading], groups: Numbers
) -> Iterator[tuple[Numbers, NDArray[np.void], Numbers]]:
    """Some whole groups of pages at a time: their numbers, their mentions, and each mention's page."""
    order = groups.argsort(kind="stable")
    sizes = np.array([len(reading.mentions) // MENTION.itemsize for reading in readings], np.int64)
    before = np.cumsum(sizes[order]) - sizes[order]
    starts = run_starts(groups[order])
    cuts = starts[run_starts(before[starts] // CHUNK)]
    for pages in np.split(order, cuts)[1:]:
        mentions = np.frombuffer(b"".join(readings[page].mentions for page in pages), MENTION)
        yield pages, mentions, pages.repeat(sizes[pages])


def page_table(
    vocabulary: Vocabulary, count: int, pages: Numbers, terms: Numbers, values: Weights
) -> csr_array:
    """Pages by terms, with the values summed."""
    return csr_array((values, (pages, terms)), (count, vocabulary.first_tag + len(vocabulary.tags)))


def spread(
    vocabulary: Vocabulary, table: csr_array, terms: Numbers, pages: Numbers, factors: Weights
) -> Shares:
    """Pairs each term with all that the table holds for its page."""
    held = table[pages].tocoo()
    source, other = held.coords
    return Shares.of(vocabulary, terms[source], other, pages[source], factors[source] * held.data)


def run_starts(*columns: Numbers) -> Numbers:
    """Where any of the sorted columns changes."""
    return np.flatnonzero(np.any([np.diff(column, prepend=-1) != 0 for column in columns], axis=0))


def ranks(column: Numbers) -> Numbers:
    """Each value's place, from 0, among its equals in a sorted column."""
    return np.arange(len(column)) - column.searchsorted(column)


def top(table: csr_array, limit: int) -> csr_array:
    """The greatest entries of each row. Ties go to the earlier column."""
    entries = table.tocoo()
    rows, columns = entries.coords
    order = np.lexsort((columns, -entries.data, rows))
    kept = order[ranks(rows[order]) < limit]
    return csr_array((entries.data[kept], (rows[kept], columns[kept])), table.shape)
