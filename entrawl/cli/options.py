"""Options that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Option

from extractors.errors import InputError

LIST_SUFFIXES = (".txt", ".csv", ".tsv")

Json = Annotated[bool, Option("--json", help="Print JSON Lines and nothing else.")]
Detach = Annotated[bool, Option("--detach", help="Only enqueue the job, and print its id.")]
Refresh = Annotated[bool, Option("--refresh", help="Ignore kept replies.")]
DryRun = Annotated[bool, Option("--dry-run", help="Only estimate the requests and the time for each source.")]
Sources = Annotated[
    list[str] | None, Option("--source", metavar="NAME", help="Ask only this source. Can be repeated.")
]
Extractor = Annotated[
    str | None, Option("--extractor", metavar="NAME", help="Of main text: fast (the default) or trafilatura.")
]


def examples(*commands: str) -> str:
    """A command's epilog. The backspace keeps its lines from being wrapped."""
    return "\b\nExamples:\n" + "\n".join(f"  entrawl {command}" for command in commands)


def refuse_lists(arguments: Iterable[str]) -> None:
    """Without `--file`, a list's own name would be searched for, or fetched as a host."""
    for argument in arguments:
        if argument.lower().endswith(LIST_SUFFIXES) and "://" not in argument and Path(argument).is_file():
            raise InputError(f"{argument} is a file; to read it as a list, put --file before it")


def list_bytes(file: Path) -> bytes:
    """The content of a `--file`, where `-` is standard input."""
    from extractors.lists import read_list_file

    return read_list_file(Path("/dev/stdin") if file == Path("-") else file)
