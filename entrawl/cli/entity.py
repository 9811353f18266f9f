"""`entrawl entity`."""

import shlex
import time
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from entrawl.cli.collection import describe, print_uris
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
from entrawl.cli.output import heading, note, say

if TYPE_CHECKING:
    from entrawl.api.job import Job
    from workers.jobs.entity.reporting import EntityResult

SHOWN = 10  # URIs of each entity, for people.
OTHERS_SHOWN = 5
RELATED_SHOWN = 8
PREVIEW_SECONDS = 4  # A job that ends sooner needs no preview.

app = Typer()


@app.command(
    epilog=examples(
        'entity "The Beatles"', "entity Q42 --lang de --dates 3", "entity --file names.csv --dry-run"
    )
)
def entity(
    names: Annotated[
        list[str] | None, Argument(metavar="NAME_OR_QID", help="Put quotes round a name.")
    ] = None,
    file: Annotated[
        Path | None, Option(metavar="FILE", help="A list of names or QIDs, or - for standard input.")
    ] = None,
    lang: Annotated[str, Option(metavar="CODE", help="The Wikipedia, and the language of names.")] = "en",
    pages: Annotated[int, Option(min=0, metavar="N", help="Fetch this many of the best pages.")] = SHOWN,
    dates: Annotated[int, Option(min=0, metavar="N", help="Date this many of the best URIs.")] = SHOWN,
    extractor: Extractor = None,
    source: Sources = None,
    refresh: Refresh = False,
    detach: Detach = False,
    dry_run: DryRun = False,
    json: Json = False,
) -> None:
    """Collect, rank and date the URIs of people, places, organisations and works."""
    from entrawl.api.entities import Entities
    from entrawl.cli.running import start
    from extractors.lists import read_entities

    refuse_lists(names or ())
    if names and len(names) > 1 and all(name.isalpha() for name in names):
        note(f"Taking these as {len(names)} names. If they are one, put quotes round it.")
    wanted = [*(names or []), *(read_entities(list_bytes(file), str(file)) if file else [])]
    with Entities(extractor=extractor) as api:
        plan = api.plan_entity(
            wanted, lang=lang, pages=pages, dates=dates, sources=source or (), refresh=refresh
        )
        preview = Preview().show if len(wanted) == 1 else None
        start(api, plan, show, detach=detach, dry_run=dry_run, json=json, preview=preview)


def show(results: Iterable["EntityResult"]) -> None:
    for result in results:
        key = result.entity.key
        is_bare = key.startswith("name:")
        heading(f"{result.entity.label} (known only by this name)" if is_bare else describe(result.entity))
        if result.others:
            say(
                "Did you mean one of these? Give its key:"
                if is_bare
                else "Others have this name; give a key for one:"
            )
            for other in result.others[:OTHERS_SHOWN]:
                say(f"  {describe(other)}")
            if more := len(result.others[OTHERS_SHOWN:]):
                say(f"  and {more} more, which --json lists")
        print_uris(result.uris[:SHOWN])
        if len(result.uris) > SHOWN:
            say(f"{len(result.uris) - SHOWN:,} more: entrawl uris {shlex.quote(key)} --limit 0")
        elif not result.uris:
            say("No URI was found.")
        if result.related:
            say(f"Related: {', '.join(other.label for other in result.related[:RELATED_SHOWN])}")
        for problem in result.problems:
            say(f"Problem with {problem.source}: {problem.detail or problem.reason}")
        say()


class Preview:
    """Lists the best URIs on stderr as they come in, since the archives take a minute to date them."""

    def __init__(self) -> None:
        self._due = time.monotonic() + PREVIEW_SECONDS
        self._shown: set[str] = set()

    def show(self, job: "Job[EntityResult]") -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + 1
        [result] = job.results()
        new = [uri for uri in result.uris[:SHOWN] if uri.key not in self._shown]
        if new and not self._shown:
            note(f"Found so far for {result.entity.label}:")
        for uri in new:
            self._shown.add(uri.key)
            note(f"  {uri.url}")
