"""A process of the pool. It ends when its parent's pipes close, however the parent ended."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from extractors.datasets.records import Record
from workers.imports import pages, subjects
from workers.imports.harvest import Convert, parse
from workers.imports.origin import Origin
from workers.imports.pool import Setup, receive, send
from workers.imports.sieve import Sieve


def converter(setup: Setup) -> Convert:
    converters: dict[str, Convert] = {
        "entities": subjects.from_list,
        "wikipedia": subjects.from_wikipedia,
        "dbpedia": subjects.from_dbpedia,
        "wikidata": subjects.from_wikidata,
        "identifiers": partial(subjects.from_identifiers, setup.formatters),
        "bookmarks": partial(pages.from_bookmarks, known := Sieve(setup.known)),
        "warc": partial(pages.from_warc, known, setup.extractor),
        "cdx": pages.from_cdx,
        "documents": pages.from_documents,
    }
    return converters[setup.kind]


def serve(choose: Callable[[Setup], Convert]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not pass for a reply.
    with suppress(EOFError):
        convert = choose(receive(sys.stdin.buffer, Setup))
        send(replies, True)
        while True:
            send(replies, parse(convert, *receive(sys.stdin.buffer, tuple[Origin, list[Record]])))


if __name__ == "__main__":
    serve(converter)
