"""The command line. Commands import what they need when they run, so that `--help` is quick."""

import errno
import os
import signal
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Annotated

import typer

from entrawl.cli.frame import Program, discard_output, framed
from extractors.errors import EntrawlError, InputError

# Each module has an `app` with its commands. This is their order in the help.
SECTIONS = {
    "Jobs and their results": ("entity", "song", "cooccur", "crawl", "imports"),
    "The collection": ("collection", "evaluate", "search", "export", "serve"),
    "Operations": ("jobs", "fleet", "doctor"),
    "Trying it out": ("demo", "extract"),
}

app = typer.Typer(
    cls=Program,
    help="Ranked, dated URIs for a name, consensus lyrics for a song, and categories for lists of names.",
    epilog="New here? `entrawl demo` needs no internet.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # It would print local variables, keys among them.
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for _section, _modules in SECTIONS.items():
    for _module in _modules:
        app.add_typer(framed(import_module(f"{__name__}.{_module}").app, _section))


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("entrawl", version("entrawl"))
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    from entrawl.cli.output import plain

    # A closed terminal or a `kill` cleans up as Ctrl-C does, unless `nohup` says to carry on.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(ending) is not signal.SIG_IGN:
            signal.signal(ending, signal.default_int_handler)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Starting its threads would slow every command.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="entrawl")
    except EntrawlError as error:
        print(f"entrawl: {plain(str(error))}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        discard_output()
        sys.exit("entrawl: the disk is full; make room, and run the command again")
