"""`entrawl extract`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from entrawl.cli.options import Extractor, Json, examples
from entrawl.cli.output import heading, note, print_json, say

app = Typer()
extract = Typer(help="Run one extractor on saved files. This needs no Redis.", no_args_is_help=True)
app.add_typer(extract, name="extract")

Files = Annotated[
    list[Path],
    Argument(metavar="FILE", help="HTML or .txt files, plain or gzipped, or - for standard input."),
]


@extract.command(epilog=examples("extract document page.html", "extract document saved/*.html.gz --json"))
def document(files: Files, extractor: Extractor = None, json: Json = False) -> None:
    """Print the title, date and main text of saved pages."""
    from msgspec.structs import asdict

    from entrawl.cli.saved import extract_each
    from entrawl.settings import load_settings
    from extractors.document import read_document

    settings = load_settings(extractor=extractor)
    results = extract_each(files, partial(read_document, extractor=settings.extractor), settings.page_bytes)
    if json:
        print_json({"path": path, **asdict(found)} for path, found in results)
        return
    for path, found in results:
        heading(found.title or path)
        say(", ".join(filter(None, [path, found.date])))
        say(f"\n{found.text.removeprefix(found.title + chr(10) * 2) or '(no main text)'}\n")


@extract.command(
    epilog=examples('extract lyrics page.html --artist "The Beatles" --title "Lady Madonna"'),
)
def lyrics(
    files: Files,
    artist: Annotated[str, Option(metavar="ARTIST", help="Who sings it.")],
    title: Annotated[str, Option(metavar="TITLE", help="The song. Pages about any other give no lyrics.")],
    json: Json = False,
) -> None:
    """Print one song's lyrics from saved pages."""
    from entrawl.api.base import entries
    from entrawl.cli.saved import extract_each
    from entrawl.settings import load_settings
    from extractors.lyrics.extract import extract_lyrics

    read = partial(extract_lyrics, artist=entries(artist, "artist")[0], title=entries(title, "title")[0])
    results = extract_each(files, read, load_settings().page_bytes)
    if json:
        print_json({"path": path, "lyrics": found.lyrics, "reason": found.reason} for path, found in results)
        return
    for path, found in results:
        if len(files) > 1 or found.reason != "found":
            note(f"{path}: {found.reason}")
        if found.lyrics:
            say(found.lyrics + "\n" * (len(files) > 1))


@extract.command(epilog=examples("extract fingerprint versions/*.txt"))
def fingerprint(files: Files, json: Json = False) -> None:
    """Print the five words that identify each text, or the verse on each page."""
    from entrawl.cli.saved import extract_each
    from entrawl.settings import load_settings
    from extractors.lyrics.extract import page_fingerprint

    results = extract_each(files, page_fingerprint, load_settings().page_bytes)
    if json:
        print_json({"path": path, "fingerprint": words} for path, words in results)
        return
    for path, words in results:
        say(f"{path}: {' '.join(words)}")
