"""What the pages and the JSON API share: checked parameters, pages of results, and things not found."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from entrawl.public import Entity, Entrawl, InputError, Job
from entrawl.web.guards import RefusalError
from uristore.entities import unknown

T = TypeVar("T")

PAGE = 50  # Items, unless a request says otherwise.

Id = Annotated[int, Meta(ge=1, le=2**53)]
Offset = Annotated[int, Meta(ge=0, le=2**31)]
Depth = Annotated[int, Meta(ge=0, le=1000)]  # Into search results, each of which takes a snippet.
Limit = Annotated[int, Meta(ge=1, le=1000)]
Year = Annotated[int, Meta(ge=1, le=9999)]
Words = Annotated[str, Meta(max_length=1000)]
EntityType = Literal["person", "place", "organisation", "work"]


class Page(Struct, Generic[T]):
    """Part of a listing. Passing `after` back gives the next part; it is null on the last."""

    items: list[T]
    after: int | str | None


def page_of(rest: Iterable[T], after: int, limit: int) -> Page[T]:
    """`rest` is what follows the first `after` items."""
    items = list(islice(rest, limit + 1))
    return Page(items[:limit], after + limit if len(items) > limit else None)


def found(value: T | None, message: str) -> T:
    if value is None:
        raise RefusalError(404, message)
    return value


def entity_named(api: Entrawl, name: str) -> Entity:
    if entities := api.find(name):
        return entities[0]
    raise RefusalError(404, unknown(name, api.near(name)))


def job_numbered(api: Entrawl, number: int) -> Job[Any]:
    with must_exist():
        return api.job(number)


@contextmanager
def must_exist() -> Iterator[None]:
    """Around calls whose only possible complaint is that there is no such thing."""
    try:
        yield
    except InputError as error:
        raise RefusalError(404, str(error)) from None
