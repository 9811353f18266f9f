"""What the steps of an entity job hand to each other."""

from collections.abc import Iterable

from msgspec import Struct, json

from crawler.messages import Failure
from crawler.sources.base import Source
from extractors.aboutness import Profile
from extractors.document import Extractor
from extractors.uris import Uri
from uristore.captures import SubjectReading, YearCapture
from uristore.rows import Row
from uristore.votes import Vote
from workers.context import Context
from workers.plan import Part

COLLECT, READ, DATE = "entities", "pages", "dates"

# Where a limit paces the work, only the parts for this many seconds run at once. Otherwise hundreds would
# share each request's turn, and none would end for hours.
SECONDS_AHEAD = 5
NARROWEST = 4


class Options(Struct):
    lang: str
    pages: int  # How many of each entity's best URIs are read,
    dates: int  # and how many are dated.
    refresh: bool
    extractor: Extractor
    local: bool = True  # False spares a search of a collection that has nothing to vote for.


class Wanted(Struct):
    name: str  # As given.
    batch: list[str] = []  # For a QID, those that are fetched in one request with it.


class EntitySummary(Struct, frozen=True):
    key: str  # A QID, `en:Title` or `name:...`.
    label: str
    type: str | None = None
    description: str | None = None


class SourceProblem(Struct, frozen=True):
    source: str
    reason: str
    detail: str = ""


class Collected(Struct):
    """The output of the first step."""

    entity: EntitySummary
    others: list[EntitySummary] = []
    problems: list[SourceProblem] = []
    archives: list[str] = []


class Finding(Struct):
    """An engine's hit, and what to store if it is about the entity."""

    uri: Uri
    is_likely: bool  # By its snippet. Then it votes unless its page speaks against it.
    vote: Vote
    reading: SubjectReading
    years: list[YearCapture]

    @property
    def rows(self) -> list[Row]:
        return [self.vote, self.reading, *self.years]


class ToRead(Struct):
    """The input of the second step."""

    subject: str
    profile: Profile
    doubts: list[Finding]  # Hits that their pages must decide.


def is_confined(context: Context) -> bool:
    """Whether the user chose the job's sources."""
    return bool(json.decode(context.job.sources))


def paced(part: Part, sources: Iterable[Source]) -> Part:
    if rates := [source.service.rate for source in sources if source.service.rate]:
        part.line, part.width = "paced", max(NARROWEST, int(min(rates) / 60 * SECONDS_AHEAD))
    return part


def as_failure(problems: list[SourceProblem]) -> Failure | None:
    """One failure for the part, whose detail names every source."""
    details = (f"{problem.source}: {problem.detail or problem.reason}" for problem in problems)
    return Failure(problems[0].reason, "; ".join(details)) if problems else None
