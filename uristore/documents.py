"""The text of every page that was crawled or imported."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import Self

from sqlalchemy import ColumnElement, Connection, select

from extractors.batches import batched
from extractors.packing import pack, unpack
from extractors.uris import Uri
from uristore.keys import KEYS_IN_QUERY
from uristore.rows import Changes, Columns, Row
from uristore.schema.pages import documents
from uristore.store import lock


class StoredDocument(Row):
    table = documents
    digest: str
    uri: str
    url: str
    title: str
    date: str | None  # ISO 8601, as precise as is known.
    file: str | None  # With `offset`, where an imported capture came from.
    offset: int | None
    packed_text: bytes
    packed_html: bytes | None = None  # As UTF-8, and only for pages that may hold lyrics.

    @classmethod
    def of(
        cls,
        uri: Uri,
        title: str,
        text: str,
        date: str | None,
        file: str | None = None,
        offset: int | None = None,
    ) -> Self:
        """Every capture in a file is a document of its own; a live page is a new one only if it changed."""
        content = text.encode()
        identity = "\n".join((uri.key, date if file and date else "", title, "")).encode()
        digest = blake2b(identity + content, digest_size=16).hexdigest()
        return cls(digest, uri.key, uri.url, title, date, file, offset, pack(content))

    @property
    def text(self) -> str:
        return unpack(self.packed_text).decode()

    @classmethod
    def identity(cls) -> list[str]:
        return ["digest"]

    @classmethod
    def merge(cls, old: Columns, new: Columns) -> Changes:
        return {}

    @classmethod
    def save(cls, connection: Connection, rows: Sequence[Self]) -> None:
        # With one writer at a time ids rise in commit order, and the search index need only know the last.
        lock(connection, "documents")
        super().save(connection, rows)


def by_id(connection: Connection, ids: Iterable[int]) -> dict[int, StoredDocument]:
    found: dict[int, StoredDocument] = {}
    for batch in batched(ids, KEYS_IN_QUERY):
        found |= _select(connection, documents.c.id.in_(batch))
    return found


def by_digest(connection: Connection, digests: Iterable[str]) -> dict[str, StoredDocument]:
    found = _select(connection, documents.c.digest.in_(list(digests)))
    return {document.digest: document for document in found.values()}


def versions(connection: Connection, uri: str) -> dict[int, str | None]:
    """The date of each document of a URI, by id, oldest first. An edited page often keeps its date."""
    query = select(documents.c.id, documents.c.date).where(documents.c.uri == uri)
    return dict(connection.execute(query.order_by(documents.c.date.nulls_first(), documents.c.id)).all())


def latest(connection: Connection, uri: str) -> StoredDocument | None:
    return next(iter(by_id(connection, list(versions(connection, uri))[-1:]).values()), None)


def any_imported(connection: Connection) -> bool:
    return connection.scalar(select(documents.c.id).where(documents.c.file.is_not(None)).limit(1)) is not None


def after(connection: Connection, last_id: int, limit: int) -> dict[int, StoredDocument]:
    return _select(connection, documents.c.id > last_id, limit)


def _select(
    connection: Connection, condition: ColumnElement[bool], limit: int | None = None
) -> dict[int, StoredDocument]:
    query = select(documents).where(condition).order_by(documents.c.id).limit(limit)
    return {number: StoredDocument(*fields) for number, *fields in connection.execute(query)}
