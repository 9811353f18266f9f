"""The first step: resolve the entity, ask every source at once, and store each one's votes as they come."""

import asyncio
import time
from collections.abc import Awaitable
from typing import TypeVar

from msgspec.structs import replace

from crawler.messages import SourceError
from crawler.sources.base import Archive, Engine
from crawler.sources.dbpedia import Dbpedia
from crawler.sources.registry import LOCAL
from crawler.sources.wikidata import Wikidata
from crawler.sources.wikipedia import Wikipedia
from extractors.aboutness import Judge
from extractors.wikidata import Item, direct_links, indirect_links
from extractors.wikipedia import subject_key
from uristore import parts
from uristore.subjects import BARE, Subject
from workers.context import Context
from workers.jobs.entity import hits, resolving
from workers.jobs.entity.lookups import lookups_of
from workers.jobs.entity.resolving import Bearers, Resolved, qid_of
from workers.jobs.entity.values import (
    COLLECT,
    READ,
    Collected,
    EntitySummary,
    Finding,
    Options,
    SourceProblem,
    ToRead,
    Wanted,
    as_failure,
)
from workers.link_votes import wikidata_votes, wikipedia_votes
from workers.plan import Outcome, Part, to_json

T = TypeVar("T")


async def collect(context: Context, options: Options, wanted: Wanted) -> Outcome:
    inquiry = Inquiry(context, options)
    if not (found := await inquiry.resolve(wanted)):
        problems = inquiry.problems or [_no_such_entity(context, wanted.name)]
        collected = Collected(EntitySummary(wanted.name, wanted.name), [], problems)
        return Outcome(
            collected, problem=as_failure(problems), state="failed" if inquiry.problems else "done"
        )
    await inquiry.ask_sources(found)
    problems = sorted(inquiry.problems, key=lambda problem: problem.source)
    archives = [name for name, source in context.sources.items() if isinstance(source, Archive)]
    reading = ToRead(found.entity.key, found.profile, inquiry.doubts)
    return Outcome(
        Collected(found.entity, found.others, problems, archives),
        parts=[Part(READ, context.part.position, context.part.label, reading)],
        problem=as_failure(problems),
        state="done" if not problems else "partial" if inquiry.is_answered else "failed",
    )


class Inquiry:
    """One entity's questions to the sources, and what went wrong with them."""

    def __init__(self, context: Context, options: Options) -> None:
        self._context = context
        self._options = options
        self._engines = [
            source
            for name, source in context.sources.items()
            if isinstance(source, Engine) and (name != LOCAL or options.local)
        ]
        self.problems: list[SourceProblem] = []
        self.doubts: list[Finding] = []
        self.is_answered = False

    async def resolve(self, wanted: Wanted) -> Resolved | None:
        """None for a QID that nobody knows."""
        context, lang, name = self._context, self._options.lang, wanted.name
        bearers = None
        for wikidata in context.sources_of(Wikidata):
            bearers = await self._attempt(
                "wikidata", resolving.look_up(context, self._options, wikidata, wanted)
            )
            if bearers and bearers.items:
                return resolving.of_item(bearers, await self._rivals(wikidata, bearers), lang)
        found = await context.store.read(resolving.from_store, name, lang)
        if not found and qid_of(name):
            return None
        found = found or resolving.bare(name, lang)
        if found.entity.key.startswith(BARE):
            if bearers:
                found.others = resolving.summaries(bearers.similar)
            else:  # Wikidata knows of every article. Without its word, the name may still be a title.
                found.title = name
        return found

    async def ask_sources(self, found: Resolved) -> None:
        context, item = self._context, found.item
        direct = direct_links(item, self._options.lang) if item else []
        await context.store.save([*found.rows, *wikidata_votes(found.entity.key, direct, int(time.time()))])
        if context.part.position == 0:  # Its votes can then be shown while slow sources have yet to answer.
            early = Collected(found.entity, found.others)
            await context.store.write(parts.checkpoint, context.part, 0, to_json(early))
        judge = Judge(found.profile)
        asks = [(engine.name, self._search(engine, found, judge)) for engine in self._engines]
        if item and item.identifiers:
            asks += [(one.name, self._ask_identifiers(one, item)) for one in context.sources_of(Wikidata)]
        if title := found.title:
            asks += [(one.name, self._ask_links(one, found, title)) for one in context.sources_of(Wikipedia)]
        if title := found.english_title:
            asks += [(one.name, self._ask_type(one, found, title)) for one in context.sources_of(Dbpedia)]
        async with asyncio.TaskGroup() as group:
            for source, ask in reversed(asks):  # Under one limit, the best votes are asked for first.
                group.create_task(self._attempt(source, ask))

    async def _attempt(self, source: str, ask: Awaitable[T]) -> T | None:
        try:
            answer = await ask
        except SourceError as error:
            if all(problem.source != source for problem in self.problems):
                self.problems.append(SourceProblem(source, error.failure.reason, error.failure.detail))
            return None
        self.is_answered |= source != LOCAL  # An empty collection must not hide that the network is down.
        return answer

    async def _rivals(self, wikidata: Wikidata, bearers: Bearers) -> Bearers | None:
        """The bearers of the label, which is what the engines are asked for. None if they are not known."""
        item, client = bearers.items[0], self._context.client
        if resolving.is_same_name(bearers.name, item.label) or not (self._engines and item.label):
            return bearers
        searching = resolving.search(client, wikidata, item.label, self._options.lang, known=item.id)
        return await self._attempt("wikidata", searching)

    async def _ask_identifiers(self, wikidata: Wikidata, item: Item) -> None:
        lookups = lookups_of(self._context.job.id, wikidata, self._options.refresh)
        formatters = await lookups.formatters(self._context, (claim.property for claim in item.identifiers))
        links = indirect_links(item.identifiers, formatters, self._options.lang)
        await self._context.store.save(list(wikidata_votes(item.id, links, int(time.time()))))

    async def _ask_links(self, wikipedia: Wikipedia, found: Resolved, title: str) -> None:
        lang, key = self._options.lang, found.entity.key
        urls = await wikipedia.external_links(self._context.client, title, lang)
        subject = key if key.startswith(BARE) else subject_key(title, lang)
        await self._context.store.save(list(wikipedia_votes(subject, urls, lang, int(time.time()))))

    async def _ask_type(self, dbpedia: Dbpedia, found: Resolved, title: str) -> None:
        kind = await dbpedia.entity_type(self._context.client, title)
        # DBpedia has a real class tree, but Wikidata knows better who is human.
        if kind and found.entity.type not in (kind, "person"):
            found.entity = replace(found.entity, type=kind)
            await self._context.store.save([Subject(found.entity.key, found.entity.label, kind)])

    async def _search(self, engine: Engine, found: Resolved, judge: Judge) -> None:
        rows, doubts = await hits.search(self._context, engine, found, judge)
        self.doubts += doubts
        self.is_answered |= bool(rows or doubts)
        if rows:
            await self._context.store.save(rows)


def _no_such_entity(context: Context, qid: str) -> SourceProblem:
    if "wikidata" in context.sources:
        return SourceProblem("wikidata", "no_such_entity", f"it has no item {qid}; check the number")
    return SourceProblem(COLLECT, "no_such_entity", f"{qid} is not in the store; add --source wikidata")
