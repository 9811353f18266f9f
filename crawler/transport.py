"""One request on the wire, within limits of time and size. Pacing and redirects are the fetcher's."""

import asyncio
import errno
import re
import socket
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from email.utils import parsedate_to_datetime
from urllib.parse import quote, quote_plus

import aiohttp
from msgspec.structs import replace
from yarl import URL

from crawler.guard import ForbiddenAddressError, Guard
from crawler.messages import Failure, Reply, Request
from crawler.reasons import failure
from extractors.packing import pack

BLOCK = 512 * 1024  # Decoded bytes held before they are packed. Packed blocks join into one valid body.
LARGE = 1024 * 1024  # Packed bytes past which a page waits for a place, so that few can grow at once.
EXCERPT = 32 * 1024  # Bytes kept of an error page or a redirect.
HEADER_BYTES = 64 * 1024  # For one header; real sites exceed aiohttp's 8 kB.
KEEP_ALIVE = 5  # Seconds. A broad crawl would otherwise hoard thousands of idle sockets.
SHORTEST_KEY = 8  # Characters. A shorter key, such as Marginalia's `public`, is also a word in good results.
PAGE_HEADERS = frozenset(
    {"content-type", "content-language", "last-modified", "location", "refresh", "retry-after"}
)
READABLE = re.compile(r"text/|application/(.+\+)?(xml|x?html)\b|$", re.IGNORECASE)

Reader = Callable[[aiohttp.ClientResponse], Awaitable[Reply | Failure]]


def open_session(user_agent: str, guard: Guard | None) -> aiohttp.ClientSession:
    session = aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(
            limit=0, keepalive_timeout=KEEP_ALIVE, socket_factory=guard.open_socket if guard else None
        ),
        headers={"User-Agent": user_agent},
        cookie_jar=aiohttp.DummyCookieJar(),
        max_line_size=HEADER_BYTES,
        max_field_size=HEADER_BYTES,
    )
    session._retry_connection = False  # aiohttp would resend on a dropped connection, unseen by pacing.
    return session


async def exchange(request: Awaitable[aiohttp.ClientResponse], read: Reader) -> Reply | Failure:
    """No text of an exception is passed on, since it may quote the address with its key."""
    try:
        async with await request as response:
            return await read(response)
    except aiohttp.ClientSSLError:
        return failure("tls_failed")
    except aiohttp.ClientConnectorError as error:
        return failure(_why_unreached(error.os_error))
    except aiohttp.ConnectionTimeoutError:
        return failure("connection_failed", "timed out")
    except TimeoutError:
        return failure("timeout")
    except (aiohttp.ClientResponseError, aiohttp.http.HttpProcessingError):
        return failure("bad_reply")
    except ValueError:
        return failure("invalid_url")
    except (aiohttp.ClientError, OSError):
        return failure("connection_lost")


async def read_page(
    response: aiohttp.ClientResponse, limit: int, large: asyncio.Semaphore
) -> Reply | Failure:
    if response.status >= 300:
        return await read_start(response, EXCERPT)
    headers = _headers(response, PAGE_HEADERS)
    if not READABLE.match(kind := headers.get("content-type", "")):
        return failure("unsupported_type", kind[:100])
    return await _read_whole(response, str(response.url), headers, limit, large)


async def read_start(response: aiohttp.ClientResponse, limit: int) -> Reply:
    packed, _ = await _read_body(response, limit)
    return Reply(str(response.url), response.status, _headers(response, PAGE_HEADERS), packed, time.time())


async def read_answer(response: aiohttp.ClientResponse, request: Request, limit: int) -> Reply | Failure:
    """A service's reply, less any secret that it echoes."""
    reply = await _read_whole(response, public_url(request), _headers(response), limit)
    if isinstance(reply, Failure):
        return reply
    for secret in _secrets(request):
        if len(secret) >= SHORTEST_KEY or reply.status >= 300:
            headers = {name: value.replace(secret, "REDACTED") for name, value in reply.headers.items()}
            packed = pack(reply.body.replace(secret.encode(), b"REDACTED"))
            reply = replace(reply, headers=headers, packed=packed)
    return reply


def public_url(request: Request) -> str:
    return str(URL(request.url).with_user(None).extend_query(request.query))


def retry_after(reply: Reply) -> float | None:
    """Seconds, from either form of the header."""
    value = reply.headers.get("retry-after", "")
    try:
        seconds = int(value) if value.isdigit() else parsedate_to_datetime(value).timestamp() - time.time()
    except (ValueError, OverflowError):
        return None
    return min(seconds, 86400) if seconds > 0 else None


def _why_unreached(error: OSError) -> str:
    if isinstance(error, ForbiddenAddressError):
        return "address_forbidden"
    if isinstance(error, socket.gaierror):
        return "dns_not_found" if error.errno in {socket.EAI_NONAME, socket.EAI_NODATA} else "dns_failed"
    return "connection_refused" if error.errno == errno.ECONNREFUSED else "connection_failed"


def _secrets(request: Request) -> set[str]:
    values = [*request.secret_query.values(), *request.secret_headers.values(), URL(request.url).password]
    keys = [value.removeprefix("Bearer ") for value in values if value]
    return {form for key in keys for form in (key, quote(key), quote_plus(key))}


def _headers(response: aiohttp.ClientResponse, wanted: frozenset[str] | None = None) -> dict[str, str]:
    return {
        name: value.decode(errors="replace")
        for raw, value in response.raw_headers
        if (name := raw.decode("latin-1").lower()) != "set-cookie" and (wanted is None or name in wanted)
    }


async def _read_whole(
    response: aiohttp.ClientResponse,
    url: str,
    headers: dict[str, str],
    limit: int,
    large: asyncio.Semaphore | None = None,
) -> Reply | Failure:
    if (response.content_length or 0) <= limit:
        packed, whole = await _read_body(response, limit, large)
        if whole:
            return Reply(url, response.status, headers, packed, time.time())
    return failure("too_large", f"{limit:,} bytes")


async def _read_body(
    response: aiohttp.ClientResponse, limit: int, large: asyncio.Semaphore | None = None
) -> tuple[bytes, bool]:
    """The first `limit` decoded bytes, packed, and whether that was all."""
    packed: list[bytes] = []
    block = bytearray()
    async with AsyncExitStack() as held:
        async for chunk in response.content.iter_any():
            block += chunk[:limit]
            limit -= len(chunk)
            if limit < 0:
                break
            if len(block) >= BLOCK:
                packed.append(pack(bytes(block)))
                block.clear()
                if large and sum(map(len, packed)) >= LARGE:
                    await held.enter_async_context(large)
                    large = None
    return b"".join([*packed, pack(bytes(block))]), limit >= 0
