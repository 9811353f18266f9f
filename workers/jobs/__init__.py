"""One module for each kind of job. It has `STEPS`, which run its parts, and `results`, which reads them back.

A step is `async def step(context: Context, options: Options, input: Input) -> Outcome`. Its annotations say
how the stored options and input are decoded.
"""

from collections.abc import Awaitable, Callable, Iterator
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, cast, get_type_hints

from msgspec import Struct
from sqlalchemy import Connection

from extractors.errors import EntrawlError
from workers.plan import Outcome

if TYPE_CHECKING:
    from workers.context import Context

KINDS = ("cooccur", "crawl", "entity", "evaluate", "imports", "song")

StepFunction = Callable[["Context", Any, Any], Awaitable[Outcome]]


class Kind(Protocol):
    STEPS: dict[str, StepFunction]

    def results(self, connection: Connection, job: int, start: int) -> Iterator[Any]: ...


class Step(Struct):
    run: StepFunction
    options_type: Any
    input_type: Any


def kind_named(name: str) -> Kind:
    module = "imports" if name == "import" else name
    if module not in KINDS:
        raise EntrawlError(f"this version of Entrawl has no {name!r} jobs; upgrade it")
    return cast(Kind, import_module(f"{__name__}.{module}"))


@cache
def step_named(kind: str, name: str) -> Step:
    """`dates:wayback` runs the step `dates`, in a queue of its own."""
    run = kind_named(kind).STEPS[name.partition(":")[0]]
    _context, options_type, input_type, _outcome = get_type_hints(run).values()
    return Step(run, options_type, input_type)
