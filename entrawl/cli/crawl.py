"""`entrawl crawl`."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from entrawl.cli.options import (
    Detach,
    DryRun,
    Extractor,
    Json,
    Refresh,
    Sources,
    examples,
    list_bytes,
    refuse_lists,
)
from entrawl.cli.output import heading, say

if TYPE_CHECKING:
    from workers.jobs.crawl import CrawlResult

app = Typer()


@app.command(epilog=examples("crawl https://example.org/", "crawl --file urls.txt --json > pages.jsonl"))
def crawl(
    urls: Annotated[list[str] | None, Argument(metavar="URL", help="The pages.")] = None,
    file: Annotated[
        Path | None, Option(metavar="FILE", help="A list of URLs, or - for standard input.")
    ] = None,
    extractor: Extractor = None,
    source: Sources = None,
    refresh: Refresh = False,
    detach: Detach = False,
    dry_run: DryRun = False,
    json: Json = False,
) -> None:
    """Fetch pages and extract their main text."""
    from entrawl.api.crawl import Crawls
    from entrawl.cli.running import start
    from extractors.lists import read_urls

    refuse_lists(urls or ())
    listed = read_urls(list_bytes(file), str(file)) if file else []
    with Crawls(extractor=extractor) as api:
        plan = api.plan_crawl([*(urls or []), *listed], sources=source or (), refresh=refresh)
        start(api, plan, show, detach=detach, dry_run=dry_run, json=json)


def show(results: Iterable["CrawlResult"]) -> None:
    for result in results:
        heading(result.title or result.url)
        if result.ok:
            say(f"{result.url}\n\n{result.text}\n")
        else:
            say(f"{result.reason}{f': {result.detail}' if result.detail else ''}\n")
