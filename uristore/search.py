"""Full-text search of the stored documents, through an index that is only a cache on this machine."""

import shutil
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import tantivy
from filelock import FileLock
from msgspec import Struct
from sqlalchemy import func, select
from tantivy import Query

from extractors.errors import EntrawlError
from extractors.snippets import best_snippet
from uristore import documents
from uristore.fulltext import FORMAT, SCHEMA, best, entry_for, last_document, query_for, short_digest
from uristore.schema.pages import documents as table
from uristore.store import Store

T = TypeVar("T")

READ_BATCH = 200  # Documents in memory at once.
COMMIT_BATCH = 50_000  # Documents. A killed catch-up loses no more work than this.
WRITER_BYTES = 96_000_000


class Match(Struct, frozen=True):
    """A document that answers a query."""

    document: int
    url: str
    title: str
    date: str | None
    snippet: str
    file: str | None
    offset: int | None


class Matches(Struct, frozen=True):
    hits: list[Match]
    total: int


class UnusableIndexError(EntrawlError):
    pass


class SearchIndex:
    """Brings itself up to date before every query. Threads and processes may share one folder."""

    def __init__(self, store: Store, folder: Path) -> None:
        self._store = store
        self._folder = folder
        self._lock = threading.Lock()
        self._searcher: tantivy.Searcher | None = None
        self._last = 0

    def search(
        self, phrases: Sequence[str], year: int | None = None, limit: int = 10, prefer: str = ""
    ) -> Matches:
        """The documents that hold every phrase, in title or text, in an order that depends on them alone.

        Those that also hold the phrase `prefer` come first.
        """
        query = query_for(phrases, year, prefer)
        return self._repairing(lambda: self._search(query, [*phrases, prefer], limit))

    def count_each(self, queries: Sequence[tuple[Sequence[str], int]]) -> list[tuple[int, list[int]]]:
        """For each list of phrases and limit, the number of documents and the ids of the best."""

        def count() -> list[tuple[int, list[int]]]:
            searcher = self._current()
            return [best(searcher, query_for(phrases, None, ""), limit) for phrases, limit in queries]

        return self._repairing(count)

    def catch_up(self) -> int:
        """Indexes what is new in the store, and returns the number of documents."""
        return self._repairing(lambda: self._current().num_docs)

    def rebuild(self) -> int:
        self._discard()
        return self.catch_up()

    def _repairing(self, action: Callable[[], T]) -> T:
        try:
            with _faults_named(self._folder):
                return action()
        except UnusableIndexError:
            with _faults_named(self._folder):
                self._discard()
                return action()

    def _search(self, query: Query, phrases: Sequence[str], limit: int) -> Matches:
        total, ids = best(self._current(), query, limit)
        if not ids:
            return Matches([], total)
        with self._store.read() as connection:
            found = documents.by_id(connection, ids)
        if len(found) < len(ids):
            raise ValueError("it holds documents that the store does not")
        hits = []
        for number in ids:
            page = found[number]
            snippet = best_snippet(page.text, phrases)
            hits.append(Match(number, page.url, page.title, page.date, snippet, page.file, page.offset))
        return Matches(hits, total)

    def _current(self) -> tantivy.Searcher:
        with self._store.read() as connection:
            newest = connection.exec_driver_sql("SELECT max(id) FROM documents").scalar() or 0
        with self._lock:
            if self._searcher is None or self._last < newest:
                with self._file_lock():
                    index = self._open()
                    self._add_after(index, last_document(index.searcher())[0])
                    self._searcher = index.searcher()
                self._last = last_document(self._searcher)[0]
            return self._searcher

    def _open(self) -> tantivy.Index:
        """Raises ValueError if the folder was not made from what the store now holds."""
        path = self._folder / f"{FORMAT}-{self._store.id}"
        if not path.exists():
            shutil.rmtree(self._folder, ignore_errors=True)
            self._folder.mkdir(0o700, parents=True, exist_ok=True)  # The index gives away the texts.
            path.mkdir()
        index = tantivy.Index(SCHEMA, str(path))
        index.config_reader("manual")
        searcher = index.searcher()
        last, digest = last_document(searcher)
        with self._store.read() as connection:
            stored = connection.scalar(select(table.c.digest).where(table.c.id == last))
            # Counting is slow in a large store, so a process does it once.
            whole = self._searcher is not None or searcher.num_docs == connection.scalar(
                select(func.count()).where(table.c.id <= last)
            )
        if not whole or short_digest(stored or "0") != digest:
            raise ValueError("it was made from other documents")
        return index

    def _add_after(self, index: tantivy.Index, last: int) -> None:
        writer, added = None, 0
        while True:
            with self._store.read() as connection:
                batch = documents.after(connection, last, READ_BATCH)
            if not batch:
                break
            writer = writer or index.writer(WRITER_BYTES, num_threads=1)
            for number, page in batch.items():
                writer.add_document(entry_for(number, page))
            last, added = max(batch), added + len(batch)
            if added % COMMIT_BATCH == 0:
                writer.commit()
        if writer:
            writer.commit()
            writer.wait_merging_threads()
            index.reload()

    def _discard(self) -> None:
        with self._lock, self._file_lock():
            self._searcher = None
            shutil.rmtree(self._folder, ignore_errors=True)

    def _file_lock(self) -> FileLock:
        return FileLock(self._folder.with_suffix(".lock"))


@contextmanager
def _faults_named(folder: Path) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # Damage shows as tantivy's ValueError or as a Rust panic, whose class cannot be imported.
        if isinstance(error, ValueError | OSError) or type(error).__name__ == "PanicException":
            advice = "check its permissions and the free disk space"
            raise UnusableIndexError(f"cannot use the search index at {folder}: {error}; {advice}") from error
        raise
