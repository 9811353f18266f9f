"""The rules that Wikipedia and Wikidata share."""

from typing import TypeVar

from msgspec import Struct

from crawler.client import read_json
from crawler.messages import Failure, Reply, Request, Service, SourceError
from crawler.sources.base import Source

# Requests a minute over all of Wikimedia's sites, without and with a contact in the User-Agent.
ANONYMOUS_RATE = 10
IDENTIFIED_RATE = 200
CONCURRENCY = 3

LAG_PAUSE = 5  # Seconds; the least that a lagging wiki asks for.
BUSY = {"maxlag", "ratelimited", "cirrussearch-too-busy-error", "cirrussearch-backend-error"}
ABSENT = {"missingtitle", "invalidtitle", "nosuchsection", "no-such-entity"}


class _Error(Struct):
    code: str
    info: str = ""


class Envelope(Struct, kw_only=True):
    error: _Error | None = None


Answer = TypeVar("Answer", bound=Envelope)


class Wikimedia(Source):
    path = "/w/api.php"

    def limits(self, contact: str | None) -> Service:
        return Service("wikimedia", IDENTIFIED_RATE if contact else ANONYMOUS_RATE, CONCURRENCY)


def api_request(endpoint: str, **parameters: str | int) -> Request:
    return Request(endpoint, {**parameters, "format": "json"})


def read_answer(reply: Reply, shape: type[Answer]) -> Answer:
    """The API's errors arrive with status 200. That a page or an item does not exist is an answer."""
    answer = read_json(reply, shape)
    if (error := answer.error) and error.code not in ABSENT:
        busy = error.code in BUSY
        asked = reply.headers.get("retry-after", "")
        pause = int(asked) if asked.isdecimal() else LAG_PAUSE
        raise SourceError(Failure("api_error", f"{error.code}: {error.info}", busy), pause if busy else None)
    return answer


def malformed(what: str) -> SourceError:
    return SourceError(Failure("bad_reply", f"the reply has no {what}"))
