"""One pass over the collection that counts which sources name which URIs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from msgspec import Struct
from sqlalchemy import Connection, func, select

from uristore.ballots import read_ballots
from uristore.entities import Entity
from uristore.keys import KEYS
from uristore.listing import batches
from uristore.ranking import best_votes, is_hidden
from uristore.schema.collection import votes
from uristore.schema.curation import curations

ALL = "all"
UNTYPED = "untyped"
# Wikidata's addresses were largely copied from Wikipedia, so their agreement proves little.
INDEPENDENT = {"wikipedia": "wiki", "wikidata": "wiki"}

Sources = frozenset[str]


class Tally(Struct, gc=False):
    """How many of an entity's URIs each set of sources names."""

    entity: Entity
    uris: dict[Sources, int]

    @property
    def type(self) -> str:
        return self.entity.type or UNTYPED

    @property
    def is_shared(self) -> bool:
        """Whether independent sources agree on any URI."""
        return any(len(sources) > 1 and len(independent(sources)) > 1 for sources in self.uris)


# One row for each subject, as fetching one for each vote would take several times as long.
_JOINED = (
    select(votes.c.subject, *(func.aggregate_strings(column, " ") for column in votes.c["uri", "source"]))
    .where(votes.c.subject.in_(KEYS))
    .group_by(votes.c.subject)
)
_CURATED = select(curations.c.subject).distinct()


def independent(sources: Iterable[str]) -> Sources:
    return frozenset(INDEPENDENT.get(source, source) for source in sources)


def tallies(connection: Connection) -> Iterator[list[Tally]]:
    """Every entity, in batches. Hidden URIs do not count."""
    curated = set(connection.scalars(_CURATED))
    for entities in batches(connection):
        asked = {"keys": [subject for entity in entities for subject in entity.subjects]}
        joined = {
            subject: (uris, sources) for subject, uris, sources in connection.execute(_JOINED, asked).all()
        }
        yield [
            Tally(entity, _count([joined[subject] for subject in entity.subjects if subject in joined]))
            if curated.isdisjoint(entity.subjects)
            else _tally_curated(connection, entity)
            for entity in entities
        ]


def _count(joined: Sequence[tuple[str, str]]) -> dict[Sources, int]:
    uris: list[str] = []
    sources: list[str] = []
    for more_uris, more_sources in joined:
        uris += more_uris.split(" ")
        sources += more_sources.split(" ")
    last = dict(zip(uris, sources, strict=True))
    shared: dict[str, set[str]] = {}
    if len(last) < len(uris):
        for uri, source in zip(uris, sources, strict=True):
            if last[uri] != source:
                shared.setdefault(uri, {last[uri]}).add(source)
        for uri in shared:
            del last[uri]
    alone = list(last.values())
    counts = {_alone(source): alone.count(source) for source in set(alone)}
    for named_by in map(frozenset, shared.values()):
        counts[named_by] = counts.get(named_by, 0) + 1
    return counts


@cache
def _alone(source: str) -> Sources:
    return frozenset([source])


def _tally_curated(connection: Connection, entity: Entity) -> Tally:
    [ballots] = read_ballots(connection, [entity])
    return Tally(entity, Counter(frozenset(best_votes(one)) for one in ballots if not is_hidden(one)))
