"""The size and coverage of the collection, by entity type and source."""

from collections import Counter
from collections.abc import Callable, Iterable

from msgspec import Struct
from sqlalchemy import Connection

from uristore import summaries
from uristore.entities import TYPES
from uristore.store import Store
from uristore.tally import ALL, UNTYPED, Sources, Tally, independent, tallies

TYPE_ORDER = (ALL, *TYPES, UNTYPED)
RECOUNTED = 200_000  # Rows. Up to here counting again takes about a second.


class Coverage(Struct, frozen=True):
    """What one source, or `all`, gives the entities of one type, or `all`."""

    type: str
    source: str
    entities: int  # Of this type, with or without URIs.
    uris: int  # A URI counts once for each entity that has it.
    uris_per_entity: float
    with_uri: float  # The share of entities to which this source gives a URI.
    with_shared_uri: float  # The share to which it gives one that an independent source gives too.


class Overlap(Struct, frozen=True):
    type: str
    source: str
    other: str
    uris: int  # That both name.
    share: float  # Of the URIs of `source`.


class Statistics(summaries.Summary):
    entities: int
    uris: int
    coverage: list[Coverage]


class Totals:
    """Sums of tallies, small however many were added."""

    def __init__(self) -> None:
        self.uris: Counter[tuple[str, Sources]] = Counter()
        self.entities: Counter[tuple[str, frozenset[Sources]]] = Counter()

    def add(self, batch: Iterable[Tally]) -> None:
        for tally in batch:
            kind = tally.type
            self.entities[kind, frozenset(tally.uris)] += 1
            for sources, count in tally.uris.items():
                self.uris[kind, sources] += count

    def coverage(self, named: Callable[[Sources], Sources]) -> list[Coverage]:
        """`named` gives the sources under which to count a URI."""
        sizes: Counter[str] = Counter()
        uris, holders, sharers = (Counter[tuple[str, str]]() for _ in range(3))
        for (kind, sources), count in self.uris.items():
            uris.update(dict.fromkeys(_cells(kind, [named(sources)]), count))
        for (kind, groups), count in self.entities.items():
            sizes.update({ALL: count, kind: count})
            shared = [named(sources) for sources in groups if len(independent(sources)) > 1]
            holders.update(dict.fromkeys(_cells(kind, map(named, groups)), count))
            sharers.update(dict.fromkeys(_cells(kind, shared), count))
        cells = sorted({*uris, *((kind, ALL) for kind in sizes)}, key=lambda cell: _in_order(*cell))
        return [
            Coverage(*cell, size, uris[cell], uris[cell] / size, holders[cell] / size, sharers[cell] / size)
            for cell in cells
            if (size := sizes[cell[0]])
        ]

    def overlap(self) -> list[Overlap]:
        both: Counter[tuple[str, str, str]] = Counter()
        for (kind, sources), count in self.uris.items():
            names = independent(sources)
            both.update({(t, one, other): count for t in (ALL, kind) for one in names for other in names})
        return [
            Overlap(kind, one, other, count, count / both[kind, one, one])
            for (kind, one, other), count in sorted(both.items(), key=lambda item: _in_order(*item[0]))
            if one != other
        ]


def statistics(store: Store) -> Statistics:
    """Exact if that is quick. A large collection gives its kept figures, which say if they are stale."""
    kept = latest(store)
    with store.read() as connection:
        due = kept is None or (kept.stale and summaries.has_fewer(connection, RECOUNTED))
    return kept if kept and not due else refresh(store)


def latest(store: Store) -> Statistics | None:
    """Quick at any size. None for a large collection that has never been counted."""
    return summaries.recall(store, Statistics, _count)


def refresh(store: Store) -> Statistics:
    return summaries.refresh(store, _count)


def _in_order(kind: str, *sources: str) -> tuple[int, bool, tuple[str, ...]]:
    return TYPE_ORDER.index(kind), sources != (ALL,), sources


def _count(connection: Connection) -> Statistics:
    totals = Totals()
    for batch in tallies(connection):
        totals.add(batch)
    return Statistics(totals.entities.total(), totals.uris.total(), totals.coverage(frozenset))


def _cells(kind: str, groups: Iterable[Sources]) -> set[tuple[str, str]]:
    return {(t, source) for sources in groups for source in (ALL, *sources) for t in (ALL, kind)}
