"""Crawling."""

from collections.abc import Iterable, Sequence

from entrawl.api.base import Base, entries
from entrawl.api.job import Job
from extractors.lists import with_scheme
from workers.jobs import crawl
from workers.jobs.crawl import CrawlResult
from workers.plan import Plan


class Crawls(Base):
    def crawl(
        self, urls: str | Iterable[str], *, sources: Sequence[str] = (), refresh: bool = False
    ) -> Job[CrawlResult]:
        """Enqueue a job that fetches these pages, or reads them from the archives named in `sources`."""
        return self.submit(self.plan_crawl(urls, sources=sources, refresh=refresh))

    def plan_crawl(
        self, urls: str | Iterable[str], *, sources: Sequence[str] = (), refresh: bool = False
    ) -> Plan:
        addresses = entries(map(with_scheme, entries(urls, "URL")), "URL")
        return crawl.plan(self._workspace, addresses, sources, refresh)
