"""The user's own collection as a search engine."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from crawler.sources.base import Engine, Hit, Query, Results
from crawler.sources.registry import LOCAL
from uristore.fulltext import loose_words
from uristore.search import SearchIndex

if TYPE_CHECKING:
    from crawler.client import Client

YEAR_START = "00000101000000"  # Fills out a date that is known only to the day, month or year.


class Local(Engine):
    """Every capture is a hit of its own, and names its stored document, so nothing need be fetched."""

    name = LOCAL
    rate = 0
    phrases = True
    counts = True

    def __init__(self, index: SearchIndex) -> None:
        super().__init__()
        self.index = index

    async def search(self, client: Client, query: Query, limit: int) -> Results:
        found = await asyncio.to_thread(self.index.search, _phrases(query), query.year, limit)
        hits = [
            Hit(hit.url, hit.title, hit.snippet, _timestamp(hit.date), hit.document) for hit in found.hits
        ]
        return Results(hits, found.total)

    async def count_each(self, queries: Sequence[tuple[Query, int]]) -> list[tuple[int, list[int]]]:
        """For each query and limit, the number of hits and the best documents, with no snippet to cut."""
        asked = [(_phrases(query), limit) for query, limit in queries]
        return await asyncio.to_thread(self.index.count_each, asked)


def _phrases(query: Query) -> list[str]:
    return [*query.phrases, *loose_words(" ".join(query.words))]


def _timestamp(date: str | None) -> str | None:
    digits = re.sub(r"\D", "", date or "")[: len(YEAR_START)]
    return digits + YEAR_START[len(digits) :] if digits else None
