"""Which entity a name means, and who else bears it: by Wikidata, by the store, or as a bare name."""

from msgspec import Struct
from sqlalchemy import Connection

from crawler.client import Client
from crawler.sources.wikidata import Candidate, Wikidata
from extractors.aboutness import Identity, Profile
from extractors.names import name_key, split_title
from extractors.uris import unify
from extractors.wikidata import Item, direct_links
from extractors.wikidata.links import OFFICIAL_WEBSITE
from extractors.wikipedia import subject_key, subject_title
from uristore import entities
from uristore.entities import QID, Entity
from uristore.rows import Row
from uristore.subjects import BARE, Link, Subject, bare_key, name_rows
from workers.context import Context
from workers.jobs.entity.lookups import lookups_of
from workers.jobs.entity.values import EntitySummary, Options, Wanted

FETCHED = 5  # Bearers of one name whose items are read. The rest are known by their descriptions.


class Bearers(Struct):
    """What Wikidata has for a name, in its own order, which puts the best known first."""

    name: str  # Empty if no name was searched for.
    items: list[Item]
    exact: list[Candidate] = []
    similar: list[Candidate] = []


class Resolved(Struct):
    entity: EntitySummary
    profile: Profile
    others: list[EntitySummary]
    rows: list[Row] = []
    item: Item | None = None
    title: str | None = None  # Of its article, in the job's language and in English.
    english_title: str | None = None


def qid_of(name: str) -> str | None:
    return found[1].upper() if (found := QID.fullmatch(name)) else None


def is_same_name(one: str, other: str) -> bool:
    return name_key(one).removeprefix("the ") == name_key(other).removeprefix("the ")


async def look_up(context: Context, options: Options, wikidata: Wikidata, wanted: Wanted) -> Bearers:
    name, lang = wanted.name, options.lang
    if qid := qid_of(name):
        item = await lookups_of(context.job.id, wikidata, options.refresh).item(
            context, qid, wanted.batch, lang
        )
        return Bearers("", [item] if item else [])
    bearers = await search(context.client, wikidata, name, lang)
    # `Mercury (planet)` and `Paris, Texas` are titles of articles, which a search for labels misses.
    if not bearers.items and any(sign in name for sign in "(,_"):
        item = await wikidata.item_by_title(context.client, name, lang)
        if item and item.is_subject:
            return Bearers("", [item])
    return bearers


async def search(client: Client, wikidata: Wikidata, name: str, lang: str, known: str = "") -> Bearers:
    found = await wikidata.candidates(client, name, lang)
    exact = [one for one in found if is_same_name(name, one.label) or is_same_name(name, one.match.text)]
    items = await wikidata.items(client, [one.id for one in exact[:FETCHED] if one.id != known], lang)

    def is_subject(one: Candidate) -> bool:
        """Disambiguation pages and the like are described as Wikimedia's in nearly every language."""
        return items[one.id].is_subject if one.id in items else "Wikimedia" not in one.description

    similar = [one for one in found if one not in exact and is_subject(one)]
    exact = list(filter(is_subject, exact))
    return Bearers(name, [items[one.id] for one in exact if one.id in items], exact, similar)


def of_item(bearers: Bearers, rivals: Bearers | None, lang: str) -> Resolved:
    """The first of `bearers`. With `rivals` unknown, its pages must be recognised as if it had some."""
    item = bearers.items[0]
    label = item.label or item.id
    profile = Profile([label, *item.aliases], _identity(item, lang), [] if rivals else [Identity()], [], lang)
    if rivals:
        fetched = {one.id: _identity(one, lang) for one in rivals.items if one.id != item.id}
        namesakes = (one for one in rivals.exact if one.id != item.id)
        profile.rivals.extend(fetched.get(one.id) or Identity([one.description]) for one in namesakes)
        start = f"{name_key(label)} "
        profile.longer_names.extend(
            one.label for one in rivals.similar if name_key(one.label).startswith(start)
        )
    summary = EntitySummary(item.id, label, item.type, item.description or None)
    rows: list[Row] = [Subject(item.id, label, item.type, summary.description, item.sitelinks)]
    rows += name_rows(item.id, [label], item.aliases)
    if item.title:
        article = subject_key(item.title, lang)
        rows += [Subject(article, item.title), Link(article, item.id), *name_rows(article, [item.title])]
    others = summaries([one for one in bearers.exact if one.id != item.id])
    return Resolved(summary, profile, others, rows, item, item.title, item.english_title)


def from_store(connection: Connection, name: str, lang: str) -> Resolved | None:
    if not (entity := entities.find(connection, name)):
        return None
    label = split_title(entity.label)[0]
    bearers = {one.key: one for asked in (name, label) for one in entities.candidates(connection, asked)}
    others = [one for key, one in bearers.items() if key != entity.key and not key.startswith(BARE)]
    own = _stored_identity(entity)
    # The store may hold only one of a name's bearers, so a described entity must be recognised.
    rivals = [*map(_stored_identity, others), *([Identity()] if any(own.descriptions) else [])]
    # The "painter" of a title such as "Nora Pike (painter)" tells bearers apart, and is no part of the name.
    names = dict.fromkeys([label, *(split_title(alias)[0] for alias in entities.aliases(connection, entity))])
    return Resolved(
        _summary(entity),
        Profile([*names], own, rivals, lang=lang, asked=_alias_among(name, [*names])),
        [_summary(one) for one in others] if not qid_of(name) else [],
        title=_title(entity, lang),
        english_title=_title(entity, "en"),
    )


def bare(name: str, lang: str) -> Resolved:
    """Its votes stay apart from those of any entity that later turns out to have the name."""
    key = bare_key(name)
    label, term = split_title(name)
    profile = Profile([label], Identity([term]), [Identity()] if term else [], lang=lang)
    return Resolved(EntitySummary(key, name), profile, [], [Subject(key, name), *name_rows(key, [name])])


def summaries(found: list[Candidate]) -> list[EntitySummary]:
    return [EntitySummary(one.id, one.label or one.id, None, one.description or None) for one in found]


def _alias_among(asked: str, names: list[str]) -> str:
    return next((name for name in names[1:] if name_key(name) == name_key(asked)), "")


def _identity(item: Item, lang: str) -> Identity:
    links = [(link, uri.key) for link in direct_links(item, lang) if (uri := unify(link.url))]
    homes = [key for link, key in links if link.origin == OFFICIAL_WEBSITE and not link.end]
    descriptions = [item.description, split_title(item.title or "")[1], *item.translations]
    return Identity(
        descriptions, [key for _, key in links], homes, item.sitelinks, item.type in ("work", None)
    )


def _stored_identity(entity: Entity) -> Identity:
    terms = [split_title(title)[1] for title in (entity.label, *map(subject_title, entity.subjects))]
    return Identity([entity.description or "", *terms], [], [], entity.fame, entity.type in ("work", None))


def _summary(entity: Entity) -> EntitySummary:
    return EntitySummary(entity.key, entity.label, entity.type, entity.description)


def _title(entity: Entity, lang: str) -> str | None:
    return next((subject_title(key) for key in entity.subjects if key.startswith(f"{lang}:")), None)
