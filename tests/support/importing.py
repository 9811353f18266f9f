"""Running an import's two steps without workers."""

import os
import signal
from collections import Counter

from sqlalchemy import select

from uristore import entities, ranking
from uristore.schema.base import metadata
from workers.imports.files import find_files
from workers.imports.finishing import finish
from workers.imports.reading import Checkpoint, Options, read_files
from workers.imports.report import ImportReport


class InProcess:
    """Stands in for the pool where a test is not about it: a process takes a second to start."""

    def __init__(self, task, lost):
        self._task = task

    def map(self, chunks):
        return ((context, [self._task(context, records)]) for context, records in chunks)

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


def misbehave(harvest, _context, record):
    """A parser for the pool's processes, which does as its record says."""
    match record[1]:
        case b"fail":
            raise KeyError
        case b"hang":
            assert signal.setitimer(signal.ITIMER_PROF, 0.05)[0], "no timer was running"
            sum(range(10**15))  # One call in C, which no Python handler could interrupt.
        case b"crash":
            os.kill(os.getpid(), signal.SIGKILL)
        case b"print":
            os.write(1, b"noise")
    harvest.counts["read"] += 1
