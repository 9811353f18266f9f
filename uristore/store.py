"""Opening the database, and its transactions."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, inspect, make_url, select, text
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError

from extractors.errors import EntrawlError, InputError
from uristore.schema.base import facts

MIGRATIONS = Path(__file__).with_name("migrations")
SQLITE_PRAGMAS = (
    "busy_timeout = 60000",  # Milliseconds to wait for another process's transaction.
    "page_size = 8192",
    "synchronous = FULL",  # An accepted job must survive a power cut.
    "cache_size = -16000",  # Kibibytes.
    "wal_autocheckpoint = 4000",  # Pages.
    "journal_size_limit = 67108864",
)
# A server that has gone silent is given up within half a minute.
POSTGRES_OPTIONS = {
    "application_name": "entrawl",
    "connect_timeout": "5",
    "tcp_user_timeout": "20000",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
}


class StoreError(EntrawlError):
    """The database cannot be used until someone mends it."""


class StoreUnavailableError(StoreError):
    """The database is busy or out of reach. The same transaction may succeed later."""


class Store:
    """A SQLite or PostgreSQL database, brought to the current schema when it is opened."""

    def __init__(self, url: str | URL) -> None:
        self.engine = _create_engine(url)
        event.listen(self.engine, "handle_error", _explain)
        self._migrate()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        # SQLite waits for the write lock only if it is asked for before the first read.
        with self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    def close(self) -> None:
        self.engine.dispose()

    @cached_property
    def id(self) -> str:
        """Tells this store from others that share a Redis or a data folder with it."""
        with self.read() as connection:
            return str(connection.scalar(select(facts.c.value).where(facts.c.name == "id")))

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            if self.engine.dialect.name == "sqlite":
                connection.exec_driver_sql(begin)
            yield connection

    def _migrate(self) -> None:
        known = sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))
        with self.read() as connection:
            stamped = inspect(connection).has_table("entrawl_version")
            version = connection.scalar(text("SELECT version_num FROM entrawl_version")) if stamped else None
        if version == known[-1]:
            return
        if version and version not in known:
            raise StoreError(f"the store has format {version}, which a newer Entrawl wrote; upgrade Entrawl")
        from uristore.migrations.runner import upgrade  # Alembic is slow to import, and seldom needed.

        with self.write() as connection:
            lock(connection, "migration")
            upgrade(connection)


def lock(connection: Connection, name: str) -> None:
    """Keep out other writers of `name` until the transaction ends. SQLite has one writer anyway."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(zlib.crc32(name.encode()))))


def _create_engine(address: str | URL) -> Engine:
    advice = "ENTRAWL_DATABASE_URL must look like postgresql://user:password@host/name or sqlite:///path"
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise InputError(advice) from None
    backend = url.get_backend_name()
    if backend in ("postgres", "postgresql"):
        return create_engine(
            url.set(drivername="postgresql+psycopg", query={**POSTGRES_OPTIONS, **url.query}),
            paramstyle="format",
            pool_pre_ping=True,
            hide_parameters=True,
        )
    if backend != "sqlite" or url.database in (None, "", ":memory:"):
        raise InputError(advice)
    engine = create_engine(url, connect_args={"isolation_level": None}, hide_parameters=True)
    event.listen(engine, "connect", _tune_sqlite)
    return engine


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in (*SQLITE_PRAGMAS, "journal_mode = WAL"):
        connection.execute(f"PRAGMA {pragma}")


def _explain(context: ExceptionContext) -> StoreError | None:
    """Turn the driver's errors about the database itself into ours. Errors in a query stay as they are."""
    error = context.original_exception
    if context.is_pre_ping or type(error).__module__.partition(".")[0] not in ("sqlite3", "psycopg"):
        return None
    url = context.engine.url if context.engine else None
    place = url and (url.database if url.get_backend_name() == "sqlite" else url.set(query={}))
    cause = " ".join(str(error).split())
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "53100")):
        return StoreError(f"cannot write to the store at {place}: {cause}; free disk space, then run again")
    if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_CANTOPEN", "SQLITE_READONLY", "42501")):
        return StoreError(f"cannot use the store at {place}: {cause}; check the file and its permissions")
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "40")):
        return StoreUnavailableError(f"the store at {place} is busy: {cause}; try again")
    if context.is_disconnect or context.connection is None:
        return StoreUnavailableError(
            f"cannot reach the database at {place}: {cause}; start it or correct ENTRAWL_DATABASE_URL"
        )
    return None
