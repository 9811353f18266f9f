"""`entrawl song` and `entrawl lyrics`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from entrawl.cli.options import Detach, DryRun, Json, Refresh, Sources, examples, list_bytes
from entrawl.cli.output import note, print_json
from entrawl.cli.song_output import show
from extractors.errors import InputError

__all__ = ["app", "show"]

Explain = Annotated[bool, Option("--explain", help="Also show each version, and where they disagree.")]

app = Typer()


@app.command(
    epilog=examples(
        'song "The Beatles" "Lady Madonna" --explain',
        "song --file playlist.csv --json > lyrics.jsonl",
        "song --library ~/Music",
    )
)
def song(
    artist: Annotated[str | None, Argument(metavar="ARTIST", help="Who sings it.")] = None,
    title: Annotated[str | None, Argument(metavar="TITLE", help="The song.")] = None,
    file: Annotated[
        Path | None,
        Option(metavar="FILE", help="CSV, TSV, M3U or lines of `Artist - Title`; - is standard input."),
    ] = None,
    library: Annotated[Path | None, Option(metavar="DIR", help="A folder of tagged audio files.")] = None,
    explain: Explain = False,
    source: Sources = None,
    refresh: Refresh = False,
    detach: Detach = False,
    dry_run: DryRun = False,
    json: Json = False,
) -> None:
    """Find a song's lyrics, by the consensus of many sites."""
    from entrawl.api.song import Songs
    from entrawl.cli.running import start
    from extractors.lyrics.values import Song

    if artist is not None and title is None:
        raise InputError(
            'give the artist and the title apart, as in: entrawl song "The Beatles" "Lady Madonna"'
        )
    wanted = [] if artist is None or title is None else [Song(artist, title)]
    wanted += Songs.read_songs(list_bytes(file), str(file)) if file else []
    wanted += Songs.read_library(library) if library else []
    with Songs() as api:
        plan = api.plan_songs(wanted, sources=source or (), refresh=refresh, explain=explain)
        start(api, plan, show, detach=detach, dry_run=dry_run, json=json)


@app.command(
    epilog=examples('lyrics "The Beatles" "Lady Madonna"', 'lyrics "The Beatles" "Lady Madonna" --explain')
)
def lyrics(
    artist: Annotated[str, Argument(metavar="ARTIST", help="Who sings it.")],
    title: Annotated[str, Argument(metavar="TITLE", help="The song.")],
    explain: Explain = False,
    json: Json = False,
) -> None:
    """Print a song's stored lyrics."""
    from shlex import join

    from entrawl.api.song import Songs
    from uristore.songs import SongProblem, SongResult

    with Songs() as api:
        result = api.lyrics(artist, title)
    advice = f"it has not been searched for; run: {join(['entrawl', 'song', artist, title])}"
    if result:
        (print_json if json else show)([result if explain else result.without_evidence()])
    elif json:
        print_json([SongResult(artist, title, "not_found", [SongProblem("store", "not_searched", advice)])])
    else:
        note(f"{artist} - {title}: {advice}")
