"""What every part of the API stands on: the settings, the store, and jobs."""

from collections.abc import Collection, Iterable
from operator import index
from typing import TYPE_CHECKING, Any, Self, SupportsIndex

from entrawl.api.job import Job
from entrawl.settings import load_settings
from extractors.errors import InputError
from uristore import jobs
from uristore.jobs import JobRecord, JobState
from workers.plan import Plan, accept
from workers.workspace import Workspace

if TYPE_CHECKING:
    from workers.roster import Member

DAY = 86_400


class Base:
    def __init__(self, **settings: object) -> None:
        """Keyword arguments, such as `home` or `host_delay`, override the variables and `entrawl.toml`."""
        self.settings = load_settings(**settings)
        self._workspace = Workspace(self.settings)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._workspace.close()

    def submit(self, plan: Plan) -> Job[Any]:
        """Enqueue what a `plan_*` method returned."""
        return Job(self._workspace, accept(self._workspace.store, plan, self.settings.reuse_days * DAY))

    def job(self, number: int) -> Job[Any]:
        with self._workspace.store.read() as connection:
            return Job(self._workspace, jobs.get(connection, whole(number, "job")).id)

    def jobs(
        self, limit: int | None = 50, states: Collection[JobState] = (), before: int | None = None
    ) -> list[JobRecord]:
        """The newest jobs first. For the next page, pass the last id as `before`."""
        with self._workspace.store.read() as connection:
            return jobs.newest(connection, limit, states, before)

    def workers(self) -> list["Member"]:
        from workers.roster import Roster

        with self._workspace.redis() as redis:
            return Roster(redis.client, self._workspace.prefix).members()


def whole(given: object, what: str) -> int:
    if not isinstance(given, SupportsIndex) or index(given) < 0:
        raise InputError(f"the {what} is {given!r}; give a whole number, 0 or more")
    return index(given)


def entries(given: str | Iterable[str], what: str) -> list[str]:
    """One text or many, trimmed, each once and in order."""
    texts = list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]
    for text in texts:
        if not isinstance(text, str):
            raise InputError(f"the {what} {text!r} is not text; give it as a string, or leave it out")
    found = list(dict.fromkeys(filter(None, (str(text).strip() for text in texts))))
    if not found:
        raise InputError(f"no {what} was given; give at least one")
    for entry in found:
        if not entry.isascii() and entry.encode(errors="ignore").decode() != entry:
            raise InputError(f"the {what} {entry!a} is not valid text; check the terminal's encoding")
    return found
