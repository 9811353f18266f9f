"""What imports know of an entity before, or without, the source that defines it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from sqlalchemy import Connection, bindparam, case, exists, func, select, tuple_

from uristore.entities import of_subjects
from uristore.rows import Changes, Columns, Row, lesser, save
from uristore.schema.collection import links, names, subjects
from uristore.schema.imports import listed_names, redirects, sitelinks
from uristore.subjects import BARE, Link, Name, Subject, name_rows


class MentionedSubject(Subject):
    """Only fills what the subject's own source leaves empty, whichever of them comes first."""

    @classmethod
    def merge(cls, old: Columns, new: Columns) -> Changes:
        label = case((old.label == old.key, new.label), else_=old.label)
        return {"label": label, "type": func.coalesce(old.type, new.type)}


class TypedSubject(Subject):
    """DBpedia can give one article two types. The same one stays in any order."""

    @classmethod
    def merge(cls, old: Columns, new: Columns) -> Changes:
        return {"type": lesser(old.type, new.type)}


class PendingRedirect(Row):
    table = redirects
    target: str
    title: str  # Ends with #, which no title has, if it leads to a section.

    def names(self) -> Iterator[Name]:
        if self.title.endswith("#"):
            return name_rows(self.target, sections=[self.title[:-1]])
        return name_rows(self.target, aliases=[self.title])


class Sitelinks(Row):
    table = sitelinks
    entity: str
    titles: bytes  # MessagePack, from a wiki's name to the title.


class ListedName(Row):
    table = listed_names
    subject: str
    joined: bool = False

    @classmethod
    def merge(cls, old: Columns, new: Columns) -> Changes:
        return {}


def take_redirects(
    connection: Connection, after: PendingRedirect | None, limit: int
) -> list[PendingRedirect]:
    """Remove and return the next redirects whose article is known."""
    key = redirects.c["target", "title"]
    query = select(redirects).where(exists().where(subjects.c.key == redirects.c.target))
    if after:
        query = query.where(tuple_(*key) > (after.target, after.title))
    found = connection.execute(query.order_by(*key).limit(limit)).all()
    if found:
        same = redirects.c.target == bindparam("target"), redirects.c.title == bindparam("title")
        connection.execute(redirects.delete().where(*same), [row._asdict() for row in found])
    return [PendingRedirect(*row) for row in found]


def languages(connection: Connection) -> list[str]:
    """Those of the Wikipedias that subjects come from, found with one step through the index for each."""
    found, after = [], "a"
    while key := connection.scalar(select(func.min(subjects.c.key)).where(subjects.c.key > after)):
        found.append(key.partition(":")[0])
        after = f"{found[-1]};"
    return [code for code in found if f"{code}:" != BARE]


def sitelinks_after(connection: Connection, after: str, limit: int) -> list[Sitelinks]:
    query = select(sitelinks).where(sitelinks.c.entity > after).order_by(sitelinks.c.entity).limit(limit)
    return [Sitelinks(*row) for row in connection.execute(query)]


def count_names(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(names)) or 0


def every_name(connection: Connection) -> Iterator[tuple[str, str]]:
    """The key and the subject of each."""
    return iter(connection.execute(select(*names.c["key", "subject"]).execution_options(yield_per=10_000)))


def names_of(connection: Connection, keys: Collection[str]) -> list[Name]:
    return [Name(*row) for row in connection.execute(select(names).where(names.c.subject.in_(keys)))]


def listed_after(connection: Connection, after: str, limit: int) -> list[str]:
    query = select(listed_names).where(listed_names.c.subject > after).order_by(listed_names.c.subject)
    return list(connection.scalars(query.limit(limit)))


def join_listed(connection: Connection, listed: Sequence[str]) -> None:
    """A listed name is the one entity that has it as its title, unless their types differ."""
    mine = listed_names.c.subject.in_(listed)
    earlier = select(listed_names.c.subject).where(mine, listed_names.c.joined)
    connection.execute(links.delete().where(links.c.subject.in_(earlier)))  # A namesake may have come since.
    unlinked = subjects.c.key.in_(listed), ~exists().where(links.c.subject == subjects.c.key)
    types = {row.key: row.type for row in connection.execute(select(subjects).where(*unlinked))}
    query = select(names).where(names.c.key.in_(key.removeprefix(BARE) for key in types), names.c.alias == 0)
    titled = [row for row in connection.execute(query) if not row.subject.startswith(BARE)]
    owners = of_subjects(connection, {row.subject for row in titled})
    bearers = defaultdict(set)
    for row in titled:
        entity, wanted = owners.get(row.subject), types[BARE + row.key]
        if entity and (not wanted or entity.type in (None, wanted)):
            bearers[BARE + row.key].add(entity.key)
    joins = [Link(subject, keys.pop()) for subject, keys in bearers.items() if len(keys) == 1]
    save(connection, joins)
    joined = listed_names.c.subject.in_(link.subject for link in joins)
    connection.execute(listed_names.update().where(mine).values(joined=joined))
