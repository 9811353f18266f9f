"""The forms that enqueue jobs from pasted or uploaded lists."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, get_args

from aiohttp import web
from msgspec import structs, to_builtins

from crawler.sources.base import Archive, Engine, Source
from crawler.sources.lrclib import Lrclib
from crawler.sources.registry import LOCAL
from entrawl.public import Entrawl, InputError
from entrawl.web.orders import AnyOrder
from entrawl.web.rendering import redirect, render
from entrawl.web.routing import Form, Routes, Upload, convert
from extractors.cooccurrence import lists
from extractors.lists import read_names, read_urls

Kind = Literal["entity", "song", "cooccur", "crawl", "evaluate"]

ORDERS = {order.__struct_config__.tag: order for order in get_args(AnyOrder)}
# Each of these fields may be pasted, uploaded or both.
READERS: dict[str, Callable[[bytes, str], list[Any] | dict[str, Any]]] = {
    "names": read_names,
    "songs": lambda data, origin: to_builtins(Entrawl.read_songs(data, origin)),
    "urls": read_urls,
    "instances": partial(read_names, column=lists.INSTANCE),
    "categories": partial(read_names, column=lists.CATEGORY),
    "tags": partial(read_names, column=lists.TAG),
    "synonyms": lists.read_synonyms,
}

routes = Routes()


@routes.add("GET", "/new/{kind}")
def blank(api: Entrawl, request: web.Request, kind: Kind) -> web.Response:
    """The query fills the form in, for links that offer a job."""
    return _form(api, request, kind, {name: [value] for name, value in request.query.items()})


@routes.add("POST", "/new/{kind}")
def submit(
    api: Entrawl, request: web.Request, form: Form, kind: Kind, estimate: bool = False
) -> web.Response:
    try:
        plan = _order(kind, form).plan(api)
    except InputError as error:
        return _form(api, request, kind, form, error=str(error))
    if estimate:
        return _form(api, request, kind, form, estimates=plan.estimates)
    return redirect(f"/jobs/{api.submit(plan).id}")


def _order(kind: Kind, form: Form) -> AnyOrder:
    values: dict[str, object] = {}
    for field in structs.fields(ORDERS[kind]):
        given = form.get(field.name)
        if given and field.name in READERS:
            values[field.name] = _read_lists(field.name, given)
        elif given:
            values[field.name] = given if field.name == "sources" else given[0]
        elif field.required:
            raise InputError(f"the field for the {field.name} is empty; fill it in")
    order: AnyOrder = convert(values, ORDERS[kind])
    return order


def _read_lists(name: str, given: list[str | Upload]) -> object:
    pasted = f"the list of {name}"
    files = [
        one if isinstance(one, Upload) else Upload(pasted, one.encode(errors="replace")) for one in given
    ]
    read: list[Any] = [READERS[name](file.data, file.name) for file in files]
    if isinstance(read[0], dict):
        return {key: value for table in read for key, value in table.items()}
    return [entry for entries in read for entry in entries]


def _form(api: Entrawl, request: web.Request, kind: Kind, form: Form, **outcome: object) -> web.Response:
    fields = structs.fields(ORDERS[kind])
    defaults = {field.name: [field.default] for field in fields if isinstance(field.default, int | str)}
    typed = {name: [one for one in given if isinstance(one, str)] for name, given in form.items()}
    sources = [name for name, source in api.sources().items() if _serves(source, kind)]
    return render(
        request,
        "enqueue",
        400 if "error" in outcome else 200,
        kind=kind,
        values=defaults | typed,
        uploaded=[one.name for given in form.values() for one in given if isinstance(one, Upload)],
        sources=sources,
        engines=[(name, name) for name in sources],
        **outcome,
    )


def _serves(source: Source, kind: Kind) -> bool:
    match kind:
        case "entity":
            return not isinstance(source, Lrclib)
        case "song":
            return isinstance(source, Lrclib | Archive) or (
                isinstance(source, Engine) and source.finds_lyrics
            )
        case "crawl":
            return isinstance(source, Archive) or source.name == LOCAL
        case _:
            return isinstance(source, Engine)
