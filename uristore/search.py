"""Full-text search of the stored documents, through an index that is only a cache on this machine."""

import re
import shutil
import threading
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import tantivy
from filelock import FileLock
from msgspec import Struct
from sqlalchemy import func, select
from tantivy import Occur, Query

from extractors.errors import EntrawlError
from extractors.snippets import best_snippet
from extractors.words import fold_words, words
from uristore import documents
from uristore.schema.pages import documents as table
from uristore.store import Store

T = TypeVar("T")

FORMAT = 2  # Raise it when the fields or the folding of words change: indexes then rebuild themselves.
TITLE_BOOST = 2.0
PREFERRED = 1000.0  # Added to a score, and more than any score can be.
SIGNS = re.compile(r"\s([^\w\s.,;:()'’]++)(?=[\s.,;:)'’])")  # A name with no word in it, such as "!!!".
READ_BATCH = 200  # Documents in memory at once.
COMMIT_BATCH = 50_000  # Documents. A killed catch-up loses no more work than this.
WRITER_BYTES = 96_000_000
SCORE_DIGITS = 4  # Later digits depend on how the index happens to be divided into segments.

SCHEMA = (
    tantivy.SchemaBuilder()
    .add_text_field("title", tokenizer_name="whitespace")
    .add_text_field("text", tokenizer_name="whitespace")
    .add_text_field("signs", tokenizer_name="whitespace", index_option="basic")
    .add_integer_field("year", indexed=True)
    .add_integer_field("id", fast=True)
    .add_integer_field("digest", fast=True)
    .build()
)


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
        query = _query(phrases, year, prefer)
        return self._repairing(lambda: self._search(query, [*phrases, prefer], limit))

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
        total, best = _best(self._current(), query, limit)
        if not best:
            return Matches([], total)
        with self._store.read() as connection:
            found = documents.by_id(connection, best)
        if len(found) < len(best):
            raise ValueError("it holds documents that the store does not")
        hits = []
        for number in best:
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
                    self._add_after(index, _last_document(index.searcher())[0])
                    self._searcher = index.searcher()
                self._last = _last_document(self._searcher)[0]
            return self._searcher

    def _open(self) -> tantivy.Index:
        """Raises ValueError if the folder was not made from what the store now holds."""
        path = self._folder / f"{FORMAT}-{self._store.id}"
        if not path.exists():
            shutil.rmtree(self._folder, ignore_errors=True)
            path.mkdir(parents=True)
        index = tantivy.Index(SCHEMA, str(path))
        index.config_reader("manual")
        searcher = index.searcher()
        last, digest = _last_document(searcher)
        with self._store.read() as connection:
            stored = connection.scalar(select(table.c.digest).where(table.c.id == last))
            # Counting is slow in a large store, so a process does it once.
            whole = self._searcher is not None or searcher.num_docs == connection.scalar(
                select(func.count()).where(table.c.id <= last)
            )
        if not whole or _short(stored or "0") != digest:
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
                writer.add_document(_entry(number, page))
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


def _entry(number: int, page: documents.StoredDocument) -> tantivy.Document:
    entry, body = tantivy.Document(), page.text
    for field, text in (("title", page.title), ("text", body)):
        entry.add_text(field, fold_words(unicodedata.normalize("NFC", text))[0])
    entry.add_text("signs", " ".join(SIGNS.findall(f" {page.title} {body} ")))
    if page.date:
        entry.add_integer("year", int(page.date[:4]))
    entry.add_integer("id", number)
    entry.add_integer("digest", _short(page.digest))
    return entry


def _short(digest: str) -> int:
    return int(digest[:15], 16)


def loose_words(text: str) -> list[str]:
    """Each word as a phrase of its own. Stray punctuation is left out, unless it is all that there is."""
    return [word for word in text.split() if words(word)] or text.split()


def _query(phrases: Sequence[str], year: int | None, prefer: str) -> Query:
    """Built from terms and never parsed, so no text is an operator."""
    clauses = [(Occur.Must, query) for phrase in phrases for query in _holding(phrase)]
    if clauses and year is not None:
        dated = Query.term_query(SCHEMA, "year", year, "basic")
        clauses.append((Occur.Must, Query.const_score_query(dated, 0)))
    if clauses and prefer:
        clauses += [(Occur.Should, Query.const_score_query(query, PREFERRED)) for query in _holding(prefer)]
    return Query.boolean_query(clauses)


def _holding(phrase: str) -> list[Query]:
    if terms := words(phrase):
        in_title = Query.boost_query(_phrase("title", terms), TITLE_BOOST)
        return [Query.boolean_query([(Occur.Should, in_title), (Occur.Should, _phrase("text", terms))])]
    signs = SIGNS.findall(f" {phrase.encode(errors='ignore').decode()} ")
    return [Query.term_query(SCHEMA, "signs", sign, "basic") for sign in signs]


def _phrase(field: str, terms: list[str]) -> Query:
    if len(terms) == 1:
        return Query.term_query(SCHEMA, field, terms[0], "freq")
    return Query.phrase_query(SCHEMA, field, [*terms])


def _best(searcher: tantivy.Searcher, query: Query, limit: int) -> tuple[int, list[int]]:
    """The number of hits, and the ids of the best. Digests break ties, wherever the limit falls."""
    limit = min(limit, searcher.num_docs)
    depth = 2 * limit + 1
    while True:
        result = searcher.search(query, depth, count=True)
        hits = result.hits
        scores = [round(score, SCORE_DIGITS) for score, _ in hits]
        if not limit or len(scores) < depth or scores[-1] < scores[limit - 1]:
            break
        depth *= 8
    places = [place for _, place in hits]
    ranked = sorted(
        zip(scores, _values(searcher, "digest", places), _values(searcher, "id", places), strict=True),
        reverse=True,
    )
    return result.count, [number for _, _, number in ranked[:limit]]  # type: ignore[attr-defined]


def _last_document(searcher: tantivy.Searcher) -> tuple[int, int]:
    """The id and digest of the newest document in the index."""
    for number, place in searcher.search(Query.all_query(), 1, count=False, order_by_field="id").hits:
        return number, _values(searcher, "digest", [place])[0]
    return 0, 0


def _values(searcher: tantivy.Searcher, field: str, places: list[tantivy.DocAddress]) -> list[int]:
    return [int(value or 0) for value in searcher.fast_field_values(field, places)]
