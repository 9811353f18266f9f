"""What can be exported, and in which formats."""

from collections.abc import Sequence
from typing import BinaryIO

from msgspec import Struct
from sqlalchemy import Connection

from extractors.errors import InputError
from uristore.export import records
from uristore.export.tables import WRITERS, write_table
from uristore.export.warc import write_warc

TABLES = tuple(WRITERS)
# The first format of each is its default.
FORMATS = {
    "uris": TABLES,
    "entities": TABLES,
    "documents": TABLES,
    "warc": ("warc.gz", "warc"),
    "lyrics": TABLES,
    "cooccurrence": (*TABLES, "graphml"),
}
SUFFIXES = {"json": "jsonl", "ndjson": "jsonl", "pq": "parquet"}


class Selection(Struct, frozen=True):
    names: Sequence[str] | None = None
    kind: str | None = None
    run: int | None = None


def choose_format(what: str, form: str | None, file_name: str = "") -> str:
    """The format that was asked for, or else the one that the file's name implies."""
    if what not in FORMATS:
        raise InputError(f"cannot export {what!r}; choose from {', '.join(FORMATS)}")
    known = FORMATS[what]
    if not form and "." not in file_name:
        return known[0]
    asked = (form or file_name).lower()
    for suffix in (*known, *SUFFIXES):
        if f".{asked}".endswith(f".{suffix}") and SUFFIXES.get(suffix, suffix) in known:
            return SUFFIXES.get(suffix, suffix)
    raise InputError(f"cannot write {what} as {asked!r}; use the suffix or --format {', '.join(known)}")


def export(connection: Connection, what: str, form: str, selection: Selection, file: BinaryIO) -> int:
    """The number of records written."""
    if selection.run is not None and what != "cooccurrence":
        raise InputError(f"{what} belong to no run; leave out --run")
    if selection.kind and what in ("cooccurrence", "lyrics"):
        raise InputError(f"only entities have a type; leave out --type for {what}")
    if what == "cooccurrence":
        return _export_cooccurrence(connection, form, selection, file)
    if what == "lyrics":
        from uristore.export.lyrics import LyricsRecord, lyrics_records

        return write_table(file, form, LyricsRecord, lyrics_records(connection, selection.names))
    batches = records.chosen(connection, selection.names, selection.kind)
    some = None if selection == Selection() else batches  # Pages need not belong to any entity.
    match what:
        case "uris":
            return write_table(file, form, records.UriRecord, records.uri_records(connection, batches))
        case "entities":
            return write_table(file, form, records.EntityRecord, records.entity_records(connection, batches))
        case "documents":
            return write_table(file, form, records.DocumentRecord, records.document_records(connection, some))
        case _:
            return write_warc(file, connection, some, compress=form.endswith(".gz"))


def _export_cooccurrence(connection: Connection, form: str, selection: Selection, file: BinaryIO) -> int:
    from uristore.export.cooccurrence import PairRecord, pair_records, write_graphml

    if form == "graphml":
        return write_graphml(file, connection, selection.names, selection.run)
    return write_table(file, form, PairRecord, pair_records(connection, selection.names, selection.run))
