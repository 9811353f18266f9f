"""The votes that bookmarks and anchor texts give (Wildemann & Holzmann 2019)."""

import calendar
import time
from bisect import insort
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from extractors.names import split_title, tag_key
from uristore.endorsements import Bookmarking, SiteLinks
from uristore.votes import Vote, year_bits

TOP_BOOKMARK_VOTE = 10
KEPT_TAGS = 20  # The most used other tags of a URI.
ANCHOR_VOTE = 3
ANCHOR_URIS = 10  # For each entity and source.
PROMINENT_YEARS = 5
HIGHEST_PRIOR = 100


_tag_key = lru_cache(maxsize=2**16)(tag_key)


def bookmark_votes(subject: str, wanted: Mapping[str, set[str]], found: Iterable[Bookmarking]) -> list[Vote]:
    """10 for the URI with the most users, and the others in proportion. `found` is in the order of URIs."""
    counted = []
    matching = (one for one in found if "" in wanted[one.tag] or _has_term(one.tags, wanted[one.tag]))
    for uri, group in groupby(matching, lambda one: one.uri):
        bookmarks = list(group)
        users = len({one.user for one in bookmarks})
        times = [one.time for one in bookmarks if one.time]
        years = year_bits(time.gmtime(moment).tm_year for moment in times)
        used = {
            (tag, one.user) for one in bookmarks for tag in one.tags.split() if _tag_key(tag) not in wanted
        }
        tags = " ".join(tag for tag, _ in Counter(sorted(tag for tag, _ in used)).most_common(KEPT_TAGS))
        seen, origin = (min(times, default=0), max(times, default=0)), _plural(users, "user")
        counted += [
            Vote(subject, uri, "bookmarks", url, users, *seen, origin, min(users, HIGHEST_PRIOR), years, tags)
            for url in {one.url for one in bookmarks}
        ]
    most = max((vote.vote for vote in counted), default=1)
    for vote in counted:
        vote.vote = max(1, int(TOP_BOOKMARK_VOTE * vote.vote / most + 0.5))
    return counted


def anchor_votes(subject: str, found: Iterable[SiteLinks]) -> Iterator[Vote]:
    """The URIs that most sites link to: of all pages for GWA, and of those that Wikipedia cites for GWW."""
    leaders: dict[str, list[tuple[int, int, str, list[SiteLinks]]]] = {"gwa": [], "gww": []}
    for uri, group in groupby(found, lambda one: one.uri):
        every = list(group)
        for source, best in leaders.items():
            if links := [one for one in every if one.cited or source == "gwa"]:
                insort(
                    best, (-len({one.site for one in links}), -sum(one.pages for one in links), uri, links)
                )
                del best[ANCHOR_URIS:]
    for source, best in leaders.items():
        for *_, links in best:
            yield from _anchor_votes(subject, source, links)


def _anchor_votes(subject: str, source: str, links: Sequence[SiteLinks]) -> Iterator[Vote]:
    by_year: Counter[int] = Counter()
    for one in sorted(links, key=lambda one: one.year):
        by_year[one.year] += one.pages
    years = year_bits(year for year, _ in by_year.most_common(PROMINENT_YEARS))
    first, last = (calendar.timegm((year, 1, 1, 0, 0, 0)) for year in (min(by_year), max(by_year)))
    sites, count = len({one.site for one in links}), by_year.total()
    origin = f"{_plural(count, 'link')} from {_plural(sites, 'site')}"
    prior = min(10 * sites + min(count - sites, 9), HIGHEST_PRIOR)
    for url in {one.url for one in links}:
        yield Vote(subject, links[0].uri, source, url, ANCHOR_VOTE, first, last, origin, prior, years)


def _has_term(tags: str, terms: Iterable[str]) -> bool:
    """A term of several words may be one tag, or a tag for each word."""
    keys = {_tag_key(part) for tag in tags.split() for part in split_title(tag) if part}
    return any(_tag_key(term) in keys or keys.issuperset(map(_tag_key, term.split())) for term in terms)


def _plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
