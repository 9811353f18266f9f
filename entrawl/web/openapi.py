"""The OpenAPI description, made from the routes' signatures so that it cannot drift from them."""

import inspect
from collections.abc import AsyncGenerator, Sequence
from importlib.metadata import version
from types import UnionType
from typing import Any, Union, get_args, get_origin

from msgspec import json, structs

from entrawl.web.routing import Route

Schema = dict[str, Any]

EVENTS = "text/event-stream"
INTRODUCTION = "A listing gives `items` and `after`. For its next page, pass `after` back until it is null."


def describe(routes: Sequence[Route], problem: type) -> Schema:
    kinds = [problem]
    for route in routes:
        kinds += [*_parameters(route).values(), *answer_of(route)[1], route.types.get("body", problem)]
    found, components = json.schema_components(kinds, ref_template="#/components/schemas/{name}")
    schemas = dict(zip(kinds, found, strict=True))
    failure = {"description": "What is wrong.", "content": {"application/json": {"schema": schemas[problem]}}}
    paths: dict[str, Schema] = {}
    for route in routes:
        operation = _operation(route, schemas)
        operation["responses"]["default"] = failure
        paths.setdefault(route.path, {})[route.method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": {"title": "Entrawl", "version": version("entrawl"), "description": INTRODUCTION},
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
        "security": [{}, {"token": []}],
    }


def _operation(route: Route, schemas: dict[Any, Schema]) -> Schema:
    media, kinds = answer_of(route)
    result = {"anyOf": [schemas[kind] for kind in kinds]} if len(kinds) > 1 else schemas[kinds[0]]
    operation: Schema = {
        "operationId": route.function.__name__,
        "summary": " ".join(str(inspect.getdoc(route.function)).split()),
        "parameters": [
            {
                "name": field.name,
                "in": "path" if f"{{{field.name}}}" in route.path else "query",
                "required": field.required,
                "schema": schemas[field.type] | ({"default": field.default} if _tells(field) else {}),
            }
            for field in structs.fields(route.parameters)
        ],
        "responses": {str(route.status): {"description": "Done.", "content": {media: {"schema": result}}}},
    }
    if body := route.types.get("body"):
        content = {"application/json": {"schema": schemas[body]}}
        operation["requestBody"] = {"required": True, "content": content}
    return operation


def _tells(field: structs.FieldInfo) -> bool:
    return not field.required and bool(field.default)


def _parameters(route: Route) -> dict[str, Any]:
    return {field.name: field.type for field in structs.fields(route.parameters)}


def answer_of(route: Route) -> tuple[str, tuple[Any, ...]]:
    """The media type of the answer, and the types that it or each of its events may have."""
    kind = route.types["return"]
    if get_origin(kind) is AsyncGenerator:
        return EVENTS, get_args(kind)[:1]
    # msgspec describes a union of structs only if they are tagged.
    kinds = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
    return "text/plain" if kind is str else "application/json", kinds
