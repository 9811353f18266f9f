"""Everything that `import entrawl` offers."""

from entrawl.api.crawl import Crawls
from entrawl.api.fleet import Fleets
from entrawl.api.job import Job
from extractors.errors import EntrawlError, InputError
from uristore.jobs import JobRecord, Progress
from workers.following import Update
from workers.jobs.crawl import CrawlResult
from workers.plan import Estimate, Plan

__all__ = [
    "CrawlResult",
    "Entrawl",
    "EntrawlError",
    "Estimate",
    "InputError",
    "Job",
    "JobRecord",
    "Plan",
    "Progress",
    "Update",
]


class Entrawl(Crawls, Fleets):
    """One data folder: its jobs and its collection."""
