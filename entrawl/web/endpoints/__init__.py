"""The JSON API. Each route's docstring is its summary in the OpenAPI description."""

from functools import cache

from msgspec import Struct

from entrawl.web.endpoints import collection, jobs, texts
from entrawl.web.openapi import Schema, describe
from entrawl.web.routing import Routes

routes = Routes([*collection.routes, *texts.routes, *jobs.routes])


class Problem(Struct):
    error: str


@routes.add("GET", "/api/openapi.json")
@cache
def openapi() -> Schema:
    """This API, described in OpenAPI 3.1."""
    return describe(routes, Problem)
