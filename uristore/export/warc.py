"""The pages that were fetched, as a WARC 1.1 file."""

import time
from base64 import b32encode
from collections.abc import Container, Iterator, Mapping
from hashlib import sha1
from http.client import responses
from typing import BinaryIO
from uuid import uuid4

import msgspec
from isal import igzip
from sqlalchemy import Connection, select

from extractors.packing import unpack
from extractors.uris import unify
from uristore.export.records import STREAMED, Batches, uri_keys
from uristore.schema.pages import replies

NOTE = b"""software: Entrawl\r
format: WARC File Format 1.1\r
description: Bodies are decoded and headers selected. A chain of redirects is written as one 302.\r
"""
HTTP = "application/http; msgtype=response"


def write_warc(file: BinaryIO, connection: Connection, batches: Batches | None, *, compress: bool) -> int:
    """The pages at the entities' URIs, or all. Gives their number."""

    def write(record: bytes) -> None:
        file.write(igzip.compress(record) if compress else record)

    wanted = None if batches is None else _fetched_keys(connection, batches)
    write(_record("warcinfo", time.time(), {"Content-Type": "application/warc-fields"}, NOTE))
    count = 0
    for asked, url, status, fetched_at, headers, packed in _pages(connection, wanted):
        write(_response(url, fetched_at, status, msgspec.json.decode(headers), unpack(packed)))
        first, last = unify(asked), unify(url)
        # Replay tools unify addresses too, so a redirect between two spellings would lead to itself.
        if first and last and first.key != last.key:
            write(_response(first.url, fetched_at, 302, {"location": url}, b""))
        count += 1
    return count


def _fetched_keys(connection: Connection, batches: Batches) -> set[str]:
    """Memory grows with the pages that were fetched, not with the entities' URIs."""
    asked = connection.scalars(select(replies.c.page).where(replies.c.page.is_not(None)))
    fetched = {uri.key for url in asked if (uri := unify(url))}
    return {key for keys in uri_keys(connection, batches) for key in fetched.intersection(keys)}


def _pages(
    connection: Connection, wanted: Container[str] | None
) -> Iterator[tuple[str, str, int, float, bytes, bytes]]:
    columns = replies.c["page", "url", "status", "fetched_at", "headers", "packed"]
    # Services' replies have no `page`, and a failure without a reply has no status.
    query = select(*columns).where(replies.c.page.is_not(None), replies.c.status > 0)
    for row in connection.execute(query.order_by(replies.c.fetched_at).execution_options(yield_per=STREAMED)):
        if wanted is None or ((uri := unify(row.page)) and uri.key in wanted):
            yield row


def _response(url: str, at: float, status: int, headers: Mapping[str, str], body: bytes) -> bytes:
    head = _head(
        f"HTTP/1.1 {status} {responses.get(status, 'Unknown')}", {**headers, "content-length": str(len(body))}
    )
    fields = {"WARC-Target-URI": url, "WARC-Payload-Digest": _digest(body), "Content-Type": HTTP}
    return _record("response", at, fields, head + body)


def _record(kind: str, at: float, fields: Mapping[str, str], block: bytes) -> bytes:
    headers = {
        "WARC-Type": kind,
        "WARC-Record-ID": f"<{uuid4().urn}>",
        "WARC-Date": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(at)),
        **fields,
        "Content-Length": str(len(block)),
    }
    return b"".join((_head("WARC/1.1", headers), block, b"\r\n\r\n"))


def _head(first: str, headers: Mapping[str, str]) -> bytes:
    lines = (f"{name}: {' '.join(value.splitlines())}" for name, value in headers.items())
    return "\r\n".join((first, *lines, "", "")).encode()


def _digest(data: bytes) -> str:
    return f"sha1:{b32encode(sha1(data, usedforsecurity=False).digest()).decode()}"
