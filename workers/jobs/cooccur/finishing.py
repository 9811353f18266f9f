"""The last step: read what the queries found, count, and store the run."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime

from msgspec import Struct, json, msgpack, structs
from sqlalchemy import Connection

from crawler.messages import Failure
from extractors.cooccurrence.reading import Reading, are_common_nouns
from extractors.cooccurrence.results import Answer, Pair, Run, as_count
from extractors.names import split_title
from extractors.packing import pack
from uristore import documents, parts
from uristore.cooccurrence import Passage, StoredAnswer, StoredRun
from uristore.rows import Row
from workers.context import Context
from workers.jobs.cooccur.asking import QUERIES, Found, Options, Text
from workers.plan import Outcome, to_json
from workers.tasks import cooccurrence as tasks

TEXTS_AT_ONCE = 100  # In one task.
TASKS_AT_ONCE = 8


class Findings(Struct):
    """What all the queries found. Each text has a number: its place in `texts`."""

    texts: list[Text] = []
    hits: list[tuple[int, int]] = []  # A term, and a text found for it.
    totals: list[tuple[int, int, int, int]] = []  # Two terms, a text or -1, and a part of their page count.
    samples: dict[int, str] = {}
    problems: dict[int, set[str]] = {}
    unanswered: list[tuple[int, int | None]] = []
    queries: int = 0


async def finish(context: Context, options: Options, _: None) -> Outcome:
    findings = await context.store.read(_gather, context.job.id)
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


def _gather(connection: Connection, job: int) -> Findings:
    findings = Findings()
    numbers: dict[Text, int] = {}
    for part in parts.in_order(connection, job, QUERIES):
        found = json.decode(part.output or "null", type=list[Found] | None)
        for one in found or (
            Found(term, other, False, part.reason) for term, _, _, other in json.decode(part.input)
        ):
            findings.queries += 1
            texts = [numbers.setdefault(text, len(numbers)) for text in one.texts]
            if one.other is None:
                findings.hits += [(one.term, text) for text in texts]
            elif one.total:
                shown = texts[: one.total]  # Each stands for one hit, and -1 for all the others.
                findings.totals += [(one.term, one.other, text, 1) for text in shown]
                findings.totals.append((one.term, one.other, -1, one.total - len(shown)))
            if one.sample:
                findings.samples.setdefault(one.term, one.sample)
            if one.problem:
                findings.problems.setdefault(one.term, set()).add(one.problem)
            if not one.answered:
                findings.unanswered.append((one.term, one.other))
    findings.texts = list(numbers)
    return findings


async def _read(context: Context, options: Options, texts: list[Text]) -> list[Reading]:
    vocabulary = json.encode(options.vocabulary)
    room = asyncio.Semaphore(TASKS_AT_ONCE)

    async def read(batch: list[Text]) -> list[Reading]:
        async with room:
            return await context.extract(tasks.read, vocabulary, await context.store.read(_contents, batch))

    batches = [texts[start : start + TEXTS_AT_ONCE] for start in range(0, len(texts), TEXTS_AT_ONCE)]
    return [reading for batch in await asyncio.gather(*map(read, batches)) for reading in batch]


def _contents(connection: Connection, texts: list[Text]) -> list[tuple[str, bytes]]:
    pages = documents.by_id(connection, [text.document for text in texts if text.document])
    return [
        (page.title, page.packed_text)
        if (page := pages.get(text.document or 0))
        else ("", pack(text.snippet.encode()))
        for text in texts
    ]


def _rows(run: Run, options: Options, findings: Findings, readings: list[Reading]) -> Iterator[Row]:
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


class Gaps:
    """The counts that unanswered queries leave unknown. An outage must not pass for a count of 0."""

    def __init__(self, options: Options, findings: Findings) -> None:
        self._names = options.vocabulary.terms
        self._categories = range(len(options.vocabulary.instances), options.vocabulary.first_tag)
        self._problems = findings.problems
        self._terms = {term for term, other in findings.unanswered if other is None}
        self._pairs: defaultdict[int, set[int]] = defaultdict(set)
        for term, other in findings.unanswered:
            if other is not None:
                self._pairs[term].add(other)

    def mark(self, term: int, answer: Answer, pairs: dict[int, Pair]) -> None:
        others = {*pairs, *self._categories}
        unknown = self._pairs[term] | (others if term in self._terms else others & self._terms)
        pairs |= {other: Pair(other, None, []) for other in unknown}
        answer.problems = sorted(self._problems.get(term, ()))
        if categories := [other for other in self._categories if other in unknown]:
            answer.counts |= dict.fromkeys(self._names[other] for other in categories)
            answer.category = answer.own_category = answer.confidence = None
            answer.problems = answer.problems or sorted(self._problems.get(categories[0], ()))
