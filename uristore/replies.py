"""Replies kept so that a part can run again, or a job be repeated, with no network."""

from collections.abc import Iterable
from hashlib import blake2b

from sqlalchemy import Connection, select

from uristore.rows import Row
from uristore.schema.pages import replies


class KeptReply(Row):
    table = replies
    key: bytes  # The `digest` of the request.
    url: str
    status: int
    fetched_at: float
    page: str | None  # The URL that was asked for; None for a service's reply.
    headers: bytes  # A JSON object.
    packed: bytes


def digest(request: str) -> bytes:
    return blake2b(request.encode(), digest_size=16).digest()


def by_key(connection: Connection, keys: Iterable[bytes]) -> dict[bytes, KeptReply]:
    rows = connection.execute(select(replies).where(replies.c.key.in_(list(keys))))
    return {row.key: KeptReply(*row) for row in rows}
