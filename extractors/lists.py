"""The one reader of users' lists, however a spreadsheet, an editor or a form saved them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from extractors.errors import InputError
from extractors.names import tag_key
from extractors.uris import unify

MAX_LIST_BYTES = 64 * 2**20  # Over a million names. Lists are held in memory.
HEADER_ROWS = 12  # How far down a header may stand, under titles and notes.
# A short list is too little evidence to tell more code pages apart.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
BINARY = {
    b"PK\x03\x04": "a workbook or a zip file",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"%PDF-": "a PDF file",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "compressed",
}
SEPARATORS = ("\t", ";", "|", ",")
DASH = " - "
WHOLE_LINE = "\n"
# Excel's note of its separator, comments, and Markdown's fences and table rules.
NOT_DATA = re.compile(r"^(?:\"?sep=.\"?|#(?: .*)?|```\w*|\|?(?: *:?-{3,}:? *\|?)+)$", re.MULTILINE)
INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\ufeff\u200b\x1a]")  # Terminal colours too.
BARE_ADDRESS = re.compile(r"(?:[\w-]+(?:\.[\w-]+)+|localhost)(?::\d+)?(?:[/?#].*)?")

Record = tuple[int, list[str]]


class Column(Struct, frozen=True):
    """Without a header, columns stand in the order in which they are given."""

    name: str
    synonyms: tuple[str, ...] = ()  # Other headings, best first. Case, spacing and plurals are ignored.
    required: bool = True
    rest: bool = False  # As the last column it takes the cells to its right too; see `Row.several`.
    pattern: str | None = None  # Values that tell a second column from the rest of a name with a comma.


class Row(Struct, frozen=True):
    line: int
    cells: dict[str, str]  # For every column; "" where the list has no value.

    def __getitem__(self, column: str) -> str:
        return self.cells[column]

    def several(self, column: str) -> list[str]:
        """The values of a cell such as `Fab Four; Beatles`."""
        return [value for part in re.split(r"[\t|;]", self[column]) if (value := part.strip())]


class Layout(Struct, frozen=True):
    separator: str
    places: dict[str, int]
    width: int
    header: Record = (0, [])


NAME = Column(
    "name",
    (
        "entity",
        "entity name",
        "full name",
        "instance",
        "label",
        "title",
        "artist",
        "band",
        "person",
        "organisation",
        "organization",
        "qid",
    ),
)
URL = Column("url", ("uri", "link", "address", "web address", "website", "href"))


def read_list_file(path: Path) -> bytes:
    """All of the file, or enough to know that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_LIST_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; check the path") from error


def read_table(data: bytes | str, columns: Sequence[Column], origin: str = "the list") -> list[Row]:
    """The rows of a saved or pasted list. `origin` names it in messages."""
    text = NOT_DATA.sub("", _decode(data, origin))
    layout = _find_header(text, columns, origin) or _guess_layout(text, columns, origin)
    header_line, header = layout.header
    rows = [
        _row(line, cells, layout, columns, origin)
        for line, cells in _records(text, layout.separator)
        if line > header_line and cells != header
    ]
    if not rows:
        raise InputError(f"{origin} has no entries; give one {columns[0].name} a line")
    return rows


def read_names(data: bytes | str, origin: str = "the list", column: Column = NAME) -> list[str]:
    """Each name once, in order."""
    return list(dict.fromkeys(row[column.name] for row in read_table(data, [column], origin)))


def read_urls(data: bytes | str, origin: str = "the list") -> list[str]:
    """Each URL once, in order. One that is no address stays, so that its result can say so."""
    urls = list(dict.fromkeys(with_scheme(row["url"]) for row in read_table(data, [URL], origin)))
    if not any(map(unify, urls)):
        raise InputError(f"{origin} holds no http(s) address; give one a line, or a column headed 'url'")
    return urls


def with_scheme(typed: str) -> str:
    """`example.org/tour` as a browser would take it."""
    return f"http://{typed}" if BARE_ADDRESS.fullmatch(typed) else typed


def _decode(data: bytes | str, origin: str) -> str:
    if len(data) > MAX_LIST_BYTES:
        raise InputError(f"{origin} is over the limit of {MAX_LIST_BYTES // 2**20} MiB; split it")
    advice = "save it as CSV or plain text in UTF-8"
    if isinstance(data, bytes):
        from charset_normalizer import from_bytes

        for mark, kind in BINARY.items():
            if data.startswith(mark):
                raise InputError(f"{origin} is {kind}, not a text list; {advice}")
        match = from_bytes(data, cp_isolation=ENCODINGS, threshold=0.5, preemptive_behaviour=False).best()
        if match is None:
            raise InputError(f"{origin} is binary or in an unknown encoding; {advice}")
        data = str(match)
    if "\0" in data:
        raise InputError(f"{origin} is binary or in an unknown encoding; {advice}")
    return unicodedata.normalize("NFC", re.sub("\r\n?", "\n", INVISIBLE.sub("", data)))


def _records(text: str, separator: str) -> Iterator[Record]:
    """Unlike `csv`, this keeps the quotes of `"Weird Al" Yankovic`, which do not enclose the cell."""
    between = " [-–—] " if separator == DASH else re.escape(separator)
    # A spreadsheet pads a single column with the separators of its empty neighbours.
    end = r"[,;\t]*+$\n?" if separator == WHOLE_LINE else rf"({between})|$\n?"
    bare = r"(?:[,;\t]*+[^,;\t\n]++)*+" if separator == WHOLE_LINE else rf"(?:(?!{between}).)*+"
    line, cells, breaks = 1, [], 0
    for match in re.finditer(rf'(?: *+"((?:[^"]++|"")*+)" *?|({bare}))(?:{end})()', text, re.MULTILINE):
        quoted, plain, more = match.group(1, 2, 3)
        cells.append(" ".join((plain if quoted is None else quoted.replace('""', '"')).split()))
        breaks += match[0].count("\n")
        if not more:
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield line, cells
            line, cells, breaks = line + breaks, [], 0


def _heading(cell: str) -> str:
    return re.sub("(?:ies|y|es|e|s)$", "", tag_key(cell))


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


def _find_header(text: str, columns: Sequence[Column], origin: str) -> Layout | None:
    layouts = [
        Layout(separator, places, len(cells), (line, cells))
        for separator in (WHOLE_LINE, *SEPARATORS, DASH)
        for line, cells in islice(_records(text, separator), HEADER_ROWS)
        if (places := _places(cells, columns))
    ]
    if not layouts:
        return None
    layout = max(layouts, key=lambda one: (len(one.places), one.width > 1, -one.header[0]))
    line, (heading, *_) = layout.header
    above = [number for number, _ in islice(_records(text, WHOLE_LINE), HEADER_ROWS) if number < line]
    if layout.width == 1 and len(above) > 2 and above[-1] == line - 1:
        raise InputError(
            f"{origin}, line {line}: {heading!r} could be a header or an entry; "
            f"start the list with the line {columns[0].name!r}, or delete the lines above the header"
        )
    return layout


def _guess_layout(text: str, columns: Sequence[Column], origin: str) -> Layout:
    required = sum(column.required for column in columns)
    separator = "\t" if re.search(r"\S *\t+ *\S", text) else _guess_separator(text, columns, required, origin)
    line, first = next(_records(text, separator), (0, []))
    loose = [replace(column, required=False) for column in columns]
    if 0 in (places := _places(first, loose)).values() or len(places) > 1:
        missing = next(column.name for column in columns if column.name not in places)
        raise InputError(f"{origin}, line {line}: the header {first} lacks {missing!r}; name that column so")
    if separator == "," and not columns[-1].rest and re.search(r",\S", text):
        # "Earth, Wind & Fire,September" would pass for an artist, a title and an album.
        for line, row in enumerate(re.sub(r'"[^"\n]*"', "", text).split("\n"), 1):
            if ", " in row and row.count(",") >= required:
                raise InputError(f"{origin}, line {line}: a value may hold a comma; put quotes round it")
    return Layout(separator, {column.name: at for at, column in enumerate(columns)}, len(columns))


def _guess_separator(text: str, columns: Sequence[Column], required: int, origin: str) -> str:
    # People put a space after a comma in a name. Programs put none between cells.
    prose = not re.search(r",\S", text)
    order = (";", "|", DASH, ",") if prose else (";", "|", ",", DASH)
    pattern = columns[1].pattern if len(columns) > 1 else None
    splits = {
        separator: [cells for _, cells in islice(_records(text, separator), 1000)] for separator in order
    }
    if required > 1 or (columns[-1].rest and len(columns) == 2):
        return max(order, key=lambda one: sum(_fits(cells, columns) for cells in splits[one]))
    for separator in (";", "|", ","):
        rows = splits[separator]
        seconds = [cells[1] for cells in rows if len(cells) > 1]
        if pattern and any(re.fullmatch(pattern, cell, re.IGNORECASE) for cell in seconds):
            return separator
        in_urls = all(re.fullmatch(r"https?://[^/,;|]+/\S*", separator.join(cells)) for cells in rows)
        if len(seconds) == len(rows) > 1 and not (separator == "," and prose) and not in_urls:
            raise InputError(
                f"{origin}, line {next(_records(text, separator))[0]}: {separator!r} seems to separate "
                f"columns, but none is headed {columns[0].name!r}; add a header line that says which it is"
            )
    return WHOLE_LINE


def _fits(cells: list[str], columns: Sequence[Column]) -> bool:
    return len(cells) > 1 and (len(cells) <= len(columns) or columns[-1].rest)


def _row(line: int, cells: list[str], layout: Layout, columns: Sequence[Column], origin: str) -> Row:
    values = {}
    width = layout.width
    for column in columns:
        at = layout.places.get(column.name, len(cells))
        if column.rest and at == layout.width - 1:
            values[column.name], width = "\t".join(cells[at:]), len(cells)
        else:
            values[column.name] = cells[at] if at < len(cells) else ""
        if column.required and not values[column.name]:
            names = ", ".join(column.name for column in columns if column.required)
            raise InputError(f"{origin}, line {line}: no {column.name} in {cells}; each row needs {names}")
        if values[column.name].startswith('"') and values[column.name].count('"') == 1:
            raise InputError(f"{origin}, line {line}: the quote in {values[column.name]} is never closed")
    if len(cells) > width:
        raise InputError(
            f"{origin}, line {line}: {len(cells)} cells where {width} are expected in {cells}; put quotes "
            f"round a value that holds {layout.separator!r}, or name every column in a header line"
        )
    return Row(line, values)
