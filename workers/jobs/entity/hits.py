"""Asking one engine about an entity, and which of its hits vote."""

import time
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from crawler.sources.base import Engine, Hit, Query
from crawler.sources.cdx import PywbArchive
from crawler.sources.registry import LOCAL
from crawler.sources.wikipedia import Wikipedia
from extractors.aboutness import Judge
from extractors.names import name_key, split_title
from extractors.priors import prior
from extractors.uris import Uri, unify
from uristore import documents, entities
from uristore.ballots import read_ballots
from uristore.captures import SubjectReading, YearCapture
from uristore.rows import Row
from uristore.votes import Vote, year_bits
from workers.context import Context
from workers.jobs.entity.resolving import Resolved
from workers.jobs.entity.values import Finding, is_confined

BEST_VOTE = 5
HITS = 10  # Of each engine, at most this many vote.
LOCAL_HITS = 50  # The user's collection may hold many captures of each page.
ENOUGH = 3  # If namesakes leave fewer hits than this, the engine is asked again with a telling word.


class Listed(Struct):
    uri: Uri
    is_likely: bool
    hits: list[Hit]  # An archive has one for each capture.


async def search(
    context: Context, engine: Engine, found: Resolved, judge: Judge
) -> tuple[list[Row], list[Finding]]:
    """The rows of the hits that are about the entity, and the hits that only their pages can decide."""
    query = Query((found.profile.names[0],), lang=found.profile.lang)
    hits = await _hits(context, engine, found, judge, query)
    if engine.name == LOCAL and (asked := found.profile.asked):  # Its queries cost nothing.
        hits = [*await _hits(context, engine, found, judge, replace(query, phrases=(asked,))), *hits]
    kept = _without_namesakes(hits, judge)
    is_crowded = len(hits) >= HITS and sum(listed.is_likely for listed in kept) < ENOUGH
    if is_crowded and found.profile.rivals and (word := judge.keyword()):
        narrower = await _hits(context, engine, found, judge, replace(query, words=(word,)))
        kept = _without_namesakes([*narrower, *hits], judge)
    rows: list[Row] = []
    doubts = []
    # A namesake's hits take no rank, so the lesser known of two still gets the best votes.
    for rank, listed in enumerate(kept[:HITS], 1):
        finding = _finding(found, engine, listed, rank)
        if listed.is_likely and judge.is_headed(listed.uri, listed.hits[0].title):
            rows += finding.rows
        else:
            doubts.append(finding)
    return rows, doubts


async def _hits(context: Context, engine: Engine, found: Resolved, judge: Judge, query: Query) -> list[Hit]:
    hits = (await engine.search(context.client, query, LOCAL_HITS if engine.name == LOCAL else HITS)).hits
    if isinstance(engine, Wikipedia):
        return [hit for hit in hits if _is_article_on(found, judge, hit.title)]
    if engine.name == LOCAL and hits:
        return await context.store.read(_own_pages, found.entity.key, hits, is_confined(context))
    return hits


def _is_article_on(found: Resolved, judge: Judge, title: str) -> bool:
    """Every article has its own subject. Only "History of X" and the like are about X as well."""
    is_namesake = name_key(split_title(title)[0]) == name_key(found.profile.names[0])
    return title == found.title or (judge.is_named_in(title) and not is_namesake)


def _own_pages(connection: Connection, key: str, hits: Sequence[Hit], crawled_too: bool) -> list[Hit]:
    """Imported pages. Earlier jobs fetched the others, and repeating a job must not add to its own votes."""
    stored = documents.by_id(connection, filter(None, (hit.document for hit in hits)))
    own = {number for number, document in stored.items() if document.file}
    if crawled_too:
        [ballots] = read_ballots(connection, [entities.of_subjects(connection, [key])[key]])
        voted = {ballot.key for ballot in ballots if any(vote.source != LOCAL for vote in ballot.votes)}
        own |= {number for number, document in stored.items() if document.uri not in voted}
    return [hit for hit in hits if hit.document in own]


def _without_namesakes(hits: Iterable[Hit], judge: Judge) -> list[Listed]:
    kept: dict[str, Listed] = {}
    for hit in hits:
        if (uri := unify(hit.url)) and (about := judge.judge(uri, hit.title, hit.snippet)) is not False:
            listed = kept.setdefault(uri.key, Listed(uri, False, []))
            listed.is_likely |= bool(about)
            listed.hits.append(hit)
    return list(kept.values())


def _finding(found: Resolved, engine: Engine, listed: Listed, rank: int) -> Finding:
    subject, uri, first, now = found.entity.key, listed.uri, listed.hits[0], int(time.time())
    dated = [(hit.timestamp, hit.url) for hit in listed.hits if hit.timestamp]
    vote = Vote(
        subject, uri.key, engine.voter, uri.url, max(BEST_VOTE - rank // 2, 1), now, now, f"rank {rank}"
    )
    vote.prior = max(prior(uri.url, found.profile.lang) - rank, 0)
    vote.years = year_bits(int(timestamp[:4]) for timestamp, _ in dated)
    captures = [
        YearCapture(uri.key, int(timestamp[:4]), engine.name, timestamp, engine.link(timestamp, url))
        for timestamp, url in dated
        if isinstance(engine, PywbArchive)
    ]
    reading = SubjectReading(subject, uri.key, None, first.title or None, first.snippet or None)
    return Finding(uri, listed.is_likely, vote, reading, captures)
