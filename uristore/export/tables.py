"""Streams of records as JSON Lines, CSV or Parquet. A record's type gives the columns."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, BinaryIO

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import astuple

from extractors.batches import batched

if TYPE_CHECKING:
    import pyarrow as pa

BATCH = 500  # Records encoded at once. Documents may be megabytes each.
ROW_GROUP_BYTES = 32 * 2**20
FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")

Batches = Iterable[Sequence[Struct]]
Writer = Callable[[BinaryIO, type[Struct], Batches], None]


def write_table(file: BinaryIO, form: str, kind: type[Struct], records: Iterable[Struct]) -> int:
    """The number of records written."""
    count = 0

    def batches() -> Iterator[list[Struct]]:
        nonlocal count
        for batch in batched(records, BATCH):
            count += len(batch)
            yield batch

    WRITERS[form](file, kind, batches())
    return count


def _write_jsonl(file: BinaryIO, _kind: type[Struct], batches: Batches) -> None:
    file.writelines(map(msgspec.json.Encoder().encode_lines, batches))


def _write_csv(file: BinaryIO, kind: type[Struct], batches: Batches) -> None:
    fields = _fields(kind)
    writers = [_cell_writer(field.type) for field in fields]
    file.write(_csv([[field.encode_name for field in fields]]))
    for batch in batches:
        columns = zip(writers, _columns(batch), strict=True)
        file.write(
            _csv(zip(*(map(write, cells) if write else cells for write, cells in columns), strict=True))
        )


def _write_parquet(file: BinaryIO, kind: type[Struct], batches: Batches) -> None:
    import pyarrow as pa
    from pyarrow import parquet

    schema = pa.schema([(field.encode_name, _arrow_type(field.type)) for field in _fields(kind)])
    group: list[pa.RecordBatch] = []
    size = 0
    with parquet.ParquetWriter(file, schema, compression="zstd") as writer:
        for batch in batches:
            group.append(pa.record_batch(msgspec.to_builtins(list(_columns(batch))), schema))
            size += group[-1].get_total_buffer_size()
            if size >= ROW_GROUP_BYTES:
                writer.write_table(pa.Table.from_batches(group))
                group, size = [], 0
        if group:
            writer.write_table(pa.Table.from_batches(group))


WRITERS: dict[str, Writer] = {"jsonl": _write_jsonl, "csv": _write_csv, "parquet": _write_parquet}


def _fields(kind: type[Struct]) -> tuple[inspect.Field, ...]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return info.fields


def _columns(batch: Sequence[Struct]) -> Iterator[tuple[object, ...]]:
    return zip(*map(astuple, batch), strict=True)


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _as_text(text: str | None) -> str | None:
    """A leading apostrophe keeps a spreadsheet from running the cell (CWE-1236)."""
    return f"'{text}" if text and FORMULA.match(text) else text


def _cell_writer(kind: inspect.Type) -> Callable[[Any], object] | None:
    match _without_none(kind):
        case inspect.IntType() | inspect.FloatType() | inspect.BoolType():
            return None
        case inspect.StrType() | inspect.LiteralType() | inspect.EnumType():
            return _as_text
        case inspect.CollectionType(item_type=inspect.StrType() | inspect.IntType()):
            return lambda values: _as_text("|".join(map(str, values))) if values else None
        case _:
            return lambda value: msgspec.json.encode(value).decode() if value else None


def _arrow_type(kind: inspect.Type) -> "pa.DataType":
    import pyarrow as pa

    match _without_none(kind):
        case inspect.IntType():
            return pa.int64()
        case inspect.FloatType():
            return pa.float64()
        case inspect.BoolType():
            return pa.bool_()
        case inspect.CollectionType(item_type=item):
            return pa.list_(_arrow_type(item))
        case inspect.DictType(key_type=key, value_type=value):
            return pa.map_(_arrow_type(key), _arrow_type(value))
        case inspect.StructType(fields=fields):
            return pa.struct([(field.encode_name, _arrow_type(field.type)) for field in fields])
        case _:
            return pa.string()


def _without_none(kind: inspect.Type) -> inspect.Type:
    if isinstance(kind, inspect.UnionType):
        return next(one for one in kind.types if not isinstance(one, inspect.NoneType))
    return kind
