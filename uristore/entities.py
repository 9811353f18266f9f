"""Entities: made of their subjects, and found by name."""

import re
import string
from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, Select, func, select, union_all

from extractors.errors import InputError
from extractors.names import name_key
from uristore.keys import KEYS, starts_with
from uristore.schema.collection import links, names, subjects
from uristore.subjects import SECTION

TYPES = ("person", "place", "organisation", "work")
BATCH = 500  # Entities read at once.
SCANNED = 300  # Names read for each look-up, however many match.
TITLE_WEIGHT = 4  # An alias beats a title only if its entity is this many times as famous.
NEAR = 72  # The similarity, out of 100, from which a name is worth suggesting.
LONGEST_TYPO = 60  # Characters. Longer names are not searched for slips.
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


_FACTS = (subjects.c.label, subjects.c.type, subjects.c.description, subjects.c.fame)
_OWNERS = select(links.c.subject, links.c.entity).where(links.c.subject.in_(KEYS))
_NAMES = (
    select(*names.c["subject", "name"])
    .where(names.c.subject.in_(KEYS), names.c.alias != SECTION)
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
    found += connection.execute(_named(starts_with(names.c.key, f"{key} (")))
    direct = qid[1].upper() if qid else name
    entities = of_subjects(connection, [direct, *(row.subject for row in found)])
    found = [row for row in found if row.subject in entities]
    found.sort(
        key=lambda row: (
            row.alias == SECTION,
            row.key != key,
            -(entities[row.subject].fame + 1) * (1 if row.alias else TITLE_WEIGHT),
            row.name != name,
            entities[row.subject].key,
        )
    )
    return distinct(entities, [direct, *(row.subject for row in found)])


def suggest(connection: Connection, prefix: str, limit: int = 10) -> list[Entity]:
    """Entities with a name that starts with `prefix`: a full match first, then by fame."""
    if not (key := name_key(_typed(prefix))):
        return []
    heads = [select(_named(starts_with(names.c.key, start)).subquery()) for start in (key, f"the {key}")]
    found = union_all(*heads).subquery()
    query = (
        select(found.c.subject)
        .join_from(found, subjects, subjects.c.key == found.c.subject)
        .order_by(found.c.key != key, subjects.c.fame.desc(), found.c.alias, func.length(found.c.key))
        .order_by(found.c.key, found.c.subject)
    )
    best = list(dict.fromkeys(connection.scalars(query)))[: limit * 3]
    return distinct(of_subjects(connection, best), best)[:limit]


def near(connection: Connection, name: str, limit: int = 5) -> list[Entity]:
    """Entities with a similar name, found among its neighbours in the index and its one-letter slips."""
    from rapidfuzz import fuzz

    key = name_key(_typed(name))
    queries = (
        _named(names.c.key >= key),
        _named(names.c.key < key).order_by(None).order_by(names.c.key.desc()),
        _named(starts_with(names.c.key, f"the {key[:3]}")),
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
    return distinct(of_subjects(connection, best), best)[:limit]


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


def check_type(kind: str | None) -> str | None:
    kind = kind and kind.lower().replace("organization", "organisation")
    if kind and kind not in TYPES:
        raise InputError(f"there is no entity type {kind!r}; choose from {', '.join(TYPES)}")
    return kind


def of_subjects(connection: Connection, keys: Collection[str]) -> dict[str, Entity]:
    """The entity of each subject that is known."""
    owners = {key: key for key in keys}
    owners.update((row.subject, row.entity) for row in connection.execute(_OWNERS, {"keys": list(owners)}))
    entities = by_key(connection, list(set(owners.values())))
    return {key: entities[owner] for key, owner in owners.items() if owner in entities}


def by_key(connection: Connection, keys: list[str]) -> dict[str, Entity]:
    """What an entity's own subject lacks, its linked subjects supply."""
    entities: dict[str, Entity] = {}
    for query in (_OWN, _LINKED):
        for key, subject, label, kind, description, fame in connection.execute(query, {"keys": keys}).all():
            known = entities.get(key) or Entity(key, "", subjects=(key,))
            entities[key] = Entity(
                key,
                known.label if known.label not in ("", key) else label or key,
                known.type or kind,
                known.description or description,
                max(known.fame, fame or 0),
                known.subjects if subject == key else (*known.subjects, subject),
            )
    return entities


def _named(condition: ColumnElement[bool]) -> Select[str, str, str, int]:
    return select(names).where(condition).order_by(names.c.key).limit(SCANNED)


def _typed(name: str) -> str:
    """Without the NUL and the undecodable bytes that no database takes."""
    return re.sub("[\0\ud800-\udfff]", "", name).strip()


def distinct(entities: dict[str, Entity], order: Iterable[str]) -> list[Entity]:
    """The entities of the subjects in `order`, each once."""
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
