"""The one way out to the network: polite, guarded and bounded."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from html import escape
from importlib.metadata import version
from typing import Self

import ada_url
from aiohttp import ClientResponse, ClientTimeout
from asyncio_throttle.throttler import Throttler
from msgspec.structs import replace
from redis.asyncio import Redis
from w3lib.html import get_meta_refresh
from yarl import URL

from crawler import robots, transport
from crawler.guard import Guard
from crawler.messages import Failure, Reply, Request, Service, SourceError
from crawler.pacing import Lease, Pace, Pacer
from crawler.policy import Policy
from crawler.reasons import SLOW_DOWN, UNREACHED, failure, http_failure
from crawler.sharing import Flights

ATTEMPTS = 3
RETRY_WAIT = 0.2  # Seconds before the second attempt, and twice that before the third.
NO_RETRY = UNREACHED | {"timeout", "host_paused"}  # These would only fail again, some of them slowly.
REDIRECTS = 10
REDIRECT_STATUSES = frozenset({301, 302, 303, 307, 308})
STUB_BYTES = 1000  # Packed. A larger page has content of its own, though it refreshes.
REFRESH_SECONDS = 10
CONNECT_TIMEOUT = 10  # Seconds.
LARGE_PAGES = 16  # At once.
ANSWER_BYTES = 64 * 1024 * 1024  # Of a service's reply; fifty Wikidata items can pass 20 MB.
ACCEPT = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,text/*;q=0.8,*/*;q=0.1"}


class Fetcher:
    """One for each process. Jobs use it through `Client`."""

    def __init__(self, redis: Redis, policy: Policy) -> None:
        self._policy = policy
        self._pacer = Pacer(redis)
        self._robots = robots.Robots(redis, self._pacer, self._robots_file)
        self._slots = asyncio.Semaphore(policy.connections)
        self._throttler = Throttler(policy.process_rate)
        self._throttler_door = asyncio.Lock()  # Its waiters poll, so only one is let in.
        silence = policy.page_timeout / 3
        self._timeout = ClientTimeout(policy.page_timeout, sock_connect=silence, sock_read=silence)
        self._read_page = partial(
            transport.read_page, limit=policy.page_bytes, large=asyncio.Semaphore(LARGE_PAGES)
        )
        self.flights = Flights[Reply | Failure]()

    async def __aenter__(self) -> Self:
        contact = " ".join((self._policy.contact or "").split())
        agent = f"Entrawl/{version('entrawl')}" + (f" ({contact})" if contact else "")
        # Two pools, so that a connection to a trusted service never serves a page.
        self._pages = transport.open_session(agent, Guard(self._policy.allow_networks))
        self._services = transport.open_session(agent, None)
        self._keeper = asyncio.create_task(self._pacer.keep_leases())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._keeper.cancel()
        await self._pages.close()
        await self._services.close()

    async def page(self, url: str, turn: str) -> Reply | Failure:
        """The reply at the end of the redirects, whatever its status."""
        return await _follow(url, partial(self._page_hop, turn=turn))

    async def call(
        self, service: Service, request: Request, turn: str, accept: Callable[[Reply], None]
    ) -> Reply | Failure:
        """A reply that `accept` did not raise on. No redirect is followed, so keys stay with their host."""
        pace = Pace(f"service:{service.name}", service.rate and 60 / service.rate, service.concurrency)
        url = URL(request.url).extend_query(request.query).extend_query(request.secret_query)
        send = partial(
            self._services.request,
            "GET" if request.json is None else "POST",
            url,
            headers={**request.headers, **request.secret_headers},
            json=request.json,
            allow_redirects=False,
            timeout=ClientTimeout(service.timeout, sock_connect=CONNECT_TIMEOUT),
        )
        read = partial(transport.read_answer, request=request, limit=ANSWER_BYTES)
        # One mirror may host several services, each in a folder.
        server = f"{service.name} {url.host_port_subcomponent} {url.parts[1:-1][:1]}"
        attempt = partial(self._attempt, pace, turn, server, send, read, partial(_judge_answer, accept))
        # Joining a call that waits at the back of another job's queue would starve this job.
        identity = repr(request), self._pacer.has_queue(pace) and turn
        return await self.flights.share(identity, partial(_retry, attempt))

    async def pause_left(self, url: str) -> float:
        """Seconds until the host of a page may be asked again after a 429 or 503."""
        target = locate(url)
        return await self._pacer.pause_left(_host(target)) if target else 0

    async def _page_hop(self, url: URL, turn: str) -> Reply | Failure:
        rules = await self._robots.rules(str(url.origin()))
        if refusal := rules.refusal(str(url)):
            return refusal
        delay = max(self._policy.host_delay, rules.delay)
        pace = Pace(_host(url), delay, concurrency=1 if delay else 0, rests=True)
        return _as_redirect(await self._get(url, pace, turn, self._read_page))

    async def _robots_file(self, url: str) -> Reply | Failure:
        async def hop(url: URL) -> Reply | Failure:
            # Even at no delay its time is noted, for the Crawl-delay that it may turn out to hold.
            pace = Pace(_host(url), self._policy.host_delay or 0.001, concurrency=1, rests=True)
            return await self._get(url, pace, "", partial(transport.read_start, limit=robots.MAX_BYTES))

        return await _follow(url, hop)

    async def _get(self, url: URL, pace: Pace, turn: str, read: transport.Reader) -> Reply | Failure:
        send = partial(self._pages.get, url, headers=ACCEPT, allow_redirects=False, timeout=self._timeout)
        return await _retry(partial(self._attempt, pace, turn, url.raw_authority, send, read, _judge_page))

    async def _attempt(
        self,
        pace: Pace,
        turn: str,
        server: str,
        send: Callable[[], Awaitable[ClientResponse]],
        read: transport.Reader,
        judge: Callable[[Reply | Failure, Lease], Reply | Failure],
    ) -> Reply | Failure:
        """The outcome is judged under the lease, so that a pause is set before the next request can go."""
        async with self._pacer.lease(pace, turn, server, self._slots) as lease:
            async with self._throttler_door:
                await self._throttler.acquire()  # type: ignore[no-untyped-call]
            return judge(await transport.exchange(send(), read), lease)


def locate(url: str, base: str | None = None) -> URL | None:
    """The address as a browser reads it, less its fragment and any password."""
    try:
        parsed = ada_url.URL(url, base)
        if parsed.protocol not in {"http:", "https:"}:
            return None
        return URL(f"{parsed.origin}{parsed.pathname}{parsed.search}", encoded=True)
    except ValueError:
        return None


def _host(url: URL) -> str:
    return (url.raw_host or "").rstrip(".")


def _as_redirect(outcome: Reply | Failure) -> Reply | Failure:
    """Hosts that cannot set a status move a page with a stub that refreshes to the new address."""
    if isinstance(outcome, Failure) or outcome.status != 200 or len(outcome.packed) > STUB_BYTES:
        return outcome
    if len(body := outcome.body) > 2 * STUB_BYTES:
        return outcome
    markup = body.decode(errors="replace") if "html" in outcome.content_type else ""
    if header := outcome.headers.get("refresh"):
        markup = f'<meta http-equiv="refresh" content="{escape(header)}">'
    try:
        seconds, target = get_meta_refresh(markup, outcome.url, ignore_tags=["script"])
    except ValueError:
        return outcome
    if not target or (seconds or 0) > REFRESH_SECONDS or locate(target) in (None, locate(outcome.url)):
        return outcome
    return replace(outcome, status=302, headers={"location": target})


async def _follow(start: str, hop: Callable[[URL], Awaitable[Reply | Failure]]) -> Reply | Failure:
    if not (url := locate(start)):
        return failure("invalid_url")
    seen: set[URL] = set()
    while url not in seen and len(seen) <= REDIRECTS:
        seen.add(url)
        reply = await hop(url)
        if isinstance(reply, Failure) or reply.status not in REDIRECT_STATUSES:
            return reply
        if "location" not in reply.headers or not (url := locate(reply.headers["location"], str(url))):
            return failure("redirect_invalid")
    return failure("too_many_redirects")


async def _retry(attempt: Callable[[], Awaitable[Reply | Failure]]) -> Reply | Failure:
    for number in range(ATTEMPTS):
        if number:
            await asyncio.sleep(RETRY_WAIT * number)
        try:
            outcome = await attempt()
        except SourceError as refusal:
            return refusal.failure
        if isinstance(outcome, Reply) or not outcome.passing or outcome.reason in NO_RETRY:
            break
    return outcome


def _judge_page(outcome: Reply | Failure, lease: Lease) -> Reply | Failure:
    if isinstance(outcome, Failure):
        # Broken pages say nothing about their neighbours; a host that cannot be reached does.
        lease.outage = outcome if outcome.reason in UNREACHED else None
        return outcome
    if outcome.status in SLOW_DOWN:
        lease.back_off(transport.retry_after(outcome))
    return http_failure(outcome) if outcome.status >= 400 else outcome


def _judge_answer(accept: Callable[[Reply], None], outcome: Reply | Failure, lease: Lease) -> Reply | Failure:
    if isinstance(reply := outcome, Reply):
        try:
            accept(reply)
        except SourceError as error:
            outcome = error.failure
            if error.pause or reply.status in SLOW_DOWN:
                lease.back_off(error.pause or transport.retry_after(reply))
    if isinstance(outcome, Failure) and outcome.passing and not lease.pause:
        lease.outage = outcome
    return outcome
