"""Jobs as a request orders them. Lists come as values, never as paths, and so there is no import here."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from entrawl.api.entities import BEST
from entrawl.api.evaluate import SAMPLE
from entrawl.public import Entrawl, Plan, Song
from extractors.cooccurrence.results import NEIGHBOURS, TOP_K, Method

Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class Order(Struct, tag_field="kind", kw_only=True, forbid_unknown_fields=True):
    refresh: bool = False


class EntityOrder(Order, tag="entity"):
    names: list[str]
    lang: str = "en"
    pages: Count = BEST
    dates: Count = BEST
    sources: list[str] = []

    def plan(self, api: Entrawl) -> Plan:
        return api.plan_entity(**asdict(self))


class WantedSong(Struct, forbid_unknown_fields=True):
    """A song without the path that one from a library has."""

    artist: str
    title: str
    album: str | None = None
    duration: Annotated[float, Meta(ge=0)] | None = None


class SongOrder(Order, tag="song"):
    songs: list[WantedSong]
    sources: list[str] = []
    explain: bool = False

    def plan(self, api: Entrawl) -> Plan:
        wanted = (Song(**asdict(song)) for song in self.songs)
        return api.plan_songs(wanted, sources=self.sources, refresh=self.refresh, explain=self.explain)


class CooccurOrder(Order, tag="cooccur"):
    instances: list[str]
    categories: list[str] = []
    synonyms: dict[str, list[str]] = {}
    tags: list[str] = []
    truth: dict[str, str] = {}
    method: Method = "weighted"
    top_k: int = TOP_K
    neighbours: int = NEIGHBOURS
    patterns: list[str] = []
    lang: str = "en"
    sources: list[str] = []

    def plan(self, api: Entrawl) -> Plan:
        return api.plan_cooccur(**asdict(self))


class CrawlOrder(Order, tag="crawl"):
    urls: list[str]
    sources: list[str] = []

    def plan(self, api: Entrawl) -> Plan:
        return api.plan_crawl(**asdict(self))


class EvaluateOrder(Order, tag="evaluate"):
    engine: str
    sample: Count = SAMPLE
    lang: str = "en"

    def plan(self, api: Entrawl) -> Plan:
        return api.plan_compare(**asdict(self))


AnyOrder = EntityOrder | SongOrder | CooccurOrder | CrawlOrder | EvaluateOrder
