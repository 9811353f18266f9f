"""Finding entities by name, and walking through all of them."""

import re
import string
from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec import Struct
from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Connection,
    Select,
    bindparam,
    exists,
    func,
    select,
    union_all,
)

from extractors.errors import InputError
from extractors.names import name_key
from uristore.schema.collection import links, names, subjects

TYPES = ("person", "place", "organisation", "work")
BATCH = 500  # Entities read at once.
SCANNED = 300  # Names read for each look-up, however many match.
TITLE_WEIGHT = 4  # An alias beats a title only if its entity is this many times as famous.
NEAR = 72  # The similarity, out of 100, from which a name is worth suggesting.
LONGEST_TYPO = 60  # Characters. Longer names are not searched for slips.
LAST = "\U0010ffff"
QID = re.compile(r"(?:https?://(?:www\.)?wikidata\.org/(?:wiki|entity)/)?(Q\d+)", re.IGNORECASE)


class Entity(Struct, frozen=True, gc=False):
    key: str
    label: str
    type: str | None = None
    description: str | None = None
    fame: int = 0
    subjects: tuple[str, ...] = ()  # Every key under which a source knows it; `key` first.

    @property
    def qid(self) -> str | None:
        return self.key if QID.fullmatch(self.key) else None


class Listing(Struct, frozen=True):
    entities: list[Entity]
    after: str | None  # Gives the next page; None on the last.


KEYS: BindParameter[list[str]] = bindparam("keys", expanding=True)
_FACTS = (subjects.c.label, subjects.c.type, subjects.c.description, subjects.c.fame)
_OWNERS = select(links.c.subject, links.c.entity).where(links.c.subject.in_(KEYS))
_NAMES = (
    select(*names.c["subject", "name"])
    .where(names.c.subject.in_(KEYS))
    .order_by(*names.c["alias", "key", "name"])
)
_OWN = select(subjects.c.key, subjects.c.key, *_FACTS).where(subjects.c.key.in_(KEYS))
_LINKED = (
    select(links.c.entity, links.c.subject, *_FACTS)
    .outerjoin_from(links, subjects, subjects.c.key == links.c.subject)
    .where(links.c.entity.in_(KEYS))
    .order_by(links.c.entity, links.c.subject)
)


def find(connection: Connection, name: str) -> Entity | None:
    """The entity that a title, an alias, a QID or a key most likely means."""
    return next(iter(candidates(connection, name)), None)


def require(connection: Connection, name: str) -> Entity:
    if entity := find(connection, name):
        return entity
    raise InputError(unknown(name, near(connection, name)))


def unknown(name: str, similar: Iterable[Entity]) -> str:
    labels = " or ".join(dict.fromkeys(repr(entity.label) for entity in similar))
    advice = f"did you mean {labels}?" if labels else "collect it with `entrawl entity`, or import it"
    return f"no entity is called {name!r}; {advice}"


def candidates(connection: Connection, name: str) -> list[Entity]:
    """Every entity of that name, likeliest first. `Mercury` also finds `Mercury (planet)`."""
    name = _typed(name)
    qid = QID.fullmatch(name)
    key = name_key(name)
    found = list(connection.execute(_named(names.c.key == key).limit(None)))
    found += connection.execute(_named(_starts(f"{key} (")))
    direct = qid[1].upper() if qid else name
    entities = of_subjects(connection, [direct, *(row.subject for row in found)])
    found = [row for row in found if row.subject in entities]
    found.sort(
        key=lambda row: (
            row.key != key,
            -(entities[row.subject].fame + 1) * (1 if row.alias else TITLE_WEIGHT),
            row.name != name,
            entities[row.subject].key,
        )
    )
    return _distinct(entities, [direct, *(row.subject for row in found)])


def suggest(connection: Connection, prefix: str, limit: int = 10) -> list[Entity]:
    """Entities with a name that starts with `prefix`: a full match first, then by fame."""
    if not (key := name_key(_typed(prefix))):
        return []
    heads = [select(_named(_starts(start)).subquery()) for start in (key, f"the {key}")]
    found = union_all(*heads).subquery()
    query = (
        select(found.c.subject)
        .join_from(found, subjects, subjects.c.key == found.c.subject)
        .order_by(found.c.key != key, subjects.c.fame.desc(), found.c.alias, func.length(found.c.key))
        .order_by(found.c.key, found.c.subject)
    )
    best = list(dict.fromkeys(connection.scalars(query)))[: limit * 3]
    return _distinct(of_subjects(connection, best), best)[:limit]


def near(connection: Connection, name: str, limit: int = 5) -> list[Entity]:
    """Entities with a similar name, found among its neighbours in the index and its one-letter slips."""
    from rapidfuzz import fuzz

    key = name_key(_typed(name))
    queries = (
        _named(names.c.key >= key),
        _named(names.c.key < key).order_by(None).order_by(names.c.key.desc()),
        _named(_starts(f"the {key[:3]}")),
        _named(names.c.key.in_(_slips(key))),
    )
    rows = {(row.key, row.subject) for query in queries for row in connection.execute(query)}
    scored = sorted(
        (
            -max(fuzz.token_ratio(key, other), fuzz.ratio(f"the {key}", other)),
            -fuzz.ratio(key, other),
            subject,
        )
        for other, subject in rows
    )
    best = [subject for score, _, subject in scored[: limit * 3] if -score >= NEAR]
    return _distinct(of_subjects(connection, best), best)[:limit]


def aliases(connection: Connection, entity: Entity) -> list[str]:
    """Its other names, titles first."""
    return aliases_of(connection, [entity])[0]


def aliases_of(connection: Connection, entities: Sequence[Entity]) -> list[list[str]]:
    spellings: list[dict[str, None]] = [{} for _ in entities]
    places = {key: at for at, entity in enumerate(entities) for key in entity.subjects}
    for subject, name in connection.execute(_NAMES, {"keys": list(places)}).all():
        if name != entities[places[subject]].label:
            spellings[places[subject]][name] = None
    return list(map(list, spellings))


def listing(connection: Connection, kind: str | None = None, after: str = "", limit: int = 50) -> Listing:
    """One page of all entities, or of those of one type."""
    query = select(subjects.c.key).where(subjects.c.key > after, _stands_for_entity(check_type(kind)))
    keys = list(connection.scalars(query.order_by(subjects.c.key).limit(limit + 1)))
    page = keys[:limit]
    entities = of_subjects(connection, page) if kind else _load(connection, page)
    return Listing(_distinct(entities, page), page[-1] if len(keys) > limit else None)


def batches(connection: Connection, kind: str | None = None) -> Iterator[list[Entity]]:
    after: str | None = ""
    while after is not None:
        page = listing(connection, kind, after, BATCH)
        yield page.entities
        after = page.after


def check_type(kind: str | None) -> str | None:
    kind = kind and kind.lower().replace("organization", "organisation")
    if kind and kind not in TYPES:
        raise InputError(f"there is no entity type {kind!r}; choose from {', '.join(TYPES)}")
    return kind


def of_subjects(connection: Connection, keys: Collection[str]) -> dict[str, Entity]:
    """The entity of each subject that is known."""
    owners = {key: key for key in keys}
    owners.update((row.subject, row.entity) for row in connection.execute(_OWNERS, {"keys": list(owners)}))
    entities = _load(connection, list(set(owners.values())))
    return {key: entities[owner] for key, owner in owners.items() if owner in entities}


def _load(connection: Connection, keys: list[str]) -> dict[str, Entity]:
    """What an entity's own subject lacks, its linked subjects supply."""
    entities: dict[str, Entity] = {}
    for query in (_OWN, _LINKED):
        for key, subject, label, kind, description, fame in connection.execute(query, {"keys": keys}).all():
            known = entities.get(key) or Entity(key, "", subjects=(key,))
            entities[key] = Entity(
                key,
                known.label or label or key,
                known.type or kind,
                known.description or description,
                max(known.fame, fame or 0),
                known.subjects if subject == key else (*known.subjects, subject),
            )
    return entities


def _stands_for_entity(kind: str | None) -> ColumnElement[bool]:
    """True for one subject of each entity: its own, or the one that `_load` takes its type from."""
    link, sibling, other = links.alias(), links.alias(), subjects.alias()
    mine = link.c.subject == subjects.c.key
    if not kind:
        return ~exists().where(mine)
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


def _named(condition: ColumnElement[bool]) -> Select[str, str, str, int]:
    return select(names).where(condition).order_by(names.c.key).limit(SCANNED)


def _starts(prefix: str) -> ColumnElement[bool]:
    return (names.c.key >= prefix) & (names.c.key < prefix + LAST)


def _typed(name: str) -> str:
    """Without the NUL and the undecodable bytes that no database takes."""
    return re.sub("[\0\ud800-\udfff]", "", name).strip()


def _distinct(entities: dict[str, Entity], order: Iterable[str]) -> list[Entity]:
    return list({entities[key].key: entities[key] for key in order if key in entities}.values())


def _slips(key: str) -> list[str]:
    """`key` with one letter dropped, added, changed or swapped, or with its words turned round."""
    if len(key) > LONGEST_TYPO:
        return []
    letters = set(string.ascii_lowercase + " " + key)
    slips = set()
    for at in range(len(key) + 1):
        head, tail = key[:at], key[at:]
        slips |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:], f"{tail} {head}".strip()}
        slips.update(head + letter + rest for letter in letters for rest in (tail, tail[1:]))
    return list(slips)
