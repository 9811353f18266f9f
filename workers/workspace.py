"""What one process needs to take part: its data folder, the store, and Redis.

Each is imported and opened when first used, so that a command pays only for what it needs.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from secrets import token_hex
from typing import TYPE_CHECKING

from sqlalchemy import URL

from extractors.errors import EntrawlError
from uristore.store import Store
from workers.settings import Settings

if TYPE_CHECKING:
    from uristore.search import SearchIndex
    from workers.redis_server import RedisServer


class Workspace:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @cached_property
    def home(self) -> Path:
        home = Path(self.settings.home)
        try:
            home.mkdir(0o700, parents=True, exist_ok=True)
            (home / ".lock").touch(0o600)
        except OSError as error:
            raise EntrawlError(
                f"cannot write to the data folder {home}: {error.strerror}; correct that or set ENTRAWL_HOME"
            ) from error
        return home

    @cached_property
    def store(self) -> Store:
        if self.settings.database_url:
            return Store(self.settings.database_url)
        file = self.home / "store.sqlite"
        if not file.exists():
            file.touch(0o600)  # SQLite gives its other files the same mode.
        return Store(URL.create("sqlite", database=str(file)))

    @cached_property
    def index(self) -> "SearchIndex":
        from uristore.search import SearchIndex

        return SearchIndex(self.store, self.home / "index")

    @cached_property
    def prefix(self) -> str:
        """Starts this store's keys in a Redis that others may share."""
        return f"entrawl:{self.store.id}:"

    @cached_property
    def machine(self) -> str:
        """Names this data folder, and so the machine whose files its imports can read."""
        name = self.home / "machine"
        with suppress(FileExistsError):
            name.symlink_to(token_hex(6))  # Made with its content in one step, unlike a file.
        return str(name.readlink())

    @contextmanager
    def redis(self) -> Iterator["RedisServer"]:
        from workers.redis_server import RedisServer

        with RedisServer(self.settings.redis_url, self.home) as server:
            yield server

    def close(self) -> None:
        if "store" in self.__dict__:
            self.store.close()
