"""The job that compares the collection with a search engine's first results."""

from collections.abc import Iterator
from typing import cast

from msgspec import Struct, json
from sqlalchemy import Connection

from crawler.sources.base import Engine, Query
from extractors.errors import InputError
from extractors.names import split_title
from uristore import evaluation, jobs, parts
from uristore.entities import Entity
from uristore.evaluation import FIRST_PAGE, Agreement, Comparison
from workers.context import Context
from workers.plan import Outcome, Part, Plan
from workers.sourcing import estimates, sources_for
from workers.workspace import Workspace

STEP = "searches"
AT_ONCE = 16  # The rest wait in the queue, so that a slow engine takes no slots from other jobs.


class Options(Struct):
    engine: str
    lang: str


def plan(workspace: Workspace, name: str, size: int, lang: str, refresh: bool) -> Plan:
    sources = sources_for(workspace, [name])
    if not isinstance(engine := sources[name], Engine):
        raise InputError(f"{name} answers no searches; name an engine, such as searxng or mwmbl")
    with workspace.store.read() as connection:
        drawn = evaluation.sample(connection, engine.voter, size)
    if not drawn:
        raise InputError(f"no entity has a URI from a source other than {name}; collect or import some first")
    searches = [Part(STEP, at, entity.label, entity, name, AT_ONCE) for at, entity in enumerate(drawn)]
    costs = estimates(sources, {name: len(drawn)})
    return Plan("evaluate", f"against {name}", Options(name, lang), searches, [name], refresh, costs)


async def search(context: Context, options: Options, entity: Entity) -> Outcome:
    engine = cast(Engine, context.sources[options.engine])
    query = Query(words=tuple(" ".join(split_title(entity.label)).split()), lang=options.lang)
    urls = [hit.url for hit in (await engine.search(context.client, query, FIRST_PAGE)).hits]
    return Outcome(await context.store.read(evaluation.agreement, entity, engine.voter, urls))


def results(connection: Connection, job: int, start: int = 0) -> Iterator[Comparison]:
    """One result, over the entities for which the engine answered."""
    options = json.decode(jobs.get(connection, job).options, type=Options)
    outputs = (
        json.decode(part.output or "null", type=Agreement | None)
        for part in parts.in_order(connection, job, STEP)
    )
    if not start and (agreements := list(filter(None, outputs))):
        yield evaluation.compare(options.engine, agreements)


STEPS = {STEP: search}
