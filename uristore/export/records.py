"""The collection as flat records, read a batch at a time."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from sqlalchemy import Connection, select

from extractors.batches import batched
from extractors.packing import unpack
from extractors.uris import display
from uristore import entities, listing
from uristore.ballots import ArchivedCopy, read_ballots
from uristore.entities import Entity
from uristore.keys import KEYS_IN_QUERY
from uristore.ranking import Reason, curators, is_hidden, rank
from uristore.schema.pages import documents

STREAMED = 100  # Rows with bodies that are held at once.

Batches = Iterable[Sequence[Entity]]


class UriRecord(Struct, gc=False):
    entity: str
    label: str
    type: str | None
    rank: int | None  # None for a hidden URI.
    uri: str
    url: str
    score: int
    votes: dict[str, int]
    years: list[int]
    captures: tuple[ArchivedCopy, ...]
    tags: list[str]
    title: str | None
    snippet: str | None
    alive: bool | None
    hidden: bool
    curators: tuple[Reason, ...]


class EntityRecord(Struct, gc=False):
    entity: str
    label: str
    qid: str | None
    type: str | None
    aliases: list[str]
    description: str | None
    subjects: tuple[str, ...]


class DocumentRecord(Struct, gc=False):
    uri: str
    url: str
    title: str
    date: str | None
    file: str | None
    offset: int | None
    text: str


def chosen(connection: Connection, names: Sequence[str] | None, kind: str | None) -> Batches:
    """The named entities, or all. A name that is unknown is an error before anything is written."""
    kind = entities.check_type(kind)
    if names is None:
        return listing.batches(connection, kind)
    found = dict.fromkeys(entities.require(connection, name) for name in names)
    kept = [entity for entity in found if not kind or entity.type == kind]
    return batched(kept, entities.BATCH)


def uri_records(connection: Connection, batches: Batches) -> Iterator[UriRecord]:
    for batch in batches:
        for entity, ballots in zip(batch, read_ballots(connection, batch), strict=True):
            curated = {ballot.key: curators(ballot) for ballot in ballots if ballot.curations}
            for place, uri in enumerate(rank(ballots), 1):
                yield UriRecord(
                    entity.key,
                    entity.label,
                    entity.type,
                    None if uri.hidden else place,
                    uri.uri,
                    uri.url,
                    uri.score,
                    uri.votes,
                    uri.years,
                    uri.captures,
                    uri.tags,
                    uri.title,
                    uri.snippet,
                    uri.alive,
                    uri.hidden,
                    curated.get(uri.key, ()),
                )


def entity_records(connection: Connection, batches: Batches) -> Iterator[EntityRecord]:
    for batch in batches:
        for one, aliases in zip(batch, entities.aliases_of(connection, batch), strict=True):
            yield EntityRecord(one.key, one.label, one.qid, one.type, aliases, one.description, one.subjects)


def uri_keys(connection: Connection, batches: Batches) -> Iterator[list[str]]:
    """The entities' URIs, but for the hidden ones, in lists short enough for a query."""
    for batch in batches:
        boxes = read_ballots(connection, batch)
        keys = sorted({ballot.key for ballots in boxes for ballot in ballots if not is_hidden(ballot)})
        yield from batched(keys, KEYS_IN_QUERY)


def document_records(connection: Connection, batches: Batches | None) -> Iterator[DocumentRecord]:
    """The documents at the entities' URIs, or all."""
    columns = documents.c["uri", "url", "title", "date", "file", "offset", "packed_text"]
    query = select(*columns).order_by(documents.c.id).execution_options(yield_per=STREAMED)
    queries = iter([query])
    if batches is not None:
        found = (
            select(documents.c.id).where(documents.c.uri.in_(keys)) for keys in uri_keys(connection, batches)
        )
        ids = sorted({number for query in found for number in connection.scalars(query)})
        queries = (query.where(documents.c.id.in_(piece)) for piece in batched(ids, KEYS_IN_QUERY))
    for part in queries:
        for uri, url, title, date, file, offset, packed in connection.execute(part):
            yield DocumentRecord(display(uri, [url]), url, title, date, file, offset, unpack(packed).decode())
