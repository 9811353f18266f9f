"""Figures that take a pass over the whole collection, kept until the collection changes."""

import time
from collections.abc import Callable, Sequence
from typing import Self, TypeVar

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, func, literal, select

from uristore.rows import Row, save
from uristore.schema.base import facts
from uristore.schema.collection import subjects, votes
from uristore.store import Store

SMALL = 20_000  # Rows. Up to here a pass is quick enough for a web page.
UNCHANGED = "unchanged since"
_FORGET = f"DELETE FROM {facts.name} WHERE name = '{UNCHANGED}'"


class Summary(Struct, kw_only=True):
    counted_at: float = 0  # Seconds since 1970.
    stale: bool = False  # The collection has changed since.


S = TypeVar("S", bound=Summary)


class Fact(Row):
    table = facts
    name: str
    value: str


class SummarisedRow(Row):
    """A row whose writing outdates the kept summaries."""

    @classmethod
    def save(cls, connection: Connection, rows: Sequence[Self]) -> None:
        outdate(connection)
        super().save(connection, rows)


def outdate(connection: Connection) -> None:
    """Only the first writer finds a row to delete, so writers do not queue here as at a counter."""
    connection.exec_driver_sql(_FORGET)


def recall(store: Store, kind: type[S], count: Callable[[Connection], S]) -> S | None:
    """Live figures for a small collection; for a large one the kept ones, if there are any."""
    with store.read() as connection:
        if has_fewer(connection, SMALL):
            return msgspec.structs.replace(count(connection), counted_at=time.time())
        kept = _fact(connection, kind.__name__)
        since = _fact(connection, UNCHANGED)
    if kept is None:
        return None
    summary = msgspec.json.decode(kept, type=kind)
    summary.stale = since is None or float(since) > summary.counted_at
    return summary


def refresh(store: Store, count: Callable[[Connection], S]) -> S:
    """Count now, and keep the figures. A write during the count leaves them stale."""
    with store.write() as connection:
        since = _fact(connection, UNCHANGED)
        started = max(time.time(), float(since or 0))
        if since is None:
            save(connection, [Fact(UNCHANGED, repr(started))])
    with store.read() as connection:
        summary = msgspec.structs.replace(count(connection), counted_at=started)
    with store.write() as connection:
        save(connection, [Fact(type(summary).__name__, msgspec.json.encode(summary).decode())])
        summary.stale = _fact(connection, UNCHANGED) != (since or repr(started))
    return summary


def has_fewer(connection: Connection, rows: int) -> bool:
    heads = (select(literal(1)).select_from(table).limit(rows).subquery() for table in (votes, subjects))
    return all(connection.scalar(select(func.count()).select_from(head)) != rows for head in heads)


def _fact(connection: Connection, name: str) -> str | None:
    value: str | None = connection.scalar(select(facts.c.value).where(facts.c.name == name))
    return value
