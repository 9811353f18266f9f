"""Bookmarks, anchors and the pages that Wikipedia cites: the evidence that votes are derived from."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import islice
from typing import Self

import numpy as np
from msgspec import Struct
from sqlalchemy import Connection, func, select

from extractors.batches import batched
from uristore.keys import KEYS, KEYS_IN_QUERY
from uristore.rows import Changes, Columns, Row, greater, save
from uristore.schema.collection import names, votes
from uristore.schema.imports import anchors, bookmarks, cited_pages, linking_pages, touched_keys
from uristore.subjects import Name
from uristore.summaries import outdate
from uristore.votes import Vote

HASH = np.dtype("<i8")
PAGES_AT_ONCE = 10_000_000  # 80 MB of hashes.

_BOOKMARKS = select(bookmarks).where(bookmarks.c.tag.in_(KEYS)).order_by(bookmarks.c.uri)
_GROUP = anchors.c.uri, anchors.c.url, anchors.c.site, anchors.c.year, linking_pages.c.cited
_ANCHORS = (
    select(*_GROUP, func.count(anchors.c.page.distinct()))
    .join_from(anchors, linking_pages, anchors.c.page == linking_pages.c.page)
    .where(anchors.c.name.in_(KEYS))
    .group_by(*_GROUP)
    .order_by(anchors.c.uri)
)
_TEXT = select(anchors.c.name).where(anchors.c.name.in_(KEYS)).distinct().subquery().c.name
_BEARERS = select(_TEXT, names).where(names.c.key.between(_TEXT, _TEXT + " )"))


class Bookmarking(Row):
    """A bookmark, under one of its tags that may name an entity."""

    table = bookmarks
    tag: str
    uri: str
    user: int
    time: int  # Seconds since 1970, or 0.
    url: str
    tags: str  # All of them, separated by spaces.

    @classmethod
    def merge(cls, old: Columns, new: Columns) -> Changes:
        return {name: greater(old[name], new[name]) for name in ("url", "tags")}


class Anchor(Row):
    """A link from `page` on `site`, whose text may name an entity."""

    table = anchors
    name: str
    uri: str
    page: int
    year: int
    site: int
    url: str

    @classmethod
    def merge(cls, old: Columns, new: Columns) -> Changes:
        return {"url": greater(old.url, new.url)}


class SiteLinks(Struct, gc=False):
    """How many of a site's pages linked to a URI in one year."""

    uri: str
    url: str
    site: int
    year: int
    cited: bool  # Whether Wikipedia cites those pages.
    pages: int


class LinkingPage(Row):
    table = linking_pages
    page: int
    cited: bool = False

    @classmethod
    def merge(cls, old: Columns, new: Columns) -> Changes:
        return {"cited": greater(old.cited, new.cited)}


class CitedPages(Row):
    table = cited_pages
    digest: int
    pages: bytes

    @classmethod
    def of(cls, keys: Iterable[str]) -> Self:
        pages = np.sort(np.frombuffer(b"".join([_digest(key.encode()) for key in keys]), HASH)).tobytes()
        return cls(short_hash(pages), pages)

    @classmethod
    def merge(cls, old: Columns, new: Columns) -> Changes:
        return {}


def short_hash(data: str | bytes) -> int:
    return int.from_bytes(_digest(data.encode() if isinstance(data, str) else data), "little", signed=True)


def newly_cited(connection: Connection) -> Iterator[LinkingPage]:
    """The linking pages that Wikipedia cites, and that are not marked so yet."""
    query = select(linking_pages.c.page).where(~linking_pages.c.cited).order_by(linking_pages.c.page)
    uncited = connection.scalars(query.execution_options(yield_per=10_000))
    while len(pages := np.fromiter(islice(uncited, PAGES_AT_ONCE), HASH)):
        found = np.zeros(len(pages), bool)
        for packed in connection.scalars(select(cited_pages.c.pages).execution_options(yield_per=100)):
            cited = np.frombuffer(packed, HASH)
            places = pages.searchsorted(cited) % len(pages)
            found[places[pages[places] == cited]] = True
        yield from (LinkingPage(int(page), True) for page in pages[found])


def bookmarks_tagged(connection: Connection, tags: Collection[str]) -> Iterator[Bookmarking]:
    """In the order of their URIs."""
    return (Bookmarking(*row) for row in connection.execute(_BOOKMARKS, {"keys": list(tags)}))


def links_naming(connection: Connection, texts: Collection[str]) -> Iterator[SiteLinks]:
    """In the order of their URIs."""
    return (SiteLinks(*row) for row in connection.execute(_ANCHORS, {"keys": list(texts)}))


def anchor_bearers(connection: Connection, texts: Sequence[str]) -> list[tuple[str, Name]]:
    """For those of the texts that some link has, the names that are the text or add a term to it."""
    return [
        (text, Name(*name))
        for batch in batched(texts, KEYS_IN_QUERY)
        for text, *name in connection.execute(_BEARERS, {"keys": batch})
    ]


def keys(connection: Connection, kind: str) -> Iterator[str]:
    """The anchor texts for `warc`, and else the tags, that there is evidence for."""
    column = anchors.c.name if kind == "warc" else bookmarks.c.tag
    return iter(connection.scalars(select(column).distinct().execution_options(yield_per=10_000)))


def touch(connection: Connection, job: int, hashes: bytes) -> None:
    if hashes:
        distinct = np.unique(np.frombuffer(hashes, np.uint32)).tobytes()
        connection.execute(touched_keys.insert().values(job=job, hashes=distinct))


def touched(connection: Connection, job: int) -> bytes:
    return b"".join(connection.scalars(select(touched_keys.c.hashes).where(touched_keys.c.job == job)))


def forget_touched(connection: Connection, job: int) -> None:
    connection.execute(touched_keys.delete().where(touched_keys.c.job == job))


def replace_votes(
    connection: Connection, subjects: Collection[str], sources: Collection[str], derived: Sequence[Vote]
) -> None:
    """A derived vote is relative to all the evidence, so more evidence can also lower or displace it."""
    outdate(connection)
    connection.execute(votes.delete().where(votes.c.subject.in_(subjects), votes.c.source.in_(sources)))
    save(connection, derived)


def _digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=HASH.itemsize).digest()
