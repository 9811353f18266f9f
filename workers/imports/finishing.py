"""An import's last step: merge what was staged, and derive all that depends on more than one record.

Each stage is safe to repeat, and yields the share of it that is done.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import closing
from functools import partial
from itertools import islice

from msgspec import msgpack
from sqlalchemy import Connection

from extractors.datasets.formats import Kind
from extractors.datasets.records import Record
from extractors.wikipedia import subject_key
from uristore import endorsements, identifiers, naming
from uristore.entities import Entity, of_subjects
from uristore.rows import Row, save
from uristore.staging import Loader
from uristore.store import Store, lock
from uristore.subjects import Link, Name, name_rows
from uristore.votes import Vote
from workers.imports import matching, voting
from workers.imports.harvest import Batch, lost, parse
from workers.imports.origin import fits
from workers.imports.pool import Pool
from workers.imports.sieve import Sieve, hash_keys
from workers.imports.staged import EARLY, LATE, STAGED
from workers.imports.subjects import from_identifiers

ROWS_AT_ONCE = 100_000
ITEMS_AT_ONCE = 2000
ENTITIES_AT_ONCE = 500
NAMING_KINDS = ("entities", "wikipedia", "dbpedia", "wikidata")

Stage = Iterator[float]


def finish(store: Store, job: int, kind: Kind, counts: Counter[str]) -> Stage:
    loader = Loader(store, STAGED)
    # With a rough share of the time, for the estimate of how much is left.
    stages = [(1, loader.merge(EARLY))]
    if kind in NAMING_KINDS:
        stages += (1, _resolve_redirects(store, loader)), (1, _link_articles(store, loader))
    if kind == "wikidata":
        stages.append((8, _format_identifiers(store, loader, counts)))
    stages.append((10, loader.merge(LATE)))
    if kind in NAMING_KINDS:
        # New names, joins and citations can change what any of the evidence means.
        stages += [
            (1, _join_listed(store)),
            *((1, _derive(store, one, None)) for one in matching.EVIDENCE_KEYS),
        ]
    elif kind in matching.EVIDENCE_KEYS:
        stages.append((20, _derive(store, kind, job)))
    done, total = 0, sum(weight for weight, _ in stages)
    for weight, stage in stages:
        yield from ((done + weight * share) / total for share in stage)
        done += weight


def _resolve_redirects(store: Store, loader: Loader) -> Stage:
    last = None
    while True:
        with store.write() as connection:
            found = naming.take_redirects(connection, last, ROWS_AT_ONCE)
            names: list[Row] = [name for one in found for name in name_rows(one.target, aliases=[one.title])]
            loader.save(connection, {Name: names})
        if not found:
            return
        last = found[-1]
        yield 0


def _link_articles(store: Store, loader: Loader) -> Stage:
    with store.read() as connection:
        sites = {
            code.replace("-", "_") + "wiki": code for code in naming.languages(connection) if code != "en"
        }
    last = ""
    while sites:
        with store.read() as connection:
            items = naming.sitelinks_after(connection, last, ROWS_AT_ONCE)
        if not items:
            return
        links: list[Row] = [
            Link(key, item.entity)
            for item in items
            for site, title in msgpack.decode(item.titles).items()
            if site in sites and fits(key := subject_key(title, sites[site]))
        ]
        with store.write() as connection:
            loader.save(connection, {Link: links})
        last = items[-1].entity
        yield 0


def _format_identifiers(store: Store, loader: Loader, counts: Counter[str]) -> Stage:
    with store.read() as connection:
        known = identifiers.every_formatter(connection)
        count = sum(map(len, known.values()))
        total = identifiers.count_unformatted(connection, count)
    rounds: list[Mapping[str, str]] = [
        {name: urls[index] for name, urls in known.items() if index < len(urls)}
        for index in range(max(map(len, known.values()), default=0))
    ]
    items: list[tuple[str, int]] = []
    batch, done = Batch(), 0
    with closing(Pool(partial(parse, partial(from_identifiers, rounds)), lost)) as pool:
        results = pool.map(_unformatted(store, count))
        while True:
            keys, parsed = next(results, ([], []))
            batch.add(parsed)
            items += keys
            for result in parsed:
                counts.update(result.counts)
            if items and (batch.full or not keys or len(items) >= ROWS_AT_ONCE):
                with store.write() as connection:
                    loader.save(connection, batch.rows)
                    identifiers.mark_formatted(connection, items, count)
                batch, items, done = Batch(), [], done + len(items)
                yield done / max(total, done)
            if not keys:
                return


def _unformatted(store: Store, known: int) -> Iterator[tuple[list[tuple[str, int]], list[Record]]]:
    last = None
    while True:
        with store.read() as connection:
            items = identifiers.unformatted(connection, known, last, ITEMS_AT_ONCE)
        if not items:
            return
        yield [(item.subject, item.digest) for item in items], list(enumerate(map(msgpack.encode, items)))
        last = items[-1]


def _join_listed(store: Store) -> Stage:
    last = ""
    while True:
        with store.write() as connection:
            if not (listed := naming.listed_after(connection, last, ENTITIES_AT_ONCE)):
                return
            naming.join_listed(connection, listed)
        last = listed[-1]
        yield 0


def _derive(store: Store, kind: str, job: int | None) -> Stage:
    """The votes of the entities that this job has evidence for, or without a job, that anything has."""
    with store.read() as connection:
        keys = Sieve(
            endorsements.touched(connection, job) if job else hash_keys(endorsements.keys(connection, kind))
        )
        subjects = matching.subjects_named(connection, kind, keys) if keys else []
    if subjects and kind == "warc":
        _mark_cited(store)
    for start in range(0, len(subjects), ENTITIES_AT_ONCE):
        with store.read() as connection:
            entities = set(of_subjects(connection, subjects[start : start + ENTITIES_AT_ONCE]).values())
            members = {subject: entity for entity in entities for subject in entity.subjects}
            names = defaultdict(list)
            for name in naming.names_of(connection, members):
                names[members[name.subject]].append(name)
        with store.write() as connection:
            lock(connection, "derived votes")  # Or an import that saw less evidence could write last.
            if kind == "warc":
                endorsements.replace_votes(
                    connection, members, ("gwa", "gww"), _anchor_votes(connection, names)
                )
            else:
                endorsements.replace_votes(
                    connection, members, ("bookmarks",), _bookmark_votes(connection, names)
                )
        yield start / len(subjects)
    if job:
        with store.write() as connection:
            endorsements.forget_touched(connection, job)


def _mark_cited(store: Store) -> None:
    with store.read() as reading:
        cited = endorsements.newly_cited(reading)
        while pages := list(islice(cited, ROWS_AT_ONCE)):
            with store.write() as connection:
                save(connection, pages)


def _anchor_votes(connection: Connection, names: Mapping[Entity, list[Name]]) -> list[Vote]:
    owned = matching.anchor_owners(connection, (name for some in names.values() for name in some))
    return [
        vote
        for entity in names
        if (texts := owned.get(entity.key))
        for vote in voting.anchor_votes(entity.key, endorsements.links_naming(connection, texts))
    ]


def _bookmark_votes(connection: Connection, names: Mapping[Entity, list[Name]]) -> list[Vote]:
    votes = []
    for entity, some in names.items():
        wanted = matching.wanted_tags(some)
        votes += voting.bookmark_votes(entity.key, wanted, endorsements.bookmarks_tagged(connection, wanted))
    return votes
