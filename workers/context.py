"""What a running part can do: ask sources, fetch, extract, and read the store."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from crawler.client import Client
from crawler.fetcher import Fetcher
from crawler.messages import Failure, Reply
from crawler.sources.base import Source
from uristore.jobs import JobRecord
from uristore.parts import PartRecord
from workers.extraction import Extraction
from workers.workspace import Workspace
from workers.writer import AsyncStore, KeptReplies

S = TypeVar("S")


class Context:
    def __init__(
        self,
        workspace: Workspace,
        store: AsyncStore,
        fetcher: Fetcher,
        extraction: Extraction,
        sources_named: Callable[[str], Mapping[str, Source]],
        job: JobRecord,
        part: PartRecord,
    ) -> None:
        self.workspace = workspace
        self.settings = workspace.settings
        self.store = store
        self.job = job
        self.part = part
        self.extract = extraction.run
        self._sources_named = sources_named
        self._fetcher = fetcher
        self._extraction = extraction
        self.reuse_replies_since(job.cutoff)

    @property
    def sources(self) -> Mapping[str, Source]:
        """Those that the job may ask."""
        return self._sources_named(self.job.sources)

    def reuse_replies_since(self, cutoff: float) -> None:
        self.client = Client(self._fetcher, KeptReplies(self.store, cutoff), str(self.job.id))

    def sources_of(self, kind: type[S]) -> list[S]:
        return [source for source in self.sources.values() if isinstance(source, kind)]

    async def fetch(self, url: str) -> Reply | Failure:
        await self._extraction.room()
        return await self.client.page(url)
