"""The collection's figures, as they were last counted. No page may pass over a large collection."""

from aiohttp import web

from entrawl.public import Entrawl
from entrawl.web.rendering import render
from entrawl.web.routing import Routes
from entrawl.web.values import Words
from uristore.tally import ALL

routes = Routes()


@routes.add("GET", "/collection")
def collection(api: Entrawl, request: web.Request, kind: Words = ALL) -> web.Response:
    evaluation = api.last_evaluation()
    summary = evaluation or api.last_stats()
    return render(request, "collection", kind=kind, summary=summary, evaluation=evaluation)
