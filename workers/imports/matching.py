"""Which entities a tag or an anchor text names."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from sqlalchemy import Connection

from extractors.batches import batched
from extractors.names import split_title, tag_key
from uristore import endorsements, naming
from uristore.entities import Entity, of_subjects
from uristore.keys import KEYS_IN_QUERY
from uristore.store import Store
from uristore.subjects import SECTION, Name
from workers.imports.sieve import Sieve, hash_keys

FAME_RATIO = 4  # A namesake with this many times more Wikipedias takes a name from the others.
TITLE, ALIAS, DISAMBIGUATED = range(3)  # Claims to a name, strongest first.


def _tags(key: str) -> tuple[str, ...]:
    return (tag_key(key),)


def _anchor_texts(key: str) -> tuple[str, ...]:
    return (key, split_title(key)[0]) if key.endswith(")") else (key,)


# From a name's key to the keys under which each kind of import keeps its evidence.
EVIDENCE_KEYS: Mapping[str, Callable[[str], tuple[str, ...]]] = {"bookmarks": _tags, "warc": _anchor_texts}


def known_keys(store: Store, kind: str) -> bytes:
    keys_of = EVIDENCE_KEYS[kind]
    with store.read() as connection:
        return hash_keys(key for name, _ in naming.every_name(connection) for key in keys_of(name) if key)


def subjects_named(connection: Connection, kind: str, keys: Sieve) -> list[str]:
    keys_of, found = EVIDENCE_KEYS[kind], set()
    for name, subject in naming.every_name(connection):
        for key in keys_of(name):
            if key in keys:
                found.add(subject)
    return sorted(found)


def is_telling(name: Name) -> bool:
    """`it`, `no` and `tv` are aliases of countries, and as a tag or a link's text mean something else."""
    return name.alias != SECTION and not (name.alias and len(name.key) <= 2 and name.key.isascii())


def wanted_tags(names: Sequence[Name]) -> dict[str, set[str]]:
    """One entity's tags, each with the disambiguation terms of which a bookmark needs one; "" needs none."""
    terms = defaultdict(set)
    for name in filter(is_telling, names):
        terms[tag_key(name.key)].add(split_title(name.key)[1])
    for name in names:
        # Wikidata's label for `Queen (band)` is `Queen`, which must not make the term optional.
        if not name.alias and split_title(name.key)[1]:
            terms[tag_key(name.key)].discard("")
        # Nor must the label `Paris` of `Paris, Texas`.
        place, comma, region = name.name.partition(", ")
        if not name.alias and comma and (tag := tag_key(place)) in terms:
            terms[tag] = terms[tag] - {""} | {region}
    return terms


def anchor_owners(connection: Connection, names: Iterable[Name]) -> dict[str, set[str]]:
    """For each entity's key, the anchor texts that mean it rather than a namesake."""
    bearers = endorsements.anchor_bearers(
        connection, list({text for name in names for text in _anchor_texts(name.key)})
    )
    entities: dict[str, Entity] = {}
    for subjects in batched({name.subject for _, name in bearers}, KEYS_IN_QUERY):
        entities |= of_subjects(connection, subjects)
    claims: defaultdict[str, defaultdict[Entity, list[Name]]] = defaultdict(lambda: defaultdict(list))
    for text, name in bearers:
        if text in _anchor_texts(name.key) and name.subject in entities and is_telling(name):
            claims[text][entities[name.subject]].append(name)
    owned = defaultdict(set)
    for text, claimants in claims.items():
        for entity in _owners(text, claimants):
            owned[entity.key].add(text)
    return owned


def _owners(text: str, claimants: Mapping[Entity, list[Name]]) -> list[Entity]:
    """`Mercury` names neither `Mercury (planet)` nor `Mercury (element)` while both are known."""
    fame = max(entity.fame for entity in claimants)
    claims = {
        entity: _claim(text, names)
        for entity, names in claimants.items()
        if (entity.fame + 1) * FAME_RATIO > fame + 1
    }
    best = min(claims.values())
    owners = [entity for entity, claim in claims.items() if claim == best]
    return owners if best != DISAMBIGUATED or len(owners) == 1 else []


def _claim(text: str, names: Sequence[Name]) -> int:
    if any(name.key != text and not name.alias for name in names):
        return DISAMBIGUATED
    return min((ALIAS if name.alias else TITLE) if name.key == text else DISAMBIGUATED for name in names)
