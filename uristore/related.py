"""The entities that occur in the pages read for an entity."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct
from sqlalchemy import Connection, func, select

from extractors.batches import batched
from extractors.cooccurrence.spotting import is_whole_name, possible_names
from extractors.mentions import Matcher
from extractors.names import name_key
from uristore import entities
from uristore.rows import Row
from uristore.schema.collection import links, names, subjects
from uristore.schema.cooccurrence import mentions
from uristore.subjects import SECTION

LOOK_UPS = 2000  # Keys in one query.
UNDATED = 0
SHORTEST_ALIAS = 3  # Characters. Shorter ones, such as "B" for Beyoncé, mostly mean something else.


class PageNames(Struct, frozen=True):
    uri: str
    year: int | None
    runs: list[str]  # From `extractors.cooccurrence.spotting.name_runs`.


class Mentioned(Row):
    table = mentions
    subject: str
    other: str
    uri: str
    year: int


class Related(Struct, frozen=True):
    key: str
    label: str
    type: str | None
    pages: int
    years: dict[int, int]  # Pages by year, where they are dated.


def mention_rows(connection: Connection, subject: str, pages: Sequence[PageNames]) -> list[Mentioned]:
    """A row for each known entity that a page names. Only what the pages hold is looked up."""
    spans = set[str]().union(*(possible_names(page.runs) for page in pages))
    # Pages write "the Beatles", so the run lacks the article that the name has.
    keys = {article + name_key(span) for span in spans for article in ("", "the ")}
    known = _bearers(connection, sorted(keys), _entity(connection, subject))
    spellings = [name.removeprefix("The ") for name, _ in known]
    matcher = Matcher(spellings)
    rows = []
    for page in pages:
        text = "\n\n".join(page.runs)
        meant: dict[int, str] = {}
        for mention in matcher.find(text):
            if is_whole_name(text, mention):
                meant.setdefault(mention.start, known[mention.name][1])
        rows += [Mentioned(subject, other, page.uri, page.year or UNDATED) for other in {*meant.values()}]
    return sorted(rows, key=lambda row: (row.other, row.uri, row.year))


def related(connection: Connection, key: str, year: int | None = None, limit: int = 20) -> list[Related]:
    """The entities named on the most pages that were read for any subject of the entity `key`."""
    entity = _entity(connection, key)
    own = [entity, *connection.scalars(select(links.c.subject).where(links.c.entity == entity))]
    other = func.coalesce(links.c.entity, mentions.c.other)
    query = (
        select(other, mentions.c.uri, mentions.c.year)
        .outerjoin_from(mentions, links, links.c.subject == mentions.c.other)
        .where(mentions.c.subject.in_(own), other != entity)
        .distinct()
    )
    if year is not None:
        query = query.where(mentions.c.year == year)
    uris: defaultdict[str, set[str]] = defaultdict(set)
    years: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for found, uri, dated in connection.execute(query):
        uris[found].add(uri)
        if dated != UNDATED:
            years[found][dated] += 1
    best = sorted(uris, key=lambda found: (-len(uris[found]), found))[:limit]
    facts = {row.key: row for row in connection.execute(select(subjects).where(subjects.c.key.in_(best)))}
    return [
        Related(
            found, facts[found].label, facts[found].type, len(uris[found]), dict(sorted(years[found].items()))
        )
        for found in best
        if found in facts
    ]


def known_aliases(connection: Connection, titles: Sequence[str]) -> dict[str, list[str]]:
    """The other names of those titles that belong to just one known entity."""
    bearers: defaultdict[str, set[entities.Entity]] = defaultdict(set)
    for chunk in batched(map(name_key, titles), LOOK_UPS):
        query = select(names.c.key, names.c.subject).where(names.c.key.in_(chunk), names.c.alias == 0)
        rows = connection.execute(query).all()
        owners = entities.of_subjects(connection, [row.subject for row in rows])
        for key, subject in rows:
            if subject in owners:
                bearers[key].add(owners[subject])
    sole = {title: next(iter(found)) for title in titles if len(found := bearers[name_key(title)]) == 1}
    aliases: dict[str, list[str]] = {}
    for chunk in batched(sole, entities.BATCH):
        aliases |= zip(chunk, entities.aliases_of(connection, [sole[title] for title in chunk]), strict=True)
    return {
        title: [alias for alias in known if len(alias) >= SHORTEST_ALIAS] for title, known in aliases.items()
    }


def _entity(connection: Connection, subject: str) -> str:
    return connection.scalar(select(links.c.entity).where(links.c.subject == subject)) or subject


def _bearers(connection: Connection, keys: Sequence[str], reader: str) -> list[tuple[str, str]]:
    """Each known name with its likeliest bearer, likeliest first: the reader, a title's, the most famous."""
    rows = [
        row
        for chunk in batched(keys, LOOK_UPS)
        for row in connection.execute(
            select(names, subjects.c.fame, func.coalesce(links.c.entity, names.c.subject).label("entity"))
            .join_from(names, subjects, subjects.c.key == names.c.subject)
            .outerjoin(links, links.c.subject == names.c.subject)
            .where(names.c.key.in_(chunk), names.c.alias != SECTION)
        )
    ]
    rows.sort(key=lambda row: (row.entity != reader, row.alias, -row.fame, row.subject))
    best: dict[str, tuple[str, str]] = {}
    for row in rows:
        best.setdefault(row.key, (row.name, row.subject))
    return list(best.values())
