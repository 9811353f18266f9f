"""Entities, their URIs, and the collection's figures."""

from msgspec import Struct

from entrawl.public import (
    Entity,
    Entrawl,
    Evaluation,
    RankedUri,
    Related,
    Statistics,
)
from entrawl.web.routing import Routes
from entrawl.web.values import (
    PAGE,
    EntityType,
    Limit,
    Offset,
    Page,
    Words,
    Year,
    entity_named,
    found,
    page_of,
)

NOT_COUNTED = "this large collection has no stored figures; run `entrawl {}`"

routes = Routes()


class Verdict(Struct, forbid_unknown_fields=True):
    """What a curator says about a URI. Naming a new one adds it."""

    url: str
    curator: str
    vote: int | None = None
    tags: list[str] = []
    hide: bool = False


class Voted(Struct):
    key: str


@routes.add("GET", "/api/entities")
def entities(
    api: Entrawl, kind: EntityType | None = None, after: str = "", limit: Limit = PAGE
) -> Page[Entity]:
    """All entities, or those of one type, by key."""
    listing = api.listing(kind, after, limit)
    return Page(listing.entities, listing.after)


@routes.add("GET", "/api/suggestions")
def suggestions(api: Entrawl, q: Words, limit: Limit = 10) -> list[Entity]:
    """Entities with a name that starts with `q` or, if there are none, is spelled much like it."""
    return api.suggest(q, limit) or api.near(q, limit)


@routes.add("GET", "/api/entities/{name}")
def entity(api: Entrawl, name: Words) -> Entity:
    """The entity that a key, a title or an alias most likely means."""
    return entity_named(api, name)


@routes.add("GET", "/api/entities/{name}/uris")
def uris(
    api: Entrawl,
    name: Words,
    year: Year | None = None,
    tag: Words | None = None,
    source: Words | None = None,
    explain: bool = False,
    after: Offset = 0,
    limit: Limit = PAGE,
) -> Page[RankedUri]:
    """An entity's URIs, best first. `explain` adds every vote, and the hidden URIs."""
    ranked = api.uris(entity_named(api, name), year=year, tag=tag, source=source, explain=explain)
    return page_of(ranked[after:], after, limit)


@routes.add("GET", "/api/entities/{name}/related")
def related(api: Entrawl, name: Words, year: Year | None = None, limit: Limit = 20) -> list[Related]:
    """The entities that an entity's pages name most often."""
    return api.related(entity_named(api, name).key, year, limit)


@routes.add("POST", "/api/entities/{name}/votes")
def vote(api: Entrawl, name: Words, body: Verdict) -> Voted:
    """Add, rate, tag or hide a URI."""
    whose = entity_named(api, name)
    return Voted(api.vote(whose, body.url, body.vote, curator=body.curator, tags=body.tags, hide=body.hide))


@routes.add("DELETE", "/api/entities/{name}/votes")
def unvote(api: Entrawl, name: Words, url: str, curator: Words) -> Voted:
    """Take back all that a curator said about a URI."""
    return Voted(api.unvote(entity_named(api, name), url, curator=curator))


@routes.add("GET", "/api/stats")
def stats(api: Entrawl) -> Statistics:
    """The size and coverage of the collection, as last counted."""
    return found(api.last_stats(), NOT_COUNTED.format("stats"))


@routes.add("GET", "/api/evaluation")
def evaluation(api: Entrawl) -> Evaluation:
    """Coverage, overlap, MRR and nDCG, as last evaluated."""
    return found(api.last_evaluation(), NOT_COUNTED.format("evaluate"))
