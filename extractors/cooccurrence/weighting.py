"""Entrawl's own counts, which weigh where two terms stand. One setting serves every domain."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack, triu

from extractors.cooccurrence.counts import (
    Counts,
    Numbers,
    Shares,
    Weights,
    chunks,
    page_table,
    run_starts,
    spread,
    tally,
    top,
)
from extractors.cooccurrence.duplicates import group_copies
from extractors.cooccurrence.reading import TermReading
from extractors.cooccurrence.vocabulary import Vocabulary

NEAR = 200  # Characters, about a sentence and a half. Mentions this far apart weigh a quarter.
LINE = 100  # Characters that a line break is worth.
ROW = 100  # Characters. A longer line is prose, and no row of a table.
OTHER_ROW = 0.1  # The weight of a category in another instance's row.
ALONE = 0.25  # The least share of its line that a heading's category, or a list's instance, fills.
LEAD = 300  # Characters. A page says what it is about at its start; a mention this far in weighs a quarter.
ABOUT = 2  # The lead applies once to each instance on a page, and this much more to the one in its title.
NAME_IN_NAME = 0.1  # The weight of "Guinea" in "New Guinea", which is mostly something else.
WORD_IN_NAME = 0.3  # The weight of a category or a tag in a name: "European Union" still says a little.
REACH = 6  # The instances on each side that a mention is paired with, which keeps long lists linear.
RELATIONS = 30  # The fewest pairs with other instances that each keeps, strongest first.


def weigh(vocabulary: Vocabulary, readings: Sequence[TermReading], neighbours: int) -> Counts:
    copies = group_copies([reading.sketch for reading in readings])

    def shares() -> Iterator[Shares]:
        for _, mentions, page in chunks(readings, copies):
            inside = np.where(mentions["term"] < len(vocabulary.instances), NAME_IN_NAME, WORD_IN_NAME)
            sure = np.where(mentions["whole"], 1, inside)
            parts = [
                *_nearness(vocabulary, mentions, page, sure),
                _sections(vocabulary, mentions, page, sure),
                *_topics(vocabulary, mentions, page, sure, len(readings)),
            ]
            yield _once_per_copy(Shares.join(parts).by_page(), copies)

    return tally(vocabulary, shares, lambda table: _strongest(table, max(RELATIONS, neighbours)))


def _nearness(
    vocabulary: Vocabulary, mentions: NDArray[np.void], page: Numbers, sure: Weights
) -> Iterator[Shares]:
    """Pairs each mention with the instances before it, and each category or tag with those after it."""
    term, start, end, line = (mentions[field] for field in ("term", "start", "end", "line"))
    is_instance = term < len(vocabulary.instances)
    (instances,) = is_instance.nonzero()
    earlier: Numbers = np.cumsum(is_instance) - is_instance
    beyond = _beyond_rows(vocabulary, mentions, page)
    for step in range(-REACH, REACH):
        place = earlier + step
        (one,) = ((place >= 0) & (place < len(instances)) & (~is_instance | (step < 0))).nonzero()
        other = instances[place[one]]
        gap = np.maximum(start[one] - end[other], start[other] - end[one])
        gap += LINE * np.abs(line[one] - line[other])
        weights = sure[one] * sure[other] * _fade(gap, NEAR) * (page[one] == page[other])
        weights *= np.where(line[one] == line[other], 1, beyond[one])
        yield Shares.of(vocabulary, term[one], term[other], page[one], weights)


def _rows(mentions: NDArray[np.void], page: Numbers) -> Numbers:
    """A number for each mention's line, across pages."""
    return np.cumsum((np.diff(page, prepend=-1) != 0) | (np.diff(mentions["line"], prepend=-1) != 0))


def _sections(vocabulary: Vocabulary, mentions: NDArray[np.void], page: Numbers, sure: Weights) -> Shares:
    """Pairs each instance in a list with the category that heads it."""
    term, row = mentions["term"], _rows(mentions, page)
    is_instance = term < len(vocabulary.instances)
    alone = (np.bincount(row, term < vocabulary.first_tag)[row] == 1) & (
        mentions["end"] - mentions["start"] >= ALONE * mentions["width"]
    )
    heads = alone & ~is_instance & (term < vocabulary.first_tag) & (mentions["start"] >= 0)
    last = np.maximum.accumulate(np.where(heads, np.arange(len(term)), 0))
    under = alone & is_instance & heads[last] & (page[last] == page)
    return Shares.of(vocabulary, term, term[last], page, sure * under)


def _beyond_rows(vocabulary: Vocabulary, mentions: NDArray[np.void], page: Numbers) -> Weights:
    """A category or a tag in a short line with an instance is that one's, and says little of any other."""
    is_instance, row = mentions["term"] < len(vocabulary.instances), _rows(mentions, page)
    taken = ~is_instance & (np.bincount(row, is_instance)[row] > 0) & (mentions["width"] <= ROW)
    return np.where(taken, OTHER_ROW, 1)


def _topics(
    vocabulary: Vocabulary, mentions: NDArray[np.void], page: Numbers, sure: Weights, pages: int
) -> Iterator[Shares]:
    """Pairs the instances on a page with what stands in its lead."""
    term = mentions["term"]
    is_instance = term < len(vocabulary.instances)
    lead = sure * _fade(mentions["start"], LEAD)
    for factor, presence, prominence in (
        (1, sure, lead * ~is_instance * _beyond_rows(vocabulary, mentions, page)),
        (ABOUT, mentions["about"].astype(float) ** 2, lead),
    ):
        present = page_table(vocabulary, pages, page, term, presence * is_instance).tocoo()
        present.eliminate_zeros()
        prominent = page_table(vocabulary, pages, page, term, prominence)
        prominent.eliminate_zeros()
        where, instances = present.coords
        yield spread(vocabulary, prominent, instances, where, factor * np.minimum(present.data, 1))


def _fade(distance: Numbers, scale: int) -> Weights:
    return 1 / (1 + np.maximum(distance, 0) / scale) ** 2


def _once_per_copy(shares: Shares, copies: Numbers) -> Shares:
    """Of near-duplicates, a pair counts its best one. Pages from one template still give their own pairs."""
    ordered = shares.take(np.lexsort((-shares.weights, copies[shares.pages], shares.pairs)))
    return ordered.take(run_starts(ordered.pairs, copies[ordered.pages]))


def _strongest(table: csr_array, limit: int) -> csr_array:
    instances = table.shape[0]
    among = table[:, :instances]
    kept = top(among + among.T, limit)
    return hstack([triu(kept.maximum(kept.T)), table[:, instances:]], format="csr")
