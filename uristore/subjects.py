"""Writing entities: the subjects that sources know, their names, and the links that join them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from sqlalchemy import Connection, case, select, tuple_, update

from extractors.batches import batched
from extractors.names import name_key
from uristore.keys import KEYS, KEYS_IN_QUERY
from uristore.rows import Changes, Columns, Row, greater, lesser, newest_known
from uristore.schema.collection import links, names, subjects
from uristore.summaries import SummarisedRow

LONGEST_NAME = 400  # Characters. Wikimedia allows 255, and PostgreSQL bounds the size of a key.
SECTION = 2  # A redirect to part of an article finds its entity, but names something else: a son, a novel.
BARE = "name:"  # Opens the key of a subject that is known only by its name.

_NEXT = links.alias()
_UNCHAIN = (
    update(links)
    .where(links.c.entity.in_(select(_NEXT.c.subject).where(_NEXT.c.subject.in_(KEYS))))
    .values(entity=select(_NEXT.c.entity).where(_NEXT.c.subject == links.c.entity).scalar_subquery())
)


class Subject(SummarisedRow):
    table = subjects
    key: str
    label: str
    type: str | None = None
    description: str | None = None
    fame: int = 0  # The number of Wikipedias with an article. It decides between namesakes.

    @classmethod
    def merge(cls, old: Columns, new: Columns) -> Changes:
        return {
            **newest_known(old, new, "label", "type", "description"),
            "fame": greater(old.fame, new.fame),
        }


class Link(SummarisedRow):
    table = links
    subject: str
    entity: str

    @classmethod
    def save(cls, connection: Connection, rows: Sequence[Self]) -> None:
        """A link to a subject that has a link itself is moved on to that one's entity."""
        super().save(connection, rows)
        keys = [key for row in rows for key in (row.subject, row.entity)]
        for batch in batched(keys, KEYS_IN_QUERY):
            connection.execute(_UNCHAIN, {"keys": batch})


class Name(Row):
    table = names
    key: str
    subject: str
    name: str
    alias: int  # 0 for a title or label, 1 for another name, or SECTION.

    @classmethod
    def merge(cls, old: Columns, new: Columns) -> Changes:
        better = tuple_(new.alias, new.name) < tuple_(old.alias, old.name)
        return {"name": case((better, new.name), else_=old.name), "alias": lesser(old.alias, new.alias)}


def bare_key(name: str) -> str:
    return BARE + name_key(name)


def name_rows(
    subject: str, titles: Iterable[str] = (), aliases: Iterable[str] = (), sections: Iterable[str] = ()
) -> Iterator[Name]:
    for alias, spellings in enumerate((titles, aliases, sections)):
        for name in spellings:
            if 0 < len(key := name_key(name)) <= LONGEST_NAME:
                yield Name(key, subject, name.replace("\0", ""), alias)
