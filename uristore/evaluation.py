"""The evaluation of Wildemann & Holzmann 2019, on the user's own collection."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest
from math import log2
from zlib import crc32

from msgspec import Struct
from sqlalchemy import Connection, exists, func, select

from extractors.batches import batched
from extractors.uris import unify
from uristore import summaries
from uristore.ballots import Ballot, read_ballots
from uristore.entities import BATCH, Entity, of_subjects
from uristore.ranking import best_votes, evidence, is_hidden
from uristore.schema.collection import links, subjects, votes
from uristore.statistics import Coverage, Overlap, Totals
from uristore.store import Store
from uristore.tally import ALL, INDEPENDENT, independent, tallies

BOOKMARKS = "bookmarks"
FIRST_PAGE = 10  # The results of an engine that are compared.

Votes = dict[str, int]


class Quality(Struct, frozen=True):
    """Where a source's URIs stand in the merged ranking of the others. Means are over entities."""

    type: str
    source: str
    mrr: float  # A URI that the others lack scores 0.
    ndcg: float | None  # Over the URIs that the others have too; the ideal is every one at rank 1.


class BookmarkOverlap(Struct, frozen=True):
    """Whether the bookmarks with more users are those that other sources know."""

    vote: int
    uris: int
    shares: dict[str, float]  # Of these URIs, that each other source names.


class Evaluation(summaries.Summary):
    coverage: list[Coverage]
    overlap: list[Overlap]
    bookmark_overlap: list[BookmarkOverlap]
    quality: list[Quality]


class Agreement(Struct, frozen=True):
    """One entity's URIs against an engine's first results."""

    position: int | None  # Of our top URI among them.
    results: int
    held: int  # How many of them we have.


class Comparison(Struct, frozen=True):
    engine: str
    entities: int
    top_found: float | None  # The share of entities whose top URI is among the engine's results.
    mean_position: float | None
    recall: float | None  # The share of the engine's results that we hold.


class Placings:
    """Sums over the entities with a shared URI or a bookmark. All others score 0 and need no ranking."""

    def __init__(self) -> None:
        self.reciprocal: defaultdict[tuple[str, str], float] = defaultdict(float)
        self.gain: defaultdict[tuple[str, str], float] = defaultdict(float)
        self.entities: Counter[tuple[str, str]] = Counter()
        self.bookmarks: Counter[tuple[int, str]] = Counter()

    def add(self, kind: str, ballots: Iterable[Ballot]) -> None:
        uris = [_independent_votes(ballot) for ballot in _by_evidence(ballots)]
        shared = [named for named in uris if len(named) > 1]
        for source in {source for named in shared for source in named}:
            ranks = [rank for rank, at in enumerate(_merged_without(source, uris), 1) if source in uris[at]]
            reciprocal = sum(1 / rank for rank in ranks) / sum(source in named for named in uris)
            gain = sum(1 / log2(1 + rank) for rank in ranks) / len(ranks)
            for cell in (ALL, source), (kind, source):
                self.reciprocal[cell] += reciprocal
                self.gain[cell] += gain
                self.entities[cell] += 1
        self.bookmarks.update((v[BOOKMARKS], source) for v in uris if BOOKMARKS in v for source in v)

    def quality(self, coverage: Iterable[Coverage]) -> Iterator[Quality]:
        for row in coverage:
            if row.source != ALL:
                cell = row.type, row.source
                mrr = self.reciprocal[cell] / round(row.with_uri * row.entities)
                yield Quality(*cell, mrr, _share(self.gain[cell], self.entities[cell]))

    def bookmark_overlap(self) -> Iterator[BookmarkOverlap]:
        others = sorted({source for _, source in self.bookmarks} - {BOOKMARKS})
        for vote in sorted({vote for vote, _ in self.bookmarks}, reverse=True):
            uris = self.bookmarks[vote, BOOKMARKS]
            yield BookmarkOverlap(vote, uris, {one: self.bookmarks[vote, one] / uris for one in others})


def evaluate(store: Store) -> Evaluation:
    """Go through the whole collection now, and keep the result."""
    return summaries.refresh(store, _evaluate)


def latest(store: Store) -> Evaluation | None:
    """Quick at any size. None for a large collection that has never been evaluated."""
    return summaries.recall(store, Evaluation, _evaluate)


def sample(connection: Connection, engine: str, size: int) -> list[Entity]:
    """Entities with a URI from another source, drawn alike each time so that kept replies serve again."""
    voted = exists().where(votes.c.subject == subjects.c.key, votes.c.source != engine)
    owners = select(func.coalesce(links.c.entity, subjects.c.key)).distinct().where(voted)
    keys = connection.scalars(
        owners.outerjoin_from(subjects, links, links.c.subject == subjects.c.key),
        execution_options={"yield_per": BATCH},
    )
    drawn = nsmallest(size, keys, key=lambda key: crc32(key.encode()))
    return [entity for batch in batched(drawn, BATCH) for entity in of_subjects(connection, batch).values()]


def agreement(connection: Connection, entity: Entity, engine: str, urls: Iterable[str]) -> Agreement:
    """The engine's own votes are left out, or it would be compared with itself."""
    results = list(dict.fromkeys(uri.key for url in urls if (uri := unify(url))))[:FIRST_PAGE]
    ballots = _by_evidence(read_ballots(connection, [entity])[0])
    ours = [ballots[at].key for at in _merged_without(engine, [best_votes(ballot) for ballot in ballots])]
    position = results.index(ours[0]) + 1 if ours and ours[0] in results else None
    return Agreement(position, len(results), len(set(ours).intersection(results)))


def compare(engine: str, agreements: Sequence[Agreement]) -> Comparison:
    positions = [one.position for one in agreements if one.position]
    return Comparison(
        engine,
        len(agreements),
        _share(len(positions), len(agreements)),
        _share(sum(positions), len(positions)),
        _share(sum(one.held for one in agreements), sum(one.results for one in agreements)),
    )


def _evaluate(connection: Connection) -> Evaluation:
    totals, placings = Totals(), Placings()
    for batch in tallies(connection):
        totals.add(batch)
        telling = [tally for tally in batch if tally.is_shared or frozenset([BOOKMARKS]) in tally.uris]
        boxes = read_ballots(connection, [tally.entity for tally in telling])
        for tally, ballots in zip(telling, boxes, strict=True):
            placings.add(tally.type, ballots)
    coverage = totals.coverage(independent)
    return Evaluation(
        coverage, totals.overlap(), list(placings.bookmark_overlap()), list(placings.quality(coverage))
    )


def _by_evidence(ballots: Iterable[Ballot]) -> list[Ballot]:
    return sorted((ballot for ballot in ballots if not is_hidden(ballot)), key=evidence)


def _independent_votes(ballot: Ballot) -> Votes:
    # The best come first, so in reverse they overwrite the others.
    return {INDEPENDENT.get(source, source): vote for source, vote in reversed(best_votes(ballot).items())}


def _merged_without(source: str, uris: Sequence[Votes]) -> list[int]:
    """The places in `uris` of those that other sources name, best first. Ties keep their order."""
    scores = [sum(named.values()) - named.get(source, 0) for named in uris]
    return sorted((at for at, score in enumerate(scores) if score), key=scores.__getitem__, reverse=True)


def _share(part: float, whole: int) -> float | None:
    return part / whole if whole else None
