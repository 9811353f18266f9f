"""What all commands share: the layout of their help, and how they end when a pipe closes."""

import os
import re
import signal
import sys
from itertools import groupby
from typing import TYPE_CHECKING

from typer import Exit, Typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

if TYPE_CHECKING:
    from typer._click import Context, HelpFormatter

# Such as `x>=0`. A value out of range gets its own message.
RANGE_NOTE = re.compile(r"; [\d<=]*x[<>]=\d+(?=\]$)|  \[[\d<=]*x[<>]=\d+\]$")


class Command(TyperCommand):
    allow_extra_args = True  # `parse_args` refuses them, and names the usual cause.

    def parse_args(self, ctx: "Context", args: list[str]) -> list[str]:
        if extra := super().parse_args(ctx, args):
            ctx.fail(f"{' '.join(extra)!r} is more than it takes. Put quotes round a value that has spaces.")
        return []

    def invoke(self, ctx: "Context") -> None:
        try:
            try:
                super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:  # `| head` has seen enough, which is no failure.
            discard_output()
            raise Exit(128 + signal.SIGPIPE) from None

    def collect_usage_pieces(self, ctx: "Context") -> list[str]:
        return [piece.replace("{", "").replace("}", "") for piece in super().collect_usage_pieces(ctx)]

    def format_options(self, ctx: "Context", formatter: "HelpFormatter") -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                name, text = record[0], RANGE_NOTE.sub("", record[1])
                if isinstance(parameter, TyperArgument):
                    sections["Arguments"].append((name.partition(" ")[0], text))  # Less its Python type.
                else:
                    sections["Options"].append((name, text))
        for title, rows in sections.items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)


class Program(TyperGroup):
    def format_commands(self, ctx: "Context", formatter: "HelpFormatter") -> None:
        width = max(map(len, self.commands))
        for title, commands in groupby(self.commands.items(), lambda item: vars(item[1])["rich_help_panel"]):
            with formatter.section(title):
                formatter.write_dl(
                    [(name.ljust(width), one.get_short_help_str(100)) for name, one in commands]
                )


def framed(app: Typer, section: str) -> Typer:
    """Makes each of its commands a `Command`, listed under `section`."""
    for command in app.registered_commands:
        command.cls, command.rich_help_panel = Command, section
    for group in app.registered_groups:
        group.rich_help_panel = section
        if group.typer_instance:
            framed(group.typer_instance, section)
    return app


def discard_output() -> None:
    """Else Python tries again at exit to write what is buffered, and prints that failure too."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
