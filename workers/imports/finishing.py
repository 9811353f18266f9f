"""An import's last step: merge what was staged, and derive all that depends on more than one record.

Each stage is safe to repeat, and yields the share of it that is done.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import chain

from msgspec import msgpack

from extractors.datasets.formats import Kind
from extractors.datasets.records import Record
from extractors.wikipedia import subject_key
from uristore import identifiers, naming
from uristore.rows import Row
from uristore.staging import Loader
from uristore.store import Store
from uristore.subjects import Link, Name
from workers.imports import matching
from workers.imports.deriving import derive
from workers.imports.harvest import Batch, Parsed
from workers.imports.origin import Origin, fits
from workers.imports.pool import Pool, Setup
from workers.imports.staged import EARLY, LATE, STAGED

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
            *((1, derive(store, one, None)) for one in matching.EVIDENCE_KEYS),
        ]
    elif kind in matching.EVIDENCE_KEYS:
        stages.append((20, derive(store, kind, job)))
    done, total = 0, sum(weight for weight, _ in stages)
    for weight, stage in stages:
        yield from ((done + weight * share) / total for share in stage)
        done += weight


def _resolve_redirects(store: Store, loader: Loader) -> Stage:
    last = None
    while True:
        with store.write() as connection:
            found = naming.take_redirects(connection, last, ROWS_AT_ONCE)
            names: list[Row] = [name for one in found for name in one.names()]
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
    rounds = [
        {name: urls[index] for name, urls in known.items() if index < len(urls)}
        for index in range(max(map(len, known.values()), default=0))
    ]
    items: list[tuple[str, int]] = []
    end: tuple[list[tuple[str, int]], list[Parsed]] = [], []
    batch, done = Batch(), 0
    with closing(Pool(Setup("identifiers", formatters=rounds))) as pool:
        for keys, parsed in chain(pool.map(_unformatted(store, count)), [end]):
            batch.add(parsed)
            items += keys
            for result in parsed:
                counts.update(result.counts)
            if items and (batch.full or len(items) >= ROWS_AT_ONCE or not keys):
                with store.write() as connection:
                    loader.save(connection, batch.rows)
                    identifiers.mark_formatted(connection, items, count)
                batch, items, done = Batch(), [], done + len(items)
                yield done / max(total, done)


def _unformatted(store: Store, known: int) -> Iterator[tuple[list[tuple[str, int]], Origin, list[Record]]]:
    last = None
    while True:
        with store.read() as connection:
            items = identifiers.unformatted(connection, known, last, ITEMS_AT_ONCE)
        if not items:
            return
        yield (
            [(item.subject, item.digest) for item in items],
            Origin(),
            list(enumerate(map(msgpack.encode, items))),
        )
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
