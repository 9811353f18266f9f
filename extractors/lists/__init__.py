"""The one reader of users' lists, however a spreadsheet, an editor or a form saved them."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from extractors.errors import InputError
from extractors.lists.layout import Column, Layout, find_layout
from extractors.lists.text import MAX_LIST_BYTES, decode, read_list_file, records, trimmed
from extractors.uris import unify

__all__ = [
    "ENTITY_FACTS",
    "MAX_LIST_BYTES",
    "NAME",
    "Column",
    "Row",
    "read_entities",
    "read_list_file",
    "read_names",
    "read_table",
    "read_urls",
    "with_scheme",
]

NAME = Column(
    "name",
    (
        *("entity", "entity name", "full name", "instance", "label", "item label", "title"),
        *("artist", "band", "person", "organisation", "organization", "qid"),
    ),
)
QID = r"(?:\S*/)?Q\d+"  # Alone, or ending an item's address.
ENTITY_FACTS = (
    Column("qid", ("wikidata", "wikidata id", "wikidata qid", "item"), required=False, pattern=QID),
    Column("type", ("kind", "entity type", "class"), required=False),
    Column("aliases", ("alias", "other names", "aka", "synonyms"), required=False, rest=True),
)
URL = Column("url", ("uri", "link", "address", "web address", "website", "href"))
BARE_ADDRESS = re.compile(r"(?:[\w-]++(?:\.[\w-]++)+|localhost)(?::\d+)?(?:[/?#].*)?")


class Row(Struct, frozen=True):
    line: int
    cells: dict[str, str]  # For every column; "" where the list has no value.

    def __getitem__(self, column: str) -> str:
        return self.cells[column]

    def several(self, column: str) -> list[str]:
        """The values of a cell such as `Fab Four; Beatles`."""
        return [value for part in re.split(r"[\t|;]", self[column]) if (value := part.strip())]


def read_table(data: bytes | str, columns: Sequence[Column], origin: str = "the list") -> list[Row]:
    """The rows of a saved or pasted list. `origin` names it in messages."""
    text = decode(data, origin)
    layout = find_layout(text, columns, origin)
    rows = [
        Row(line, _values(trimmed(cells), layout, columns, f"{origin}, line {line}"))
        for line, cells in records(text, layout.separator)
        if line > layout.header_line and cells != layout.header
    ]
    if not rows:
        raise InputError(f"{origin} has no entries; give one {columns[0].name} a line")
    return rows


def read_names(data: bytes | str, origin: str = "the list", column: Column = NAME) -> list[str]:
    """Each name once, in order."""
    return list(dict.fromkeys(row[column.name] for row in read_table(data, [column], origin)))


def read_entities(data: bytes | str, origin: str = "the list") -> list[str]:
    """As `read_names`, but where a row has a QID, that says who is meant."""
    rows = read_table(data, [replace(NAME, sparse=True), *ENTITY_FACTS], origin)
    for row in rows:
        if not (row["name"] or row["qid"]):
            raise InputError(f"{origin}, line {row.line}: no name or QID; fill one in, or delete the row")
        if row["qid"] and not re.fullmatch(QID, row["qid"], re.IGNORECASE):
            raise InputError(
                f"{origin}, line {row.line}: {row['qid']!r} is no QID; correct or clear the cell"
            )
    return list(dict.fromkeys(row["qid"] or row["name"] for row in rows))


def read_urls(data: bytes | str, origin: str = "the list") -> list[str]:
    """Each URL once, in order. One that is no address stays, so that its result can say so."""
    urls = list(dict.fromkeys(with_scheme(row["url"]) for row in read_table(data, [URL], origin)))
    if not any(map(unify, urls)):
        raise InputError(f"{origin} holds no http(s) address; give one a line, or a column headed 'url'")
    return urls


def with_scheme(typed: str) -> str:
    """`example.org/tour` as a browser would take it, and `<http://example.org/>` as a mail program would."""
    typed = typed[1:-1] if typed.startswith("<http") and typed.endswith(">") else typed
    return f"http://{typed}" if BARE_ADDRESS.fullmatch(typed) else typed


def _values(cells: list[str], layout: Layout, columns: Sequence[Column], where: str) -> dict[str, str]:
    values, width = {}, layout.width
    for column in columns:
        at = layout.places.get(column.name, len(cells))
        if column.rest and layout.is_last(column):
            value, width = "\t".join(cells[at:]), len(cells)
        else:
            value = cells[at] if at < len(cells) else ""
        if column.required and not (value or column.sparse):
            raise InputError(f"{where}: no {column.name} in {cells}; fill it in, or delete the row")
        if value.startswith('"') and value.count('"') == 1:
            raise InputError(f"{where}: the quote in {value} is never closed; close or delete it")
        values[column.name] = value
    if len(cells) > width:
        raise InputError(
            f"{where}: {len(cells)} cells in {cells}, but room for {width}; put quotes round a value "
            f"that holds {layout.separator!r}, or name every column in a header line"
        )
    return values
