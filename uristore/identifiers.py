"""Wikidata's identifiers, and the formatter URLs that make addresses of them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, bindparam, func, select, tuple_, union

from uristore.rows import Changes, Columns, Row, greater
from uristore.schema import imports as tables


class Formatter(Row):
    table = tables.formatters
    property: str
    url: str | None  # None if the property was looked up and has none.


class DumpedFormatter(Row):
    """Dumps of different years disagree where a site has moved, and both addresses are worth having."""

    table = tables.dumped_formatters
    property: str
    url: str


class Identifiers(Row):
    """One item's identifiers, kept because a dump may give their properties later."""

    table = tables.identifiers
    subject: str
    digest: int
    claims: bytes
    seen: int
    formatters: int = -1

    @classmethod
    def merge(cls, old: Columns, new: Columns) -> Changes:
        return {"seen": greater(old.seen, new.seen), "formatters": new.formatters}


def formatters(connection: Connection, properties: Iterable[str]) -> dict[str, str | None]:
    """Those of the properties that have been looked up."""
    query = select(tables.formatters).where(tables.formatters.c.property.in_(list(properties)))
    return {row.property: row.url for row in connection.execute(query)}


def every_formatter(connection: Connection) -> dict[str, list[str]]:
    found = defaultdict(list)
    live = select(tables.formatters).where(tables.formatters.c.url.is_not(None))
    for name, url in sorted(connection.execute(union(live, select(tables.dumped_formatters)))):
        found[name].append(url)
    return dict(found)


def unformatted(
    connection: Connection, known: int, after: Identifiers | None, limit: int
) -> list[Identifiers]:
    """The next items that have not met all of the `known` formatters."""
    table = tables.identifiers
    key = table.c["subject", "digest"]
    query = select(table).where(table.c.formatters != known).order_by(*key).limit(limit)
    if after:
        query = query.where(tuple_(*key) > (after.subject, after.digest))
    return [Identifiers(*row) for row in connection.execute(query)]


def mark_formatted(connection: Connection, items: Sequence[tuple[str, int]], known: int) -> None:
    table = tables.identifiers
    same = table.c.subject == bindparam("item"), table.c.digest == bindparam("version")
    values = [{"item": subject, "version": digest} for subject, digest in items]
    connection.execute(table.update().where(*same).values(formatters=known), values)


def count_unformatted(connection: Connection, known: int) -> int:
    return connection.scalar(select(func.count()).where(tables.identifiers.c.formatters != known)) or 0
