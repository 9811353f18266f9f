"""The one ranking of an entity's URIs: the sum of each source's best vote, with ties broken by evidence."""

from collections.abc import Iterable
from operator import attrgetter

from msgspec import Struct
from sqlalchemy import Connection

from extractors.names import tag_key
from extractors.uris import WWW, display
from uristore.ballots import ArchivedCopy, Ballot, read_ballots
from uristore.curation import USER
from uristore.entities import Entity
from uristore.votes import year_bits, years_of

NEAREST_CAPTURE = "https://web.archive.org/web/{year}0701/{url}"
CREDIT = {True: 0, None: 1, False: 2}  # Not knowing ranks between good news and bad.

Evidence = tuple[int, int, int, int, str]


class Reason(Struct, frozen=True, gc=False):
    """One vote and where it came from."""

    source: str
    vote: int | None  # None where a curator only tagged or hid.
    origin: str  # The place in the source, or the curator.
    subject: str
    first_seen: int  # Seconds since 1970.
    last_seen: int
    tags: tuple[str, ...]
    hidden: bool = False


class RankedUri(Struct, gc=False, omit_defaults=True):
    uri: str  # Unified, with "www." if any spelling had it.
    url: str  # Fetchable.
    key: str  # As stored.
    score: int
    votes: dict[str, int]  # Each source's best.
    years: list[int]  # In which it was captured, bookmarked or linked to.
    captures: tuple[ArchivedCopy, ...]
    tags: list[str]
    title: str | None
    snippet: str | None
    alive: bool | None
    reason: str | None  # Why the last visit failed.
    about: bool | None
    hidden: bool
    explanation: tuple[Reason, ...] = ()

    def fits(self, year: int | None, tag: str | None, source: str | None) -> bool:
        """Whether it passes each of the filters that is set."""
        return (
            (year is None or year in self.years)
            and (not source or source.lower() in self.votes)
            and (not tag or tag_key(tag) in map(tag_key, self.tags))
        )

    def archived(self, year: int) -> str:
        """Where to open the page as it was: the year's known capture, or the Wayback Machine's nearest."""
        known = (capture.link for capture in self.captures if capture.year == year and capture.link)
        return next(known, NEAREST_CAPTURE.format(year=year, url=self.url))


def ranked(
    connection: Connection,
    entity: Entity,
    *,
    year: int | None = None,
    tag: str | None = None,
    source: str | None = None,
    limit: int | None = None,
    explain: bool = False,
) -> list[RankedUri]:
    """Best first. Filters change no score. `explain` adds every vote, and the hidden URIs at the end."""
    [ballots] = read_ballots(connection, [entity])
    uris = rank(ballots, explain=explain)
    return [uri for uri in uris if (explain or not uri.hidden) and uri.fits(year, tag, source)][:limit]


def rank(ballots: Iterable[Ballot], *, explain: bool = False) -> list[RankedUri]:
    """Hidden URIs come last."""
    uris = [_describe(ballot, explain) for ballot in sorted(ballots, key=evidence)]
    uris.sort(key=attrgetter("score"), reverse=True)
    uris.sort(key=attrgetter("hidden"))
    return uris


def best_votes(ballot: Ballot) -> dict[str, int]:
    best: dict[str, int] = {}
    for vote in ballot.votes:
        if vote.vote > best.get(vote.source, 0):
            best[vote.source] = vote.vote
    for curation in ballot.curations:
        if curation.vote and curation.vote > best.get(USER, 0):
            best[USER] = curation.vote
    return best if len(best) == 1 else dict(sorted(best.items(), key=lambda item: (-item[1], item[0])))


def is_hidden(ballot: Ballot) -> bool:
    """The latest verdict of any curator holds."""
    for curation in reversed(ballot.curations):
        if curation.hidden or curation.vote:
            return curation.hidden
    return not ballot.votes  # Only tags are left of it.


def evidence(ballot: Ballot) -> Evidence:
    """Orders equal scores; lower is better."""
    votes = ballot.votes
    prior = votes[0].prior if len(votes) == 1 else max((vote.prior for vote in votes), default=0)
    return CREDIT[ballot.alive], CREDIT[ballot.about], -prior, -len(ballot.captures), ballot.key


def curators(ballot: Ballot) -> tuple[Reason, ...]:
    return tuple(
        Reason(USER, c.vote, c.curator, c.subject, int(c.at), int(c.at), tuple(c.tags.split()), c.hidden)
        for c in ballot.curations
    )


def _describe(ballot: Ballot, explain: bool) -> RankedUri:
    best = best_votes(ballot)
    bits, words, url = 0, "", ""
    for curation in ballot.curations:
        words += f" {curation.tags}"
    for vote in ballot.votes:
        bits |= vote.years
        if vote.tags:
            words += f" {vote.tags}"
        url = min(url, vote.url, key=_spelling_order) if url else vote.url
    url = url or ballot.curations[0].url
    if ballot.captures:
        bits |= year_bits(capture.year for capture in ballot.captures)
    return RankedUri(
        display(ballot.key, (url,)),
        url,
        ballot.key,
        sum(best.values()),
        best,
        years_of(bits) if bits else [],
        ballot.captures,
        list(dict.fromkeys(words.split())) if words else [],
        ballot.title,
        ballot.snippet,
        ballot.alive,
        ballot.reason,
        ballot.about,
        is_hidden(ballot) if ballot.curations else False,
        _reasons(ballot) if explain else (),
    )


def _spelling_order(url: str) -> tuple[bool, bool, int, str]:
    return not url.startswith(WWW), not url.startswith("https"), len(url), url


def _reasons(ballot: Ballot) -> tuple[Reason, ...]:
    votes = sorted(ballot.votes, key=lambda vote: (-vote.vote, vote.source, vote.subject))
    return tuple(
        Reason(v.source, v.vote, v.origin, v.subject, v.first_seen, v.last_seen, tuple(v.tags.split()))
        for v in votes
    ) + curators(ballot)
