"""An archived HTTP body, decoded. Writers often keep the header of a coding that they have undone."""

import re
import zlib

import brotli  # type: ignore[import-untyped]
from backports import zstd

from extractors.datasets.compression import GZIP, ZSTD

MAX_PAGE_BYTES = 10 * 2**20  # Parsing takes some twenty times this in memory.
CHUNK = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,8})[ \t]*(?:;[^\n]*)?\r?\n")
TEXT = re.compile(rb"(?:\xef\xbb\xbf)?[^\x00-\x08\x0e-\x1a\x80-\xff]{0,16}")
RAW_DEFLATE, ZLIB_OR_GZIP = -zlib.MAX_WBITS, zlib.MAX_WBITS + 32


def decode_body(body: bytes, transfer_coding: str, content_coding: str) -> bytes:
    """A body that the crawler cut short gives what there is of it."""
    if "chunked" in transfer_coding:
        body = _join_chunks(body)
    try:
        body = _decompress(body, content_coding)
    except (zlib.error, brotli.error, zstd.ZstdError) as error:
        if TEXT.match(body).end() < min(len(body), 16):  # type: ignore[union-attr]
            raise ValueError("the page's compressed body is damaged") from error
    if len(body) > MAX_PAGE_BYTES:
        raise ValueError(f"the page is larger than {MAX_PAGE_BYTES >> 20} MB")
    return body


def _join_chunks(body: bytes) -> bytes:
    chunks, end = [], 0
    while chunk := CHUNK.match(body, end):
        end = chunk.end() + int(chunk[1], 16)
        chunks.append(body[chunk.end() : end])
    return b"".join(chunks) if chunks else body


def _decompress(body: bytes, coding: str) -> bytes:
    limit = MAX_PAGE_BYTES + 1
    if body.startswith(GZIP) or (coding == "deflate" and body.startswith(b"x")):
        return zlib.decompressobj(ZLIB_OR_GZIP).decompress(body, limit)
    if body.startswith(ZSTD):
        return zstd.ZstdDecompressor().decompress(body, limit)
    if coding == "deflate":
        return zlib.decompressobj(RAW_DEFLATE).decompress(body, limit) or body
    if coding == "br":
        return bytes(brotli.Decompressor().process(body, output_buffer_limit=limit)) or body
    return body
