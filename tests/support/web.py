"""A web on loopback, served from a thread, that notes every arrival and misbehaves on request.

with Web() as web:
    url = web.add("/about", "<p>Hello</p>", host=2)  # http://127.0.0.2:PORT/about
    web.add("/busy", status(429, retry_after=1), "<p>At last</p>")  # In turn; the last one repeats.
    web.add("/slow", stall)
    web.fallback = handler  # Any aiohttp handler; by default 404.
"""

import asyncio
import os
import socket
import struct
import threading
import time
import zlib
from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from aiohttp import web as http

LOOPBACK = "127.0.0.0/8"


class Arrival(NamedTuple):
    time: float  # By `time.monotonic`.
    host: int
    path: str
    query: Mapping[str, str]
    headers: Mapping[str, str]


def address(host):
    return f"127.0.{host // 250}.{host % 250 or 250}"


class Web:
    """Hosts are numbered from 1. Each listens, on its own address, once it has been named."""

    def __init__(self):
        self.arrivals = []
        self.fallback = status(404)
        self._answers = {}
        self._ports = {}
        self._hosts = {}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self._run(self._start())
        return self

    def __exit__(self, *_):
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def url(self, path="", host=1):
        if host not in self._ports:
            listener = socket.create_server((address(host), 0))
            self._ports[host] = listener.getsockname()[1]
            self._hosts[address(host)] = host
            self._run(http.SockSite(self._runner, listener, backlog=1024).start())
        return f"http://{address(host)}:{self._ports[host]}{path}"

    def add(self, path, *answers, host=1):
        """Each answer is HTML, as text or bytes, or an aiohttp handler. The query is not matched."""
        self._answers[host, path] = [answer if callable(answer) else page(answer) for answer in answers]
        return self.url(path, host)

    def paths(self, host=1):
        return [arrival.path for arrival in self.arrivals if arrival.host == host]

    def gaps(self, host=1):
        """Seconds between each request to a host and the next."""
        return [b - a for a, b in pairwise(arrival.time for arrival in self.arrivals if arrival.host == host)]

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _start(self):
        server = http.Server(self._answer, access_log=None, handler_cancellation=True)
        self._runner = http.ServerRunner(server, shutdown_timeout=0.05)
        await self._runner.setup()

    async def _answer(self, request):
        host = self._hosts[request.get_extra_info("sockname")[0]]
        self.arrivals.append(Arrival(time.monotonic(), host, request.path, request.query, request.headers))
        answers = self._answers.get((host, request.path), [self.fallback])
        return await (answers.pop(0) if len(answers) > 1 else answers[0])(request)


def page(body, content_type=None, *, code=200, headers=(), delay=0):
    content_type = content_type or ("text/html; charset=utf-8" if isinstance(body, str) else "text/html")
    body = body.encode() if isinstance(body, str) else body

    async def answer(_):
        await asyncio.sleep(delay)
        return http.Response(body=body, status=code, headers={"Content-Type": content_type, **dict(headers)})

    return answer


def status(code, retry_after=None):
    return page(f"Error {code}", code=code, headers={"Retry-After": str(retry_after)} if retry_after else {})


def redirect(location, code=302):
    return page("", code=code, headers={"Location": location})


def raw(data):
    """Send these bytes in place of HTTP, and hang up."""

    async def answer(request):
        request.transport.write(data)
        request.transport.close()
        return await stall(request)

    return answer


def stream(chunk, pause):
    async def answer(request):
        response = http.StreamResponse(headers={"Content-Type": "text/html"})
        await response.prepare(request)
        for _ in range(2000):
            await response.write(chunk)
            await asyncio.sleep(pause)
        return response

    return answer


async def stall(_):
    await asyncio.sleep(120)
    return http.Response(status=504)


async def reset(request):
    request.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    request.transport.abort()
    return await stall(request)


@cache
def _gzipped_zeros():
    packer = zlib.compressobj(wbits=31)
    start = packer.compress(bytes(2**20)) + packer.flush(zlib.Z_FULL_FLUSH)
    return start + 1000 * (packer.compress(bytes(2**20)) + packer.flush(zlib.Z_FULL_FLUSH))


async def bomb(request):
    """A gigabyte in a megabyte."""
    return await page(_gzipped_zeros(), headers={"Content-Encoding": "gzip"})(request)


trickle = stream(b".", pause=0.05)
endless = stream(os.urandom(2**16), pause=0)
huge_header = page("", headers={"X-Padding": "x" * 200_000})
cut_short = raw(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 1000\r\n\r\n<p>The start")
