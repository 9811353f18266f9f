"""`entrawl export`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from entrawl.cli.options import examples, list_bytes
from entrawl.cli.output import note
from extractors.errors import InputError

BINARY = ("parquet", "warc", "warc.gz")

app = Typer()


@app.command(
    epilog=examples(
        "export uris --type person --output people.parquet",
        'export documents "The Beatles" --format csv > pages.csv',
        "export warc --output pages.warc.gz",
    )
)
def export(
    what: Annotated[
        str, Argument(metavar="WHAT", help="uris, entities, documents, warc, lyrics or cooccurrence.")
    ],
    names: Annotated[list[str] | None, Argument(help="Only these. By default all.")] = None,
    file: Annotated[Path | None, Option(help="A list of names, or - for standard input.")] = None,
    kind: Annotated[
        str | None, Option("--type", metavar="TYPE", help="Only person, place, organisation or work.")
    ] = None,
    run: Annotated[int | None, Option(metavar="JOB", help="Only this co-occurrence job.")] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="By default standard output.")] = None,
    form: Annotated[
        str | None,
        Option("--format", metavar="FORMAT", help="jsonl, csv, parquet or graphml. By default the suffix."),
    ] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace the output if it exists.")] = False,
    json: Annotated[bool, Option("--json", hidden=True)] = False,
) -> None:
    """Write results as JSON Lines, CSV, Parquet or WARC."""
    from entrawl.api.export import Exports
    from extractors.lists import read_names
    from uristore.export.kinds import choose_format

    what, form = what.lower(), form or ("jsonl" if json else None)
    chosen = [*(names or []), *(read_names(list_bytes(file), str(file)) if file else [])] or None
    to_file = output is not None and output != Path("-")
    if not to_file and sys.stdout.isatty() and choose_format(what, form) in BINARY:
        raise InputError("this format is not for a terminal; name a file with --output")
    with Exports() as api:
        target = output if output and to_file else sys.stdout.buffer
        count = api.export(what, target, names=chosen, kind=kind, run=run, form=form, overwrite=overwrite)
    if to_file or not count:
        note(f"Wrote {count:,} {'record' if count == 1 else 'records'}{f' to {output}' if to_file else ''}.")
