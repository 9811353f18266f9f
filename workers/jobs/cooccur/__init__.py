"""The co-occurrence job: ask one engine a method's queries, then count and draw the answers."""

from collections.abc import Iterator

from msgspec import json
from sqlalchemy import Connection

from extractors.cooccurrence.results import Answer
from uristore import cooccurrence, jobs
from workers.jobs.cooccur.asking import QUERIES, Options, ask
from workers.jobs.cooccur.finishing import finish
from workers.plan import FINISH

STEPS = {QUERIES: ask, FINISH: finish}


def results(connection: Connection, job: int, start: int = 0) -> Iterator[Answer]:
    if run := cooccurrence.find(connection, job):
        yield from cooccurrence.answers_of(connection, run, start)
        return
    record = jobs.get(connection, job)
    options = json.decode(record.options, type=Options)
    vocabulary, flags = options.vocabulary, options.flags
    for instance in vocabulary.instances[start:]:
        yield Answer(
            instance,
            counts=dict.fromkeys(vocabulary.categories),
            problems=[record.state],
            run=job,
            method=flags.method,
            engine=flags.engine,
        )
