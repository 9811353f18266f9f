"""Prints docs/commands.md from the commands' own help."""

from collections.abc import Iterator
from typing import Any

from typer.main import get_command

from entrawl.cli import app

INTRODUCTION = """\
# Commands

`make docs` writes this page from each command's `--help`.

`entity`, `song`, `cooccur`, `crawl` and `import` are jobs. A job runs to its end, shows progress on stderr
and prints its result on stdout. It starts workers for itself unless a fleet is running. Ctrl-C stops them
and keeps the job, which `entrawl retry` resumes.

| Exit status | Meaning |
| --- | --- |
| 0 | done, which includes "nothing found" and a batch in which only some parts failed |
| 1 | failed or cancelled, which includes "no source could be reached" |
| 2 | wrong usage or input |
| 130 | interrupted |
| 141 | the reader closed the pipe, as `head` does |
"""


def commands(group: Any = None, parent: Any = None) -> Iterator[tuple[Any, Any]]:
    """Each command that does something, with its context."""
    group = group or get_command(app)
    parent = parent or group.context_class(group, info_name="entrawl", terminal_width=100)
    for name, command in group.commands.items():
        context = command.context_class(command, info_name=name, parent=parent)
        if hasattr(command, "commands"):
            yield from commands(command, context)
        else:
            yield command, context


def reference() -> str:
    sections = (
        f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
        for command, context in commands()
    )
    return "\n".join((INTRODUCTION, *sections))


if __name__ == "__main__":
    print(reference(), end="")
