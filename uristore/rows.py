"""Rows that know how to merge with what is stored, which makes every write safe to repeat."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, ClassVar, Self

from msgspec import Struct
from msgspec.structs import astuple
from sqlalchemy import ColumnElement, Connection, Dialect, Table, bindparam, case, func
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.sql.base import ReadOnlyColumnCollection

Columns = ReadOnlyColumnCollection[str, Any]
Changes = Mapping[str, ColumnElement[Any]]
Values = tuple[object, ...]


class Row(Struct, array_like=True, gc=False):
    """One row of `table`. Fields are columns, in the table's order."""

    table: ClassVar[Table]

    @classmethod
    def identity(cls) -> list[str]:
        """The columns that tell whether the row is stored already."""
        return [column.name for column in cls.table.primary_key]

    @classmethod
    def merge(cls, old: Columns, new: Columns) -> Changes:
        """The changes to a row that is stored already. By default the new row replaces it."""
        return {name: new[name] for name in cls.__struct_fields__ if name not in cls.identity()}

    @classmethod
    def save(cls, connection: Connection, rows: Sequence[Self]) -> None:
        sql, bind = _upsert(cls, connection.dialect)
        connection.exec_driver_sql(sql, [bind(row) for row in rows])


def save(connection: Connection, rows: Iterable[Row]) -> None:
    """Store rows of any mix of tables."""
    by_type: defaultdict[type[Row], list[Row]] = defaultdict(list)
    for row in rows:
        by_type[type(row)].append(row)
    # One order of tables in every process keeps writers from deadlocking.
    for kind in sorted(by_type, key=lambda kind: kind.table.name):
        kind.save(connection, by_type[kind])


def greater(old: ColumnElement[Any], new: ColumnElement[Any]) -> ColumnElement[Any]:
    return case((new > old, new), else_=func.coalesce(old, new))


def lesser(old: ColumnElement[Any], new: ColumnElement[Any]) -> ColumnElement[Any]:
    return case((new < old, new), else_=func.coalesce(old, new))


def newest_known(old: Columns, new: Columns, *names: str) -> Changes:
    return {name: func.coalesce(new[name], old[name]) for name in names}


def insert(dialect: Dialect, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that can say what happens on a conflict."""
    return sqlite.insert(table) if dialect.name == "sqlite" else postgresql.insert(table)


@cache
def _upsert(kind: type[Row], dialect: Dialect) -> tuple[str, Callable[[Row], Values]]:
    """SQL for the driver itself: binding through SQLAlchemy would triple the time of an import."""
    table, fields = kind.table, kind.__struct_fields__
    statement = insert(dialect, table).inline().values({name: bindparam(name) for name in fields})
    if changes := kind.merge(table.c, statement.excluded):
        statement = statement.on_conflict_do_update(index_elements=kind.identity(), set_=changes)
    else:
        statement = statement.on_conflict_do_nothing(index_elements=kind.identity())
    compiled = statement.compile(dialect=dialect)
    order = compiled.positiontup or []
    if tuple(order[: len(fields)]) != fields:
        raise TypeError(f"the fields of {kind.__name__} are not in the order of {table.name}")
    constants = tuple(compiled.binds[name].value for name in order[len(fields) :])
    converters = [table.c[name].type.dialect_impl(dialect).bind_processor(dialect) for name in fields]

    def bind(row: Row) -> Values:
        return astuple(row) + constants

    def convert_and_bind(row: Row) -> Values:
        pairs = zip(converters, astuple(row), strict=True)
        return (*[convert(value) if convert else value for convert, value in pairs], *constants)

    return str(compiled), convert_and_bind if any(converters) else bind
