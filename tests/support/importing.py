"""Running an import's two steps without workers."""

from collections import Counter

from sqlalchemy import select

from uristore import entities, ranking
from uristore.schema.base import metadata
from workers.imports.files import find_files
from workers.imports.finishing import finish
from workers.imports.harvest import parse
from workers.imports.parser import converter
from workers.imports.reading import Checkpoint, Options, read_files
from workers.imports.report import ImportReport


class InProcess:
    """Stands in for the pool where a test is not about it: a process takes a second to start."""

    def __init__(self, setup):
        self._convert = converter(setup)

    def map(self, chunks):
        return ((label, [parse(self._convert, origin, records)]) for label, origin, records in chunks)

    def close(self):
        pass


def run_import(store, kind, *paths, lang=None, advance=lambda *_: None, at=None):
    files, notes = find_files(kind, paths)
    options = Options(kind, lang, "fast", files, "", 0, notes)
    at = at or Checkpoint(ImportReport(kind, len(files), notes=notes))
    report, counts = read_files(store, 1, options, at, advance).report, Counter()
    shares = list(finish(store, 1, kind, counts))
    assert shares == sorted(shares)
    report.counts |= counts
    return report


def uris(store, name, **filters):
    with store.read() as connection:
        return {
            uri.key: uri for uri in ranking.ranked(connection, entities.require(connection, name), **filters)
        }


def votes(store, name, source):
    return {key: uri.votes[source] for key, uri in uris(store, name, source=source).items()}


def rows(store, *tables):
    with store.read() as connection:
        return {name: set(connection.execute(select(metadata.tables[name]))) for name in tables}


def erase(store):
    with store.write() as connection:
        for table in metadata.tables.values():
            if table.name != "facts":
                connection.execute(table.delete())
