"""Deriving the votes of bookmarks and anchors again, for the entities whose evidence has changed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from sqlalchemy import Connection

from extractors.batches import batched
from uristore import endorsements, naming
from uristore.entities import Entity, of_subjects
from uristore.rows import save
from uristore.store import Store, lock
from uristore.subjects import Name
from uristore.votes import Vote
from workers.imports import matching, voting
from workers.imports.sieve import Sieve, hash_keys

ENTITIES_AT_ONCE = 500
PAGES_AT_ONCE = 100_000


def derive(store: Store, kind: str, job: int | None) -> Iterator[float]:
    """For what this job has evidence of or, without a job, any has. Yields the share that is done."""
    sources, cast_votes = VOTERS[kind]
    with store.read() as connection:
        hashes = (
            endorsements.touched(connection, job) if job else hash_keys(endorsements.keys(connection, kind))
        )
        subjects = matching.subjects_named(connection, kind, Sieve(hashes)) if hashes else []
    if subjects and kind == "warc":
        _mark_cited(store)
    for start in range(0, len(subjects), ENTITIES_AT_ONCE):
        with store.read() as connection:
            entities = of_subjects(connection, subjects[start : start + ENTITIES_AT_ONCE]).values()
            members = {subject: entity for entity in entities for subject in entity.subjects}
            names = defaultdict(list)
            for name in naming.names_of(connection, members):
                names[members[name.subject]].append(name)
        with store.write() as connection:
            lock(connection, "derived votes")  # Or an import that saw less evidence could write last.
            endorsements.replace_votes(connection, members, sources, list(cast_votes(connection, names)))
        yield start / len(subjects)
    if job:
        with store.write() as connection:
            endorsements.forget_touched(connection, job)


def _mark_cited(store: Store) -> None:
    with store.read() as reading:
        cited = endorsements.newly_cited(reading)
        for pages in batched(cited, PAGES_AT_ONCE):
            with store.write() as connection:
                save(connection, pages)


def _anchor_votes(connection: Connection, names: Mapping[Entity, list[Name]]) -> Iterator[Vote]:
    owned = matching.anchor_owners(connection, (name for some in names.values() for name in some))
    for entity in names:
        if texts := owned.get(entity.key):
            yield from voting.anchor_votes(entity.key, endorsements.links_naming(connection, texts))


def _bookmark_votes(connection: Connection, names: Mapping[Entity, list[Name]]) -> Iterator[Vote]:
    for entity, some in names.items():
        wanted = matching.wanted_tags(some)
        yield from voting.bookmark_votes(
            entity.key, wanted, endorsements.bookmarks_tagged(connection, wanted)
        )


VOTERS = {"warc": (["gwa", "gww"], _anchor_votes), "bookmarks": (["bookmarks"], _bookmark_votes)}
