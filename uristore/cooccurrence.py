"""Co-occurrence runs: each keeps its own counts, so those of two engines or days never meet."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec import Struct, json, msgpack, structs
from sqlalchemy import Column, Connection, select

from extractors.cooccurrence.results import Answer, Pair, Run
from extractors.cooccurrence.vocabulary import Vocabulary
from extractors.errors import InputError
from uristore.rows import Row
from uristore.schema.cooccurrence import answers, passages, runs
from uristore.schema.pages import documents

T = TypeVar("T")

BATCH = 200  # Instances read at once.


class StoredRun(Row):
    table = runs
    id: int
    facts: str
    vocabulary: str


class StoredAnswer(Row):
    table = answers
    run: int
    position: int
    answer: str  # Without the counts that are 0.
    pairs: bytes


class Passage(Row):
    table = passages
    run: int
    number: int
    url: str
    title: str
    snippet: str
    document: int | None


class HeatRow(Struct, frozen=True):
    answer: Answer
    heat: list[float | None]  # For each category, its count as a share of the instance's greatest.


def newest(connection: Connection, limit: int | None = None) -> list[Run]:
    query = select(runs.c.facts).order_by(runs.c.id.desc()).limit(limit)
    return [json.decode(facts, type=Run) for facts in connection.scalars(query)]


def find(connection: Connection, run: int) -> Run | None:
    facts = connection.scalar(select(runs.c.facts).where(runs.c.id == run)) if 0 < run < 2**63 else None
    return json.decode(facts, type=Run) if facts else None


def require(connection: Connection, run: int | None) -> Run:
    """The run of that job, or else the newest."""
    if found := next(iter(newest(connection, 1)), None) if run is None else find(connection, run):
        return found
    if run is None:
        raise InputError("there is no co-occurrence run yet; make one with `entrawl cooccur`")
    raise InputError(f"job {run} is not a finished co-occurrence run; `entrawl jobs` lists the jobs")


def vocabulary_of(connection: Connection, run: Run) -> Vocabulary:
    stored = connection.execute(select(runs.c.vocabulary).where(runs.c.id == run.id)).scalar_one()
    return json.decode(stored, type=Vocabulary)


def answers_of(
    connection: Connection, run: Run, start: int = 0, limit: int | None = None
) -> Iterator[Answer]:
    zeros = dict.fromkeys(run.categories, 0)
    for stored in _column(connection, run, answers.c.answer, start, limit):
        answer = json.decode(stored, type=Answer)
        facts = {"run": run.id, "method": run.flags.method, "engine": run.flags.engine, "date": run.date}
        yield structs.replace(answer, counts=zeros | answer.counts, **facts)


def pairs_of(
    connection: Connection, run: Run, start: int = 0, limit: int | None = None
) -> Iterator[list[Pair]]:
    """Each instance's pairs with the terms after it."""
    for packed in _column(connection, run, answers.c.pairs, start, limit):
        yield msgpack.decode(packed, type=list[Pair])


def heat_map(connection: Connection, run: Run, start: int, limit: int) -> list[HeatRow]:
    rows = []
    for answer in answers_of(connection, run, start, limit):
        greatest = max(filter(None, answer.counts.values()), default=1)
        rows.append(HeatRow(answer, [count and count / greatest for count in answer.counts.values()]))
    return rows


def document_ids(connection: Connection, digests: list[str]) -> dict[str, int]:
    query = select(documents.c.digest, documents.c.id).where(documents.c.digest.in_(digests))
    return {row.digest: row.id for row in connection.execute(query)}


def _column(
    connection: Connection, run: Run, column: Column[T], start: int, limit: int | None
) -> Iterator[T]:
    stop = run.instances if limit is None else min(run.instances, start + limit)
    for first in range(max(start, 0), stop, BATCH):
        within = answers.c.position.between(first, min(first + BATCH, stop) - 1)
        query = select(column).where(answers.c.run == run.id, within).order_by(answers.c.position)
        yield from connection.scalars(query).all()
