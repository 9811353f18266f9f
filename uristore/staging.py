"""Loading more rows than a cache holds.

Dumps come in no order, and each row put at a random place in a large B-tree rewrites a page or three.
So large batches are sorted and set aside in compressed pages, which are merged in key order at the end.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from operator import attrgetter

from msgspec import msgpack
from sqlalchemy import Connection, func, select

from extractors.batches import batched
from extractors.packing import pack, unpack
from uristore.rows import Row
from uristore.schema.imports import staged_rows
from uristore.store import Store

DIRECT_ROWS = 200_000  # A small import, and the start of a large one, goes straight to its tables.
PAGE_ROWS = 1000
MERGED_PAGES = 200  # In one transaction, which then holds the write lock for about a second.

RowsByKind = Mapping[type[Row], list[Row]]


class Loader:
    def __init__(self, store: Store, kinds: Collection[type[Row]]) -> None:
        """Only rows of these kinds are staged. Their first field is text, and leads their table's key."""
        self._store = store
        self._kinds = {kind.__name__: kind for kind in kinds}
        self._count = 0

    def save(self, connection: Connection, batch: RowsByKind) -> None:
        for kind in sorted(batch, key=lambda kind: kind.table.name):
            if not (rows := batch[kind]):
                continue
            self._count += len(rows)
            if kind.__name__ not in self._kinds:
                kind.save(connection, rows)
                continue
            rows.sort(key=_order(kind))
            if self._count > DIRECT_ROWS:
                connection.execute(staged_rows.insert(), list(_pages(kind, rows)))
            else:
                kind.save(connection, rows)

    def merge(self, kinds: Collection[type[Row]]) -> Iterator[float]:
        """Move the staged rows of any import to their tables, and yield the share that is done."""
        names = [kind.__name__ for kind in kinds]
        with self._store.read() as connection:
            total = connection.scalar(select(func.count()).where(staged_rows.c.kind.in_(names))) or 0
        done = 0
        for kind in kinds:
            while merged := self._merge_next(kind):
                done += merged
                yield done / max(total, done)

    def _merge_next(self, kind: type[Row]) -> int:
        query = select(*staged_rows.c["id", "packed"]).where(staged_rows.c.kind == kind.__name__)
        with self._store.read() as connection:
            pages = connection.execute(query.order_by(staged_rows.c.first_key).limit(MERGED_PAGES)).all()
        if pages:
            rows = [row for page in pages for row in decode_rows(kind, unpack(page.packed))]
            rows.sort(key=_order(kind))
            with self._store.write() as connection:
                kind.save(connection, rows)
                connection.execute(
                    staged_rows.delete().where(staged_rows.c.id.in_(page.id for page in pages))
                )
        return len(pages)


def decode_rows(kind: type[Row], data: bytes) -> list[Row]:
    return msgpack.decode(data, type=list[kind])  # type: ignore[valid-type]


def _order(kind: type[Row]) -> "attrgetter[str]":
    return attrgetter(kind.__struct_fields__[0])


def _pages(kind: type[Row], rows: Sequence[Row]) -> Iterator[dict[str, object]]:
    for page in batched(rows, PAGE_ROWS):
        yield {
            "kind": kind.__name__,
            "first_key": _order(kind)(page[0]),
            "packed": pack(msgpack.encode(page)),
        }
