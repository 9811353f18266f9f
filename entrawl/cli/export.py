"""`entrawl export`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from entrawl.cli.options import examples, list_bytes
from entrawl.cli.output import note
from extractors.errors import EntrawlError, InputError

BINARY = ("parquet", "warc", "warc.gz")
SUFFIXES = (".jsonl", ".csv", ".txt", ".parquet", ".graphml", ".warc", ".warc.gz")

app = Typer()


@app.command(
    epilog=examples(
        "export uris --type person --output people.parquet",
        'export documents "The Beatles" --format csv > pages.csv',
        "export lyrics --folder lyrics",
        "export warc --output pages.warc.gz",
    )
)
def export(
    what: Annotated[
        str, Argument(metavar="WHAT", help="uris, entities, documents, warc, lyrics or cooccurrence.")
    ],
    names: Annotated[
        list[str] | None, Argument(metavar="NAME", help="Only these entities, artists or terms.")
    ] = None,
    file: Annotated[
        Path | None, Option(metavar="FILE", help="A list of names, or - for standard input.")
    ] = None,
    kind: Annotated[
        str | None, Option("--type", metavar="TYPE", help="Only person, place, organisation or work.")
    ] = None,
    run: Annotated[int | None, Option(metavar="JOB", help="Only this co-occurrence job.")] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="By default standard output.")
    ] = None,
    form: Annotated[
        str | None,
        Option("--format", metavar="FORMAT", help="jsonl, csv, parquet or graphml. By default the suffix."),
    ] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace the output if it exists.")] = False,
    folder: Annotated[
        Path | None, Option(metavar="DIR", help="Write lyrics here, as .txt and .lrc files.")
    ] = None,
    beside_tracks: Annotated[
        bool, Option("--beside-tracks", help="Write those files beside each track.")
    ] = False,
    json: Annotated[bool, Option("--json", hidden=True)] = False,
) -> None:
    """Write results as JSON Lines, CSV, Parquet or WARC."""
    from entrawl.api.export import Exports
    from uristore.export.kinds import choose_format

    what, form = what.lower(), form or ("jsonl" if json else None)
    for name in names or ():
        if not output and name.lower().endswith(SUFFIXES):
            raise InputError(
                f"{name} would be taken for a name; write it with --output, or read it with --file"
            )
    chosen = [*(names or []), *(_read_names(what, file) if file else [])] or None
    if folder or beside_tracks:
        if what != "lyrics" or (folder and beside_tracks) or any((output, form, kind, run, overwrite)):
            raise InputError(
                "--folder and --beside-tracks are for lyrics; give one of them, and only artists"
            )
        _write_lyrics_files(folder, chosen)
        return
    to_file = output is not None and output != Path("-")
    if not to_file and sys.stdout.isatty() and choose_format(what, form) in BINARY:
        raise InputError("this format is not for a terminal; name a file with --output")
    with Exports() as api:
        target = output if output and to_file else sys.stdout.buffer
        count = api.export(what, target, names=chosen, kind=kind, run=run, form=form, overwrite=overwrite)
    if to_file or not count:
        note(f"Wrote {count:,} {'record' if count == 1 else 'records'}{f' to {output}' if to_file else ''}.")
    if what == "warc" and not count:
        note("Only fetched pages can be written, until they are pruned; crawl them again with --refresh.")


def _read_names(what: str, file: Path) -> list[str]:
    from extractors.lists import NAME, Column, read_entities, read_names

    data = list_bytes(file)
    if what in ("lyrics", "cooccurrence"):
        return read_names(data, str(file), Column("artist", ("name", "band")) if what == "lyrics" else NAME)
    return read_entities(data, str(file))


def _write_lyrics_files(folder: Path | None, artists: list[str] | None) -> None:
    from entrawl.api.song import Songs

    with Songs() as api:
        files = api.export_lyrics(folder, artists=artists)
    note(f"Files written: {len(files.written):,}. Left as they were: {len(files.existing):,}.")
    if not (folder or files.written or files.existing or files.failed):
        note("No track has lyrics yet. Find them with `entrawl song --library FOLDER`, or use --folder.")
    for path, reason in files.failed.items():
        note(f"{path}: {reason}")
    if files.failed:
        raise EntrawlError("the files above could not be written; correct that and export again")
