"""The first step: put some queries to the engine, and fetch the pages that the method reads."""

import asyncio

from msgspec import Struct

from crawler.messages import Failure, SourceError
from crawler.sources.base import Engine, Hit, Query
from crawler.sources.registry import LOCAL
from extractors.cooccurrence.duplicates import distinct_snippets
from extractors.cooccurrence.queries import Question
from extractors.cooccurrence.results import Flags
from extractors.cooccurrence.vocabulary import Vocabulary
from extractors.document import Extractor
from extractors.errors import EntrawlError
from extractors.uris import unify
from extractors.words import words
from uristore.cooccurrence import document_ids
from workers.context import Context
from workers.local import Local
from workers.plan import Outcome
from workers.visiting import Visit, visit

QUERIES = "queries"
SHOWN = 2  # Hits kept as the evidence for a page count with a category or a tag; one for two instances.
DEEPER = (5, 25)  # Times --top-k: how far to look when copies of one page crowd out the rest.
SAMPLED = 100  # Instances whose snippets are kept, to see how the list's names are written.


class Options(Struct):
    flags: Flags
    vocabulary: Vocabulary
    truth: dict[str, str]
    extractor: Extractor


class HitText(Struct, frozen=True, array_like=True, gc=False):
    """What a method reads of a hit: a stored document, or else the snippet."""

    url: str = ""  # Where this or the title is empty, the document's serves.
    title: str = ""
    snippet: str = ""
    document: int | None = None


class Found(Struct, array_like=True, gc=False):
    term: int
    other: int | None
    answered: bool
    problem: str | None = None
    texts: list[HitText] = []
    total: int = 0
    sample: str = ""


async def ask(context: Context, options: Options, questions: list[Question]) -> Outcome:
    if not isinstance(engine := context.sources[options.flags.engine], Engine):
        raise EntrawlError(f"{options.flags.engine} is no search engine here; check the workers' settings")
    if isinstance(engine, Local) and options.flags.method == "pcm":
        return Outcome(await _count_locally(options, engine, questions))
    found: list[Found] = []
    trouble = outage = None
    for question in questions:
        try:
            if outage:  # The rest would each wait through the same retries.
                raise SourceError(outage)
            one, failure = await _answer(context, options, engine, question)
        except SourceError as error:
            failure = error.failure
            outage = failure if failure.passing else None
            one = Found(question.term, question.other, False, f"{options.flags.engine}: {failure.reason}")
        found.append(one)
        trouble = trouble or failure
    if not trouble:
        return Outcome(found)
    return Outcome(
        found, problem=trouble, state="partial" if any(one.answered for one in found) else "failed"
    )


async def _count_locally(options: Options, local: Local, questions: list[Question]) -> list[Found]:
    """Few of these counts' snippets are ever shown, so they are cut on request."""
    queries = [(Query(one.phrases, one.words), _shown(options, one)) for one in questions]
    return [
        Found(one.term, one.other, True, texts=[HitText(document=number) for number in best], total=total)
        for one, (total, best) in zip(questions, await local.count_each(queries), strict=True)
    ]


def _shown(options: Options, question: Question) -> int:
    return 1 if question.other in range(len(options.vocabulary.instances)) else SHOWN


async def _answer(
    context: Context, options: Options, engine: Engine, question: Question
) -> tuple[Found, Failure | None]:
    """Also says what a retry might cure."""
    flags, instances = options.flags, len(options.vocabulary.instances)
    query = Query(question.phrases, question.words, lang=flags.lang)
    found = Found(question.term, question.other, True)
    if engine.name != LOCAL and not all(map(words, question.phrases)) and flags.method != "pm":
        raise SourceError(
            Failure("unsearchable", f"{engine.name} ignores a name that has no letter or digit")
        )
    if question.other is not None:
        results = await engine.search(context.client, query, _shown(options, question))
        if results.total is None:
            raise SourceError(Failure("bad_reply", f"{engine.name} gave no hit count"))
        hits, found.total = results.hits, results.total
    else:
        hits = await _best_hits(context, engine, query, flags)
        if question.term < min(SAMPLED, instances):
            found.sample = "\n".join(hit.snippet for hit in hits)
    if flags.method in ("pm", "pcm"):
        found.texts = [HitText(hit.url, hit.title, hit.snippet) for hit in hits]
        return found, None
    found.texts, failures = await _pages(context, hits, options.extractor)
    passing = next((failure for failure in failures if failure.passing), None)
    if failures:
        found.problem = f"{len(failures)} of {len(hits)} pages: {(passing or failures[0]).reason}"
        found.answered = bool(found.texts) or not passing
    return found, passing


async def _best_hits(context: Context, engine: Engine, query: Query, flags: Flags) -> list[Hit]:
    limit = flags.top_k
    first = hits = (await engine.search(context.client, query, limit)).hits
    if flags.method != "weighted":
        return first
    distinct = await _distinct(hits, flags.top_k)
    for times in DEEPER:
        if len(hits) < limit or 2 * len(distinct) > flags.top_k:
            break
        limit = times * flags.top_k
        hits = (await engine.search(context.client, query, limit)).hits
        distinct = await _distinct(hits, flags.top_k)
    return list(dict.fromkeys([*first, *(hits[place] for place in distinct)]))


async def _distinct(hits: list[Hit], limit: int) -> list[int]:
    """Off the event loop: every pair is compared, which takes seconds at a large --top-k."""
    return await asyncio.to_thread(distinct_snippets, [hit.snippet for hit in hits], limit)


async def _pages(
    context: Context, hits: list[Hit], extractor: Extractor
) -> tuple[list[HitText], list[Failure]]:
    """The hits as stored documents. Those from the web are fetched, and so join the collection."""
    texts = [HitText(hit.url, document=hit.document) for hit in hits if hit.document]
    remote = {uri.key: (uri, hit.url) for hit in hits if not hit.document and (uri := unify(hit.url))}
    if not remote:
        return texts, []
    visits: list[Visit] = await asyncio.gather(
        *(visit(context, uri, extractor, url) for uri, url in remote.values())
    )
    await context.store.save([row for page in visits for row in page.rows])
    ids = await context.store.read(document_ids, [page.digest for page in visits if page.digest])
    urls = (url for _, url in remote.values())
    texts += [
        HitText(url, document=ids[page.digest]) for url, page in zip(urls, visits, strict=True) if page.digest
    ]
    return texts, [page.failure for page in visits if page.failure]
