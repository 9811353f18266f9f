"""Everything that `import entrawl` offers."""

from entrawl.api.collection import Collection
from entrawl.api.cooccur import Cooccurrences
from entrawl.api.crawl import Crawls
from entrawl.api.documents import Documents, Text
from entrawl.api.entities import Entities
from entrawl.api.evaluate import Evaluations
from entrawl.api.export import Exports
from entrawl.api.extract import Extracts
from entrawl.api.fleet import Fleets
from entrawl.api.imports import Imports
from entrawl.api.job import Job
from entrawl.api.song import Songs
from entrawl.api.standby import Standby
from entrawl.api.upkeep import Upkeep
from extractors.cooccurrence.results import Answer, Run, Snippet
from extractors.document import Document
from extractors.errors import EntrawlError, InputError
from extractors.lyrics.values import Song
from uristore.entities import Entity
from uristore.evaluation import Comparison, Evaluation
from uristore.jobs import JobRecord, Progress
from uristore.ranking import RankedUri
from uristore.related import Related
from uristore.search import Match
from uristore.songs import SongEntry, SongResult
from uristore.statistics import Statistics
from uristore.upkeep import Pruned
from workers.doctor import Check
from workers.events import Trouble
from workers.following import Update
from workers.imports.report import ImportReport
from workers.jobs.crawl import CrawlResult
from workers.jobs.entity.reporting import EntityResult
from workers.plan import Estimate, Plan
from workers.roster import Member

__all__ = [
    "Answer",
    "Check",
    "Comparison",
    "CrawlResult",
    "Document",
    "Entity",
    "EntityResult",
    "Entrawl",
    "EntrawlError",
    "Estimate",
    "Evaluation",
    "ImportReport",
    "InputError",
    "Job",
    "JobRecord",
    "Match",
    "Member",
    "Plan",
    "Progress",
    "Pruned",
    "RankedUri",
    "Related",
    "Run",
    "Snippet",
    "Song",
    "SongEntry",
    "SongResult",
    "Statistics",
    "Text",
    "Trouble",
    "Update",
]


class Entrawl(
    Entities,
    Songs,
    Cooccurrences,
    Crawls,
    Imports,
    Collection,
    Documents,
    Evaluations,
    Exports,
    Extracts,
    Fleets,
    Standby,
    Upkeep,
):
    """One data folder: its jobs and its collection."""
