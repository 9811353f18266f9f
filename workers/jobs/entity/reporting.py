"""Reading an entity job's results back from the store."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct, json
from sqlalchemy import Connection

from uristore import entities, parts
from uristore.ballots import read_ballots
from uristore.parts import PartRecord
from uristore.ranking import RankedUri, rank
from uristore.related import Related, related
from workers.jobs.entity.values import COLLECT, DATE, READ, Collected, EntitySummary, SourceProblem, Wanted

RESULTS_AT_ONCE = 100


class EntityResult(Struct):
    name: str  # As given.
    entity: EntitySummary
    others: list[EntitySummary]  # Other bearers of the name or, if it has none, entities with similar names.
    uris: list[RankedUri]  # All that the store has for it, best first.
    related: list[Related]
    problems: list[SourceProblem]


def results(connection: Connection, job: int, start: int = 0) -> Iterator[EntityResult]:
    while batch := parts.page(connection, job, COLLECT, start, RESULTS_AT_ONCE):
        outputs = [_collected(part) for part in batch]
        known = entities.of_subjects(connection, [output.entity.key for output in outputs])
        distinct = {entity.key: entity for entity in known.values()}
        ballots = dict(zip(distinct, read_ballots(connection, list(distinct.values())), strict=True))
        later = _later_problems(connection, job, start, {name for one in outputs for name in one.archives})
        for part, output in zip(batch, outputs, strict=True):
            entity = known.get(output.entity.key)
            yield EntityResult(
                json.decode(part.input, type=Wanted).name,
                output.entity,
                output.others,
                [uri for uri in rank(ballots[entity.key]) if not uri.hidden] if entity else [],
                related(connection, entity.key) if entity else [],
                output.problems + later[part.position],
            )
        start = batch[-1].position + 1


def _collected(part: PartRecord) -> Collected:
    output = json.decode(part.output or "null", type=Collected | None)
    output = output or Collected(EntitySummary("", part.label))
    if part.state != "done" and not output.problems:
        output.problems.append(SourceProblem(COLLECT, part.reason or part.state, part.detail or ""))
    return output


def _later_problems(
    connection: Connection, job: int, start: int, archives: set[str]
) -> defaultdict[int, list[SourceProblem]]:
    problems = defaultdict(list)
    for source, step in [(READ, READ), *((name, f"{DATE}:{name}") for name in sorted(archives))]:
        for part in parts.page(connection, job, step, start, RESULTS_AT_ONCE):
            if part.state != "done":
                detail = (part.detail or "").removeprefix(f"{source}: ")
                problems[part.position].append(SourceProblem(source, part.reason or part.state, detail))
    return problems
