"""Routes are plain functions. Their signatures say what a request holds, and their results what it gets.

`api` is the Python API, `request` the request, `body` its JSON and `form` all fields of its form. Any other
parameter comes from the path, the query or a form's field, and is checked against its annotation.
"""

import asyncio
import inspect
import re
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing, suppress
from typing import Any, TypeVar, get_type_hints

import msgspec
from aiohttp import web
from msgspec import NODEFAULT, Struct, json

from entrawl.public import Entrawl
from extractors.errors import EntrawlError, InputError

API = web.AppKey("api", Entrawl)
INJECTED = ("api", "request", "body", "form", "return")
NOT_TEXT = re.compile("[\0\ud800-\udfff]")

F = TypeVar("F", bound=Callable[..., object])


class Upload(Struct, frozen=True):
    name: str
    data: bytes


Form = Mapping[str, list[str | Upload]]  # Without the fields that were left empty.


class Route:
    def __init__(self, method: str, path: str, function: Callable[..., object], status: int) -> None:
        self.method, self.path, self.function, self.status = method, path, function, status
        self.types = get_type_hints(function, include_extras=True)
        fields = [
            (name, self.types[name], NODEFAULT if parameter.default is parameter.empty else parameter.default)
            for name, parameter in inspect.signature(function).parameters.items()
            if name not in INJECTED
        ]
        # A program should hear of a misspelt parameter. A person's link may have picked one up on its way.
        strict = path.startswith("/api/")
        self.parameters = msgspec.defstruct("Parameters", fields, kw_only=True, forbid_unknown_fields=strict)

    def definition(self) -> web.RouteDef:
        # aiohttp's own pattern for a variable leaves out braces, which a name may have.
        return web.route(self.method, self.path.replace("}", ":[^/]+}"), self._handle)

    async def _handle(self, request: web.Request) -> web.StreamResponse:
        body = await request.read() if "body" in self.types else b""
        form = await _read_form(request) if not body else {}
        result = await asyncio.to_thread(self._call, request, body, form)
        return result if isinstance(result, web.Response) else await _send_events(request, result)

    def _call(self, request: web.Request, body: bytes, form: Form) -> web.Response | AsyncGenerator[Any]:
        given = {name: value for name, value in request.query.items() if value.strip()}
        given |= {name: values[0] for name, values in form.items() if isinstance(values[0], str)}
        given |= request.match_info
        if any(map(NOT_TEXT.search, (*given, *given.values()))):
            raise InputError("the request holds characters that are not text; send UTF-8")
        arguments = msgspec.structs.asdict(convert(given, self.parameters))
        at_hand = {"api": request.app[API], "request": request, "form": form}
        arguments |= {name: value for name, value in at_hand.items() if name in self.types}
        if "body" in self.types:
            arguments["body"] = _decode(body, self.types["body"])
        result = self.function(**arguments)
        if isinstance(result, web.Response | AsyncGenerator):
            return result
        if isinstance(result, str):
            return web.Response(text=result)
        return json_response(result, self.status)


class Routes(list[Route]):
    def add(self, method: str, path: str, status: int = 200) -> Callable[[F], F]:
        def register(function: F) -> F:
            self.append(Route(method, path, function, status))
            return function

        return register


def convert(values: Mapping[str, object], kind: Any) -> Any:
    """From the strings of a query or a form."""
    try:
        return msgspec.convert(values, kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(_explain(error)) from None


def json_response(value: object, status: int = 200) -> web.Response:
    return web.Response(body=json.encode(value), status=status, content_type="application/json")


def _decode(body: bytes, kind: Any) -> object:
    try:
        return json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{_explain(error)}; /api describes the body") from None


def _explain(error: Exception) -> str:
    """`limit: expected int <= 1000`."""
    cause, _, place = str(error).replace("`", "").replace(" | null", "").partition(" - at $.")
    cause = re.sub("^Object |^Expected", lambda start: "expected" if start[0] == "Expected" else "it ", cause)
    return f"{place}: {cause}" if place else cause.replace("it missing", "missing")


async def _read_form(request: web.Request) -> Form:
    try:
        fields = await request.post()
    except (ValueError, LookupError, AssertionError, RuntimeError):  # How aiohttp rejects a broken form.
        raise InputError("the form cannot be read; send it as a browser would, in UTF-8") from None
    form: dict[str, list[str | Upload]] = {}
    for name, value in fields.items():
        if isinstance(value, web.FileField):
            form.setdefault(name, []).append(Upload(value.filename, await asyncio.to_thread(value.file.read)))
        elif isinstance(value, str) and value.strip():
            form.setdefault(name, []).append(value)
    return form


async def _send_events(request: web.Request, values: AsyncGenerator[Any]) -> web.StreamResponse:
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"})

    async def send(event: bytes, value: object) -> None:
        await response.write(b"event: %b\ndata: %b\n\n" % (event, json.encode(value)))

    with suppress(ConnectionError):
        await response.prepare(request)
        async with aclosing(values):
            try:
                async for value in values:
                    await send(b"progress", value)
                await send(b"end", {})
            except EntrawlError as error:
                await send(b"error", {"error": str(error)})
    return response
