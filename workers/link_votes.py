"""The votes for the links that Wikidata and Wikipedia list, from live replies and from dumps alike."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from extractors.priors import prior
from extractors.uris import unify
from extractors.wikidata import Link
from extractors.wikipedia import link_vote
from uristore.votes import YEARS, Vote, year_bits


def wikidata_votes(subject: str, links: Iterable[Link], seen: int) -> Iterator[Vote]:
    for link in links:
        if uri := unify(link.url):
            years = _period(link.start, link.end) if link.start or link.end else 0
            facts = link.origin, link.prior, years | _captured(uri.captured)
            yield Vote(subject, uri.key, "wikidata", uri.url, link.vote, seen, seen, *facts)


def wikipedia_votes(subject: str, urls: Iterable[str], lang: str, seen: int) -> Iterator[Vote]:
    for uri in filter(None, map(unify, urls)):
        facts = "External links", _host_prior(uri.key.partition("/")[0], lang), _captured(uri.captured)
        yield Vote(subject, uri.key, "wikipedia", uri.url, link_vote(uri), seen, seen, *facts)


def _period(start: int | None, end: int | None) -> int:
    """Of an open period only its one known year is sure."""
    return year_bits(year for year in YEARS if (start or end or 0) <= year <= (end or start or 0))


def _captured(timestamp: str | None) -> int:
    """Editors replace a dead link with its archived copy, which dates it."""
    return year_bits([int(timestamp[:4])]) if timestamp else 0


@lru_cache(maxsize=2**16)
def _host_prior(host: str, lang: str) -> int:
    return prior(f"http://{host}/", lang)
