"""The crawl job: fetch and extract the given pages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from msgspec import Struct, json
from sqlalchemy import Connection

from crawler.messages import Failure
from crawler.sources.base import Archive
from crawler.sources.registry import LOCAL
from extractors.document import Extractor
from extractors.errors import InputError
from extractors.uris import unify
from uristore import documents, parts
from workers.context import Context
from workers.plan import Estimate, Outcome, Part, Plan, title_of
from workers.sourcing import estimates, sources_for
from workers.visiting import visit, visit_archives
from workers.workspace import Workspace

# A host's URLs wait in Redis, not in a fetcher's slots: only those for this many seconds are let in.
SECONDS_AHEAD = 0.5
AT_ONCE = range(2, 33)
RESULTS_AT_ONCE = 100


class Options(Struct):
    extractor: Extractor
    live: bool


class CrawlResult(Struct):
    url: str
    ok: bool
    reason: str | None
    detail: str | None = None
    title: str | None = None
    text: str | None = None
    date: str | None = None  # Of publication.


class Stored(Struct):
    digest: str
    date: str | None


def plan(workspace: Workspace, urls: Sequence[str], sources: Sequence[str], refresh: bool) -> Plan:
    delay = workspace.settings.host_delay
    width = min(max(int(SECONDS_AHEAD / delay), AT_ONCE[0]), AT_ONCE[-1]) if delay else AT_ONCE[-1]
    batch = [Part("pages", position, url, url, _host(url), width) for position, url in enumerate(urls)]
    if sources:
        archives = sources_for(workspace, sources)
        for name, source in archives.items():
            if name != LOCAL and not isinstance(source, Archive):
                raise InputError(
                    f"{name} holds no pages; name an archive or `local`, or none for the live web"
                )
        costs = estimates(archives, dict.fromkeys(archives.keys() - {LOCAL}, 2 * len(urls)))
    else:
        hosts = Counter(part.line for part in batch if part.line)
        requests = hosts.total() + len(hosts)  # Each host is also asked for its robots.txt.
        costs = [Estimate("pages", requests, max(hosts.values(), default=0) * delay)]
    options = Options(workspace.settings.extractor, live=not sources)
    return Plan("crawl", title_of(urls, len(urls)), options, batch, sources, refresh, costs)


async def fetch(context: Context, options: Options, url: str) -> Outcome:
    if not (uri := unify(url)):
        return Outcome(problem=Failure("invalid_url", "not an http(s) address of at most 2,000 bytes"))
    if options.live:
        page = await visit(context, uri, options.extractor, url)
    else:
        page = await visit_archives(context, uri, options.extractor)
    if page.document and page.digest:
        return Outcome(Stored(page.digest, page.document.date), page.rows)
    passing = page.failure and page.failure.passing
    return Outcome(rows=page.rows, problem=page.failure, state="failed" if passing else "done")


def results(connection: Connection, job: int, start: int = 0) -> Iterator[CrawlResult]:
    while batch := parts.page(connection, job, "pages", start, RESULTS_AT_ONCE):
        outputs = [json.decode(part.output or "null", type=Stored | None) for part in batch]
        stored = documents.by_digest(connection, [output.digest for output in outputs if output])
        for part, output in zip(batch, outputs, strict=True):
            url = json.decode(part.input, type=str)
            if output:
                document = stored[output.digest]
                yield CrawlResult(url, True, None, None, document.title, document.text, output.date)
            else:
                yield CrawlResult(url, False, part.reason or part.state, part.detail)
        start = batch[-1].position + 1


def _host(url: str) -> str:
    uri = unify(url)
    return urlsplit(uri.url).netloc if uri else ""


STEPS = {"pages": fetch}
