"""The last step: read what the queries found, count, and store the run."""

import asyncio
from collections.abc import Iterator
from datetime import UTC, datetime

from msgspec import json, msgpack, structs
from sqlalchemy import Connection

from crawler.messages import Failure
from extractors.batches import batched
from extractors.cooccurrence.reading import TermReading, are_common_nouns
from extractors.cooccurrence.results import Pair, Run, as_count
from extractors.names import split_title
from extractors.packing import pack
from uristore import documents
from uristore.cooccurrence import Passage, StoredAnswer, StoredRun
from uristore.rows import Row
from workers.context import Context
from workers.jobs.cooccur.asking import HitText, Options
from workers.jobs.cooccur.findings import Findings, Gaps, gather
from workers.plan import Outcome, to_json
from workers.tasks import cooccurrence as tasks

TEXTS_AT_ONCE = 100
BYTES_AT_ONCE = 4_000_000  # Packed, in one task: about a second of its time.
TASKS_AT_ONCE = 8


async def finish(context: Context, options: Options, _: None) -> Outcome:
    findings = await context.store.read(gather, context.job.id)
    names = options.vocabulary.instances
    samples = [(split_title(names[term])[0], text) for term, text in findings.samples.items()]
    common = await asyncio.to_thread(are_common_nouns, samples)
    options.vocabulary = structs.replace(options.vocabulary, common_nouns=common)
    readings = [] if options.flags.method == "pcm" else await _read(context, options, findings.texts)
    run = Run(
        context.job.id,
        context.job.title,
        datetime.now(UTC).isoformat(timespec="seconds"),
        options.flags,
        len(names),
        options.vocabulary.categories,
        findings.queries,
        len(findings.unanswered),
    )
    rows = await asyncio.to_thread(lambda: list(_rows(run, options, findings, readings)))
    categories = range(len(names), options.vocabulary.first_tag)
    if lost := [term for term, other in findings.unanswered if other is None and term in categories]:
        detail = f"no instance can be placed without the counts of {options.vocabulary.terms[lost[0]]!r}"
        return Outcome(rows=rows, problem=Failure("incomplete", detail), state="failed")
    return Outcome(rows=rows)


async def _read(context: Context, options: Options, texts: list[HitText]) -> list[TermReading]:
    vocabulary = json.encode(options.vocabulary)
    room = asyncio.Semaphore(TASKS_AT_ONCE)

    async def read(batch: list[HitText]) -> list[TermReading]:
        async with room:
            pages = await context.store.read(_contents, batch)
            step = max(1, len(pages) * BYTES_AT_ONCE // max(sum(len(text) for _, text in pages), 1))
            readings: list[TermReading] = []
            for some in batched(pages, step):
                readings += await context.extract(tasks.read, vocabulary, some)
            return readings

    batches = batched(texts, TEXTS_AT_ONCE)
    return [reading for batch in await asyncio.gather(*map(read, batches)) for reading in batch]


def _contents(connection: Connection, texts: list[HitText]) -> list[tuple[str, bytes]]:
    pages = documents.by_id(connection, [text.document for text in texts if text.document])
    return [
        (page.title, page.packed_text)
        if (page := pages.get(text.document or 0))
        else ("", pack(text.snippet.encode()))
        for text in texts
    ]


def _rows(run: Run, options: Options, findings: Findings, readings: list[TermReading]) -> Iterator[Row]:
    # SciPy is slow to import, and only this step needs it.
    from extractors.cooccurrence.answers import answers
    from extractors.cooccurrence.counts import count_hits, count_occurrences
    from extractors.cooccurrence.weighting import weigh

    flags, vocabulary = options.flags, options.vocabulary
    if flags.method == "weighted":
        counts = weigh(vocabulary, readings, flags.neighbours)
    elif flags.method == "pcm":
        counts = count_hits(vocabulary, findings.totals)
    else:
        counts = count_occurrences(vocabulary, readings, findings.hits)
    gaps = Gaps(options, findings)
    cited: set[int] = set()
    drawn = answers(flags.method, vocabulary, counts.table, flags.neighbours)
    for term, (answer, row) in enumerate(zip(drawn, counts.rows(), strict=True)):
        pairs = {other: Pair(other, as_count(count, flags.method), texts) for other, count, texts in row}
        gaps.mark(term, answer, pairs)
        answer.truth = options.truth.get(answer.instance)
        cited.update(text for pair in pairs.values() for text in pair.passages)
        yield StoredAnswer(
            run.id, term, to_json(answer), msgpack.encode([pairs[other] for other in sorted(pairs)])
        )
    yield from (Passage(run.id, number, *structs.astuple(findings.texts[number])) for number in sorted(cited))
    yield StoredRun(run.id, to_json(run), to_json(vocabulary))
