"""Printing. Data goes to stdout and the rest to stderr, and other people's text never steers the terminal."""

import re
import shutil
import sys
from collections.abc import Iterable, Sequence

# Control characters but tab and newline, and the marks that reorder the text around them.
UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
NARROWEST = 20  # Cells that the last column keeps, however narrow the terminal.


def plain(text: str) -> str:
    return UNSAFE.sub("", text)


def say(text: str = "") -> None:
    print(plain(text))


def note(text: str) -> None:
    sys.stdout.flush()  # In a log that takes both, the note follows what it is about.
    print(plain(text), file=sys.stderr, flush=True)


def heading(text: str) -> None:
    print(f"\033[1m{plain(text)}\033[0m" if sys.stdout.isatty() else plain(text))


def print_json(values: Iterable[object]) -> None:
    from msgspec import json

    encode = json.Encoder().encode
    for value in values:
        sys.stdout.buffer.write(encode(value) + b"\n")
    sys.stdout.buffer.flush()


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Numbers align right. On a terminal the last column is cut to fit, unless it holds a URL."""
    from rich.cells import cell_len, set_cell_size

    values = list(rows)
    table = [list(header), *([_cell(value) for value in row] for row in values)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    numeric = [any(isinstance(row[at], int | float) for row in values) for at in range(len(header))]
    room = max(shutil.get_terminal_size().columns - sum(widths[:-1]) - 2 * len(widths), NARROWEST)
    for number, row in enumerate(table):
        if sys.stdout.isatty() and cell_len(row[-1]) > room and "://" not in row[-1]:
            row[-1] = set_cell_size(row[-1], room - 1) + "…"
        padded = (
            gap + cell if right else cell + gap
            for cell, width, right in zip(row, widths, numeric, strict=True)
            for gap in [" " * (width - cell_len(cell))]
        )
        (say if number else heading)("  ".join(padded).rstrip())


def duration(seconds: float) -> str:
    for size, unit in ((86_400, "days"), (3600, "h"), (60, "min")):
        if seconds >= 2 * size:
            return f"{seconds / size:.0f} {unit}"
    return f"{seconds:.0f} s"


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.3f}"
    if isinstance(value, int):
        return f"{value:,}"
    return " ".join(plain(str(value)).split()) if value is not None else ""
