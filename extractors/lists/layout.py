"""Working out a list's separator and columns, from its header or else from its rows."""

import re
from collections.abc import Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from extractors.errors import InputError
from extractors.lists.text import DASH, WHOLE_LINE, records
from extractors.names import tag_key

HEADER_ROWS = 12  # How far down a header may stand, under titles and notes.
SAMPLE_ROWS = 1000  # Read to guess a separator.


class Column(Struct, frozen=True):
    """Without a header, columns stand in the order in which they are given."""

    name: str
    synonyms: tuple[str, ...] = ()  # Other headings, best first. Case, spacing and plurals are ignored.
    required: bool = True
    sparse: bool = False  # Though the column is required, a row may leave it empty.
    rest: bool = False  # As the last column it takes the cells to its right too; see `Row.several`.
    pattern: str | None = None  # Values that tell a second column from the rest of a name with a comma.


class Layout(Struct, frozen=True):
    separator: str
    places: dict[str, int]
    width: int
    header: list[str] = []
    header_line: int = 0

    def is_last(self, column: Column) -> bool:
        at = self.places.get(column.name)
        return at == max(self.places.values()) and not any(self.header[at + 1 :])


def find_layout(text: str, columns: Sequence[Column], origin: str) -> Layout:
    return _from_header(text, columns, origin) or _from_rows(text, columns, origin)


def _from_header(text: str, columns: Sequence[Column], origin: str) -> Layout | None:
    layouts = [
        Layout(separator, places, len(cells), cells, line)
        for separator in (WHOLE_LINE, "\t", ";", "|", ",", DASH)
        for line, cells in islice(records(text, separator), HEADER_ROWS)
        if (places := _places(cells, columns))
    ]
    if not layouts:
        return None
    own = _heading(columns[0].name)  # It counts for more than a synonym, which may be a title: "Artists".
    layout = max(
        layouts,
        key=lambda one: (len(one.places), one.width > 1, own in map(_heading, one.header), -one.header_line),
    )
    line = layout.header_line
    above = [number for number, _ in islice(records(text, WHOLE_LINE), HEADER_ROWS) if number < line]
    if layout.width == 1 and len(above) > 2 and above[-1] == line - 1:
        raise InputError(
            f"{origin}, line {line}: {layout.header[0]!r} could be a header or an entry; "
            f"start the list with the line {columns[0].name!r}, or delete the lines above the header"
        )
    return layout


def _from_rows(text: str, columns: Sequence[Column], origin: str) -> Layout:
    separator = "\t" if re.search(r"\S *+\t++ *+\S", text) else _guess_separator(text, columns, origin)
    line, first = next(records(text, separator), (0, []))
    places = _places(first, [replace(column, required=False) for column in columns])
    needed = sum(column.required for column in columns)
    if 0 in places.values() or len(places) > 1 or places.get(columns[0].name, needed) < needed:
        missing = next(column.name for column in columns if column.name not in places)
        raise InputError(f"{origin}, line {line}: the header {first} lacks {missing!r}; name that column so")
    if separator == "," and not columns[-1].rest and not _is_prose(text):
        # "Earth, Wind & Fire,September" would pass for an artist, a title and an album.
        for line, row in enumerate(re.sub(r'"[^"\n]*"', "", text).split("\n"), 1):
            if ", " in row and row.count(",") >= sum(column.required for column in columns):
                raise InputError(f"{origin}, line {line}: a value may hold a comma; put quotes round it")
    return Layout(separator, {column.name: at for at, column in enumerate(columns)}, len(columns))


def _guess_separator(text: str, columns: Sequence[Column], origin: str) -> str:
    prose = _is_prose(text)
    order = (";", "|", DASH, ",") if prose else (";", "|", ",", DASH)
    splits = {one: [cells for _, cells in islice(records(text, one), SAMPLE_ROWS)] for one in order}
    second = columns[1] if len(columns) > 1 else None
    if second and (second.required or second.rest):
        most = len(text) if columns[-1].rest else len(columns)
        return max(
            order, key=lambda one: sum(1 < len(list(filter(None, row))) <= most for row in splits[one])
        )
    for separator in (";", "|", ","):
        rows = splits[separator]
        seconds = [cells[1] for cells in rows if any(cells[1:])]
        if (
            second
            and second.pattern
            and any(re.fullmatch(second.pattern, one, re.IGNORECASE) for one in seconds)
        ):
            return separator
        in_urls = all(re.fullmatch(r"https?://[^/,;|]+/\S*", separator.join(cells)) for cells in rows)
        if len(seconds) == len(rows) > 1 and not (separator == "," and prose) and not in_urls:
            raise InputError(
                f"{origin}, line {next(records(text, separator))[0]}: {separator!r} seems to separate "
                f"columns, but none is headed {columns[0].name!r}; add a header line that says which it is"
            )
    return WHOLE_LINE


def _is_prose(text: str) -> bool:
    """People put a space after a comma in a name. Programs put none between cells."""
    return not re.search(r",[^\s,]", text)


def _places(cells: list[str], columns: Sequence[Column]) -> dict[str, int]:
    """Where a header has each column, or nothing if it lacks a required one."""
    headings = [_heading(cell) for cell in cells]
    places: dict[str, int] = {}
    for column in columns:
        wanted = (_heading(name) for name in (column.name, *column.synonyms))
        found = (headings.index(name) for name in wanted if name in headings)
        if (place := next((at for at in found if at not in places.values()), None)) is not None:
            places[column.name] = place
        elif column.required:
            return {}
    return places


def _heading(cell: str) -> str:
    return re.sub("(?:ies|y|es|e|s)$", "", tag_key(cell))
