"""`entrawl import`."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument, Option, Typer

from entrawl.cli.options import Detach, Extractor, Json, examples
from entrawl.cli.output import note, print_json, print_table, say

if TYPE_CHECKING:
    from extractors.datasets.formats import Kind
    from workers.imports.reading import Options
    from workers.imports.report import ImportReport

app = Typer()

KINDS = "entities, wikipedia, wikidata, dbpedia, bookmarks, warc, cdx or documents."
DAMAGE_SHOWN = 20
EXAMPLES = ("import entities names.csv", "import warc crawl/", "import wikipedia dewiki.xml.bz2 --lang de")


@app.command("import", epilog=examples(*EXAMPLES))
def import_files(
    kind: Annotated[str, Argument(metavar="KIND", help=KINDS)],
    files: Annotated[list[Path], Argument(metavar="FILE", help="Files, plain or compressed, or folders.")],
    lang: Annotated[
        str | None, Option(metavar="CODE", help="Of the Wikipedia, or of Wikidata's labels.")
    ] = None,
    extractor: Extractor = None,
    # Scripts pass it to every job. An import asks no source, so it always keeps to those named.
    _source: Annotated[list[str] | None, Option("--source", hidden=True)] = None,
    refresh: Annotated[bool, Option("--refresh", help="Start again instead of resuming.")] = False,
    detach: Detach = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Only check and list the files.")] = False,
    json: Json = False,
) -> None:
    """Load dumps, archives, bookmarks or your own lists into the collection."""
    from entrawl.api.imports import Imports
    from entrawl.cli.running import start

    with Imports(extractor=extractor) as api:
        plan = api.plan_import(cast("Kind", kind.lower()), files, lang=lang, refresh=refresh)
        options = cast("Options", plan.options)
        for text in options.notes:
            note(text)
        if not dry_run:
            start(api, plan, show, detach=detach, dry_run=False, json=json)
        elif json:
            print_json(options.files)
        else:
            print_table(("bytes", "file"), [(file.size, file.name) for file in options.files])


def show(reports: Iterable["ImportReport"]) -> None:
    for report in reports:
        counts = {
            "files": report.files,
            "records": report.records,
            **report.counts,
            "damaged": report.damaged,
        }
        print_table((report.kind, ""), counts.items())
        # That a file is cut off matters more than any one record.
        for skipped in sorted(report.damage, key=lambda skipped: not skipped.cut_off)[:DAMAGE_SHOWN]:
            say(f"{skipped.file}, {skipped.unit} {skipped.place}: {skipped.reason}")
        if report.damaged > DAMAGE_SHOWN:
            say(f"and {report.damaged - DAMAGE_SHOWN:,} more, which --json lists up to the thousandth")
