"""The second step: read the best pages, settle the doubtful hits, and pass the best URIs on to be dated."""

import asyncio
from collections import defaultdict

from sqlalchemy import Connection

from crawler.sources.base import Archive, Engine
from crawler.sources.registry import LOCAL
from extractors.aboutness import LONGEST_TEXT
from extractors.uris import Uri
from uristore import entities
from uristore.captures import SubjectReading
from uristore.ranking import RankedUri, ranked
from uristore.related import PageNames, mention_rows
from uristore.rows import Row
from workers.context import Context
from workers.jobs.entity.values import DATE, Finding, Options, ToRead, is_confined, paced
from workers.plan import Outcome, Part
from workers.tasks.entities import Assessment, PageText, assess
from workers.visiting import stored_copy, visit

# Sources in which a person said that the page is about the entity.
EDITED = frozenset({"wikidata", "wikipedia", "user"})


async def read_pages(context: Context, options: Options, reading: ToRead) -> Outcome:
    ranking = await context.store.read(_ranking, reading.subject)
    voters = defaultdict(set, {uri.key: set(uri.votes) for uri in ranking})
    # Imported URIs that the job may not fetch must not crowd out the pages that it found.
    found = [uri for uri in ranking if LOCAL in uri.votes] if is_confined(context) else []
    uris = {uri.key: Uri(uri.key, uri.url) for uri in (*ranking[: options.pages], *found[: options.pages])}
    for doubt in sorted(reading.doubts, key=lambda doubt: -doubt.vote.vote)[: options.pages]:
        uris.setdefault(doubt.uri.key, doubt.uri)
        if doubt.vote.source != LOCAL:  # That one is judged by the copy that it found.
            voters[doubt.uri.key].add(doubt.vote.source)
    async with asyncio.TaskGroup() as group:
        visits = [group.create_task(_read(context, options, uri, voters[uri.key])) for uri in uris.values()]
    rows = [row for task in visits for row in task.result()[0]]
    texts = [text for task in visits if (text := task.result()[1])]
    rows += await _assess(context, reading, ranking, texts)

    archives = [one for one in context.sources.values() if isinstance(one, Archive)]
    if not (archives and options.dates):
        return Outcome(rows=rows)
    await context.store.save(rows)  # What was learned here changes which URIs are best.
    ranking = await context.store.read(_ranking, reading.subject)
    best = [Uri(uri.key, uri.url) for uri in ranking[: options.dates]]
    position, label = context.part.position, context.part.label
    return Outcome(
        parts=[paced(Part(f"{DATE}:{one.name}", position, label, best), [one]) for one in archives if best]
    )


async def _read(
    context: Context, options: Options, uri: Uri, voters: set[str]
) -> tuple[list[Row], PageText | None]:
    """The live page or, where that is gone or not the job's to fetch, the latest stored copy."""
    rows: list[Row] = []
    if _may_fetch(context, voters):
        page = await visit(context, uri, options.extractor)
        rows = page.rows
        if document := page.document:
            return rows, PageText(uri, document.title, document.text[:LONGEST_TEXT], _year(document.date))
    if copy := await stored_copy(context, uri):
        return rows, PageText(uri, copy.title, copy.text[:LONGEST_TEXT], _year(copy.date))
    return rows, None


def _may_fetch(context: Context, voters: set[str]) -> bool:
    """A job that is confined to some sources fetches only the pages that they name."""
    remote = {name: source for name, source in context.sources.items() if name != LOCAL}
    if is_confined(context):
        return not voters.isdisjoint(
            {*remote, *(one.voter for one in remote.values() if isinstance(one, Engine))}
        )
    return bool(remote and voters)


async def _assess(
    context: Context, reading: ToRead, ranking: list[RankedUri], texts: list[PageText]
) -> list[Row]:
    """Whom the pages are about, the votes that this settles, and the other entities that they name."""
    vouched = {uri.key for uri in ranking if not EDITED.isdisjoint(uri.votes)}
    assessments = await context.extract(assess, reading.profile, texts) if texts else []
    read = {text.uri.key: found for text, found in zip(texts, assessments, strict=True)}
    accepted = [
        one for one in reading.doubts if one.uri.key in vouched or _stands(one, read.get(one.uri.key))
    ]
    rows = [row for finding in accepted for row in finding.rows]
    listed = {uri.key for uri in ranking} | {finding.uri.key for finding in accepted}
    named = []
    for text, found in zip(texts, assessments, strict=True):
        if (key := text.uri.key) in listed:
            # An editor's word stands even where the page does not bear it out, as a scripted one cannot.
            about = (found.about is not False or None) if key in vouched else found.about
            rows.append(SubjectReading(reading.subject, key, about, text.title or None, found.snippet))
            if about:
                named.append(PageNames(key, text.year, found.names))
    if named:
        rows += await context.store.read(mention_rows, reading.subject, named)
    return rows


def _stands(finding: Finding, page: Assessment | None) -> bool:
    """A page without the name has changed since the engine saw it, and says nothing either way."""
    if page and page.about is not None and (page.about or page.has_name):
        return page.about
    return finding.is_likely


def _ranking(connection: Connection, subject: str) -> list[RankedUri]:
    return ranked(connection, entities.of_subjects(connection, [subject])[subject])


def _year(date: str | None) -> int | None:
    return int(date[:4]) if date and date[:4].isdecimal() else None
