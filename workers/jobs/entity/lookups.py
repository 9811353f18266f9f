"""The requests to Wikidata that one job's parts share, because Wikimedia allows so few."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from crawler.sharing import Flights
from crawler.sources.wikidata import Wikidata
from extractors.wikidata import Item
from uristore import identifiers
from uristore.identifiers import Formatter
from workers.batching import Batcher
from workers.context import Context

LINGER = 0.02  # Seconds in which other parts may add their properties to a request.
JOBS_AT_ONCE = 32
UNTAKEN = 2000  # Items. Those whose parts run in another process are never taken.

Need = tuple[Context, set[str]]


class Lookups:
    def __init__(self, wikidata: Wikidata, refresh: bool) -> None:
        self._wikidata = wikidata
        self._refresh = refresh
        self._formatters: dict[str, str | None] = {}
        self._needs = Batcher(self._learn, LINGER)
        self._untaken: dict[str, Item | None] = {}
        self._flights = Flights[None]()

    async def item(self, context: Context, qid: str, batch: Sequence[str], lang: str) -> Item | None:
        """The first part of a batch to ask fetches the items of them all."""

        async def fetch() -> None:
            self._untaken |= dict.fromkeys(batch) | await self._wikidata.items(context.client, batch, lang)
            while len(self._untaken) > UNTAKEN:
                del self._untaken[next(iter(self._untaken))]

        while qid not in self._untaken:
            await self._flights.share(batch[0], fetch)
        return self._untaken.pop(qid)

    async def formatters(self, context: Context, properties: Iterable[str]) -> Mapping[str, str | None]:
        if missing := set(properties) - self._formatters.keys():
            await self._needs.submit((context, missing))
        return self._formatters

    async def _learn(self, needs: list[Need]) -> list[None]:
        context = needs[0][0]
        missing = set[str]().union(*(properties for _, properties in needs)) - self._formatters.keys()
        if missing and not self._refresh:
            self._formatters |= await context.store.read(identifiers.formatters, missing)
        if unknown := sorted(missing - self._formatters.keys()):
            found = await self._wikidata.formatters(context.client, unknown)
            await context.store.save([Formatter(key, url) for key, url in found.items()])
            self._formatters |= found
        return [None] * len(needs)


@lru_cache(JOBS_AT_ONCE)
def lookups_of(job: int, wikidata: Wikidata, refresh: bool) -> Lookups:
    return Lookups(wikidata, refresh)
