"""Looking after an installation."""

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from entrawl.api.base import DAY, Base
from extractors.errors import InputError
from uristore import upkeep
from uristore.upkeep import Pruned

if TYPE_CHECKING:
    from workers.doctor import Check


class Upkeep(Base):
    def doctor(self) -> Iterator["Check"]:
        """Check the settings, disk, store, Redis, workers and sources."""
        from workers.doctor import examine

        return examine(self._workspace)

    def prune(self, days: float | None = None, *, compact: bool = False) -> Pruned:
        """Remove finished jobs and kept replies older than `days`, by default `keep_days`."""
        days = self.settings.keep_days if days is None else days
        if not days >= 0:
            raise InputError(f"cannot keep {days} days; give 0 or more")
        before, total = time.time() - days * DAY, Pruned()
        while True:
            with self._workspace.store.write() as connection:
                some = upkeep.prune_some(connection, before)
            if some == Pruned():
                break
            total = Pruned(total.jobs + some.jobs, total.replies + some.replies)
        if compact:
            upkeep.compact(self._workspace.store)
        return total

    def metrics(self) -> str:
        """The fleet's figures in Prometheus's text format."""
        from workers.metrics import render

        return render(self._workspace)
