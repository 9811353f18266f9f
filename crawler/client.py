"""One job's view of the network: the process's fetcher, behind the replies that the job may reuse."""

import time
from collections.abc import Callable
from typing import TypeVar

import msgspec

from crawler.fetcher import Fetcher
from crawler.messages import Failure, Reply, ReplyCache, Request, Service, SourceError
from crawler.reasons import http_failure
from crawler.transport import public_url
from extractors.packing import pack

T = TypeVar("T")

NO_STATUS = 0  # Marks a kept reply that stands for a failure with no reply of its own.
NOT_KEPT = frozenset({"invalid_url", "address_forbidden"})  # They cost no request, and settings can cure one.


class Client:
    def __init__(self, fetcher: Fetcher, cache: ReplyCache, turn: str) -> None:
        self._fetcher = fetcher
        self._cache = cache
        self._turn = turn

    async def page(self, url: str) -> Reply | Failure:
        """A page that answered 2xx, or why there is none."""
        key = f"page {url}"
        outcome = await self._fetcher.flights.share((self._turn, key), lambda: self._page(key, url))
        if isinstance(outcome, Failure) or 200 <= outcome.status < 300:
            return outcome
        if outcome.status == NO_STATUS:
            return Failure(outcome.headers["reason"], outcome.headers["detail"])
        return http_failure(outcome)

    async def call(self, service: Service, request: Request, read: Callable[[Reply], T]) -> T:
        """What `read` makes of a service's reply. It sees every status, redirects too, and may raise."""
        key = f"call {(public_url(request), request.headers, request.json)!a}"
        values: list[T] = []

        async def answer() -> Reply | Failure:
            if kept := await self._cache.get(key):
                return kept
            outcome = await self._fetcher.call(service, request, self._turn, lambda r: values.append(read(r)))
            if isinstance(outcome, Reply):
                await self._cache.put(key, outcome)
            return outcome

        outcome = await self._fetcher.flights.share((self._turn, key), answer)
        if isinstance(outcome, Failure):
            raise SourceError(outcome)
        return values[0] if values else read(outcome)

    async def _page(self, key: str, url: str) -> Reply | Failure:
        if kept := await self._cache.get(key):
            return kept
        outcome = await self._fetcher.page(url, self._turn)
        if isinstance(outcome, Reply):
            await self._cache.put(key, outcome)
        elif not outcome.passing and outcome.reason not in NOT_KEPT:
            facts = {"reason": outcome.reason, "detail": outcome.detail}
            await self._cache.put(key, outcome.reply or Reply(url, NO_STATUS, facts, pack(b""), time.time()))
        return outcome


def read_json(reply: Reply, shape: type[T]) -> T:
    """The body of a 2xx reply as `shape`. Anything else raises."""
    if not 200 <= reply.status < 300:
        raise SourceError(http_failure(reply))
    try:
        return msgspec.json.decode(reply.body, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise SourceError(Failure("bad_reply", f"not the expected JSON: {error}", reply=reply)) from None
