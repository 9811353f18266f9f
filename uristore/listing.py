"""Walking through all entities, in the order of their keys."""

from collections.abc import Iterator

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, exists, select

from uristore.entities import BATCH, Entity, by_key, check_type, distinct, of_subjects
from uristore.schema.collection import links, subjects


class Listing(Struct, frozen=True):
    entities: list[Entity]
    after: str | None  # Gives the next page; None on the last.


def listing(connection: Connection, kind: str | None = None, after: str = "", limit: int = 50) -> Listing:
    """One page of all entities, or of those of one type."""
    if kind := check_type(kind):
        query = select(subjects.c.key).where(subjects.c.key > after, _gives_its_entity(kind))
        keys = list(connection.scalars(query.order_by(subjects.c.key).limit(limit + 1)))
    else:
        keys = _unlinked(connection, after, limit + 1)
    page = keys[:limit]
    entities = of_subjects(connection, page) if kind else by_key(connection, page)
    return Listing(distinct(entities, page), page[-1] if len(keys) > limit else None)


def batches(connection: Connection, kind: str | None = None) -> Iterator[list[Entity]]:
    after: str | None = ""
    while after is not None:
        page = listing(connection, kind, after, BATCH)
        yield page.entities
        after = page.after


def _unlinked(connection: Connection, after: str, limit: int) -> list[str]:
    """A page may have to pass a whole Wikipedia of linked subjects, so both tables are read in step.

    SQLite does that only for EXCEPT, and PostgreSQL only for NOT EXISTS.
    """
    later = select(subjects.c.key).where(subjects.c.key > after)
    linked = select(links.c.subject).where(links.c.subject > after)
    query = (
        later.except_(linked)
        if connection.dialect.name == "sqlite"
        else later.where(~linked.where(links.c.subject == subjects.c.key).exists())
    )
    return list(connection.scalars(query.order_by("key").limit(limit)))


def _gives_its_entity(kind: str) -> ColumnElement[bool]:
    """True for one subject of each entity of that type: the one that `by_key` takes the type from."""
    link, sibling, other = links.alias(), links.alias(), subjects.alias()
    mine = link.c.subject == subjects.c.key
    typed = other.c.type.is_not(None)
    own_is_typed = exists().where(mine, other.c.key == link.c.entity, typed)
    earlier_is_typed = exists().where(
        mine,
        sibling.c.entity == link.c.entity,
        sibling.c.subject < link.c.subject,
        other.c.key == sibling.c.subject,
        typed,
    )
    return (subjects.c.type == kind) & ~own_is_typed & ~earlier_is_typed
