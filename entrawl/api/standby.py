"""For a program that offers jobs to others: what it can offer, and seeing to it that they run."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from crawler.sources.base import Source
from entrawl.api.base import Base
from workers.sourcing import sources_for
from workers.standby import standing_by


class Standby(Base):
    def sources(self) -> dict[str, Source]:
        """The sources that are switched on, by name."""
        return sources_for(self._workspace)

    @contextmanager
    def standby(self, work: bool = True) -> Iterator[None]:
        """Hold Redis open. With `work`, start workers as soon as a job waits and no fleet is running."""
        with self._workspace.redis() as redis, standing_by(self._workspace, redis) if work else nullcontext():
            yield
