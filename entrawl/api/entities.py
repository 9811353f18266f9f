"""Collecting entities' URIs."""

from collections.abc import Iterable, Sequence

from entrawl.api.base import Base, entries
from entrawl.api.job import Job
from workers.jobs.entity.planning import plan
from workers.jobs.entity.reporting import EntityResult
from workers.jobs.entity.values import Options
from workers.plan import Plan

BEST = 10  # URIs of each entity. Wayback dates 24 a minute.


class Entities(Base):
    def entity(
        self,
        names: str | Iterable[str],
        *,
        lang: str = "en",
        pages: int = BEST,
        dates: int = BEST,
        sources: Sequence[str] = (),
        refresh: bool = False,
    ) -> Job[EntityResult]:
        """Enqueue a job that collects URIs for names or QIDs, then reads and dates the best of each."""
        return self.submit(
            self.plan_entity(names, lang=lang, pages=pages, dates=dates, sources=sources, refresh=refresh)
        )

    def plan_entity(
        self,
        names: str | Iterable[str],
        *,
        lang: str = "en",
        pages: int = BEST,
        dates: int = BEST,
        sources: Sequence[str] = (),
        refresh: bool = False,
    ) -> Plan:
        options = Options(lang.strip().lower(), pages, dates, refresh, self.settings.extractor)
        return plan(self._workspace, entries(names, "name"), sources, options)
