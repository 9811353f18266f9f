"""Wikidata: finds items by name, and reads items and their properties' formatter URLs."""

from collections.abc import Sequence
from functools import cache, partial

from msgspec import DecodeError, Raw, Struct

from crawler.client import Client
from crawler.messages import Failure, Reply, SourceError
from crawler.sources.wikimedia import Envelope, Wikimedia, api_request, malformed, read_answer
from extractors.batches import batched
from extractors.wikidata import Item, Property, Reader

BATCH = 50  # The most ids that one request takes.
CANDIDATES = 20  # A prefix search: longer names that are better known come first.
ITEM_PARTS = "labels|aliases|descriptions|claims|sitelinks/urls"
# Descriptions in these recognise pages in other languages than the user's, and cost no further request.
WEB_LANGUAGES = ("en", "de", "es", "fr", "it", "ja", "nl", "pl", "pt", "ru", "zh")

_reader = cache(partial(Reader, translations=True))


class Match(Struct, frozen=True):
    text: str = ""


class Candidate(Struct, frozen=True):
    """An item whose label or alias starts with the name."""

    id: str
    label: str = ""
    description: str = ""
    match: Match = Match()


class _Found(Envelope):
    search: list[Candidate] | None = None


class _Entities(Envelope):
    entities: dict[str, Raw] | None = None


class Wikidata(Wikimedia):
    name = "wikidata"
    address = "https://www.wikidata.org"

    async def candidates(self, client: Client, name: str, lang: str) -> list[Candidate]:
        """Best known first."""
        language = _reader(lang).language
        request = api_request(
            self.endpoint,
            action="wbsearchentities",
            search=name,
            language=language,
            uselang=language,
            type="item",
            limit=CANDIDATES,
        )
        return await client.call(self.service, request, _read_candidates)

    async def items(self, client: Client, ids: Sequence[str], lang: str) -> dict[str, Item]:
        """By the id asked for: a merged item has another. Those that do not exist are left out."""
        items: dict[str, Item] = {}
        for batch in batched(ids, BATCH):
            items |= await self._batch(client, batch, lang)
        return items

    async def item_by_title(self, client: Client, title: str, lang: str) -> Item | None:
        found = await self._items(
            client, lang, sites=_reader(lang).site, titles=title.replace("|", " "), normalize=1
        )
        return next(iter(found.values()), None) if found else None

    async def formatters(self, client: Client, properties: Sequence[str]) -> dict[str, str | None]:
        """None for a property that has no formatter URL."""
        formatters: dict[str, str | None] = dict.fromkeys(properties)
        for batch in batched(properties, BATCH):
            found = await self._get(client, "en", ids="|".join(batch), props="claims") or {}
            formatters |= {key: one.formatter for key, one in found.items() if isinstance(one, Property)}
        return formatters

    async def _batch(self, client: Client, ids: Sequence[str], lang: str) -> dict[str, Item]:
        found = await self._items(client, lang, ids="|".join(ids))
        if found is None and len(ids) > 1:  # One impossible id fails the whole call.
            half = len(ids) // 2
            return await self._batch(client, ids[:half], lang) | await self._batch(client, ids[half:], lang)
        return found or {}

    async def _items(self, client: Client, lang: str, **which: str | int) -> dict[str, Item] | None:
        languages = "|".join(dict.fromkeys((_reader(lang).language, "mul", *WEB_LANGUAGES)))
        found = await self._get(client, lang, props=ITEM_PARTS, languages=languages, **which)
        return None if found is None else {key: one for key, one in found.items() if isinstance(one, Item)}

    async def _get(
        self, client: Client, lang: str, /, **parameters: str | int
    ) -> dict[str, Item | Property | None] | None:
        request = api_request(self.endpoint, action="wbgetentities", **parameters)
        return await client.call(self.service, request, partial(_read_entities, _reader(lang)))


def _read_candidates(reply: Reply) -> list[Candidate]:
    found = read_answer(reply, _Found).search
    if found is None:
        raise malformed("search results")
    return found


def _read_entities(reader: Reader, reply: Reply) -> dict[str, Item | Property | None] | None:
    """None if the call was refused for an id that cannot exist."""
    answer = read_answer(reply, _Entities)
    if answer.error:
        return None
    if answer.entities is None:
        raise malformed("entities")
    try:
        return {key: reader.read(entity) for key, entity in answer.entities.items()}
    except DecodeError as error:
        raise SourceError(Failure("bad_reply", str(error))) from error
