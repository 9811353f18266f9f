"""An entity's page, and curating its URIs."""

import getpass
import io
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal
from urllib.parse import quote, unquote

from aiohttp import web
from msgspec import Struct

from entrawl.public import Entrawl, RankedUri
from entrawl.web.figures import timeline
from entrawl.web.guards import GUARD
from entrawl.web.rendering import address, entity_path, redirect, render
from entrawl.web.routing import Routes
from entrawl.web.values import Offset, Words, Year, entity_named, page_of

SHOWN = 25  # URIs on a page.
TAGS = 24
RELATED = 10
CURATOR = "entrawl_curator"  # The cookie that remembers who votes.
YEAR_SECONDS = 365 * 86_400

Links = Literal["dead", "hidden"]

routes = Routes()


class Facets(Struct):
    """How many of an entity's URIs each filter leaves."""

    total: int
    years: Counter[int]
    sources: Counter[str]
    tags: list[tuple[str, int]]
    dead: int
    hidden: int


@routes.add("GET", "/entities/{name}")
def show(
    api: Entrawl,
    request: web.Request,
    name: Words,
    year: Year | None = None,
    tag: Words | None = None,
    source: Words | None = None,
    links: Links | None = None,
    at: str = "",
    after: Offset = 0,
) -> web.Response:
    """`at` turns to the page that has this URI."""
    entity = entity_named(api, name)
    uris = api.uris(entity, explain=True)
    rows = [
        (rank, uri)
        for rank, uri in enumerate(uris, 1)
        if _is_among(links, uri) and uri.fits(year, tag, source)
    ]
    after = next((place // SHOWN * SHOWN for place, (_, uri) in enumerate(rows) if uri.key == at), after)
    facets = _count(uris)
    return render(
        request,
        "entity",
        entity=entity,
        aliases=api.aliases(entity),
        related=api.related(entity.key, year, RELATED),
        facets=facets,
        years=timeline(
            {*facets.years, *(year for _, uri in rows[after : after + SHOWN] for year in uri.years)}
        ),
        filters={"year": year, "tag": tag, "source": source, "links": links},
        matching=len(rows),
        page=page_of(rows[after:], after, SHOWN),
        start=after,
        size=SHOWN,
        at=at,
        curator=_curator(request),
    )


@routes.add("GET", "/entities/{name}/uris.csv")
def download(api: Entrawl, name: Words) -> web.Response:
    entity, table = entity_named(api, name), io.BytesIO()
    api.export("uris", table, names=entity.key, form="csv")
    disposition = f"attachment; filename*=UTF-8''{quote(entity.label, safe='')}.csv"
    return web.Response(
        body=table.getvalue(), content_type="text/csv", headers={"Content-Disposition": disposition}
    )


@routes.add("POST", "/entities/{name}/votes")
def curate(
    api: Entrawl,
    name: Words,
    url: str,
    curator: Words,
    action: Literal["save", "hide", "undo"] = "save",
    vote: int | None = None,
    tags: Words = "",
    year: Year | None = None,
) -> web.Response:
    entity = entity_named(api, name)
    if action == "undo":
        key = api.unvote(entity, url, curator=curator)
    elif action == "hide":
        key = api.vote(entity, url, curator=curator, hide=True)
    else:
        key = api.vote(entity, url, vote, curator=curator, tags=filter(str.strip, tags.split(",")))
    response = redirect(address(entity_path(entity.key), year=year, at=key) + "#changed")
    response.set_cookie(CURATOR, quote(curator), max_age=YEAR_SECONDS, httponly=True, samesite="Lax")
    return response


def _is_among(links: Links | None, uri: RankedUri) -> bool:
    return uri.hidden == (links == "hidden") and (links != "dead" or uri.alive is False)


def _count(uris: Sequence[RankedUri]) -> Facets:
    shown = [uri for uri in uris if not uri.hidden]
    return Facets(
        len(shown),
        Counter(year for uri in shown for year in uri.years),
        Counter(source for uri in shown for source in uri.votes),
        Counter(tag for uri in shown for tag in uri.tags).most_common(TAGS),
        sum(uri.alive is False for uri in shown),
        len(uris) - len(shown),
    )


def _curator(request: web.Request) -> str:
    """By default the name under which `entrawl vote` votes, unless the server is shared."""
    if remembered := request.cookies.get(CURATOR):
        return unquote(remembered)
    with suppress(KeyError, OSError):
        return "" if request.app[GUARD].cookie else getpass.getuser()
    return ""
