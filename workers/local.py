"""The user's own collection as a search engine."""

from __future__ import annotations

import asyncio
import re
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
    dates = True

    def __init__(self, index: SearchIndex) -> None:
        super().__init__()
        self.index = index

    async def search(self, client: Client, query: Query, limit: int) -> Results:
        phrases = [*query.phrases, *loose_words(" ".join(query.words))]
        found = await asyncio.to_thread(self.index.search, phrases, query.year, limit)
        hits = [
            Hit(hit.url, hit.title, hit.snippet, _timestamp(hit.date), hit.document) for hit in found.hits
        ]
        return Results(hits, found.total)


def _timestamp(date: str | None) -> str | None:
    digits = re.sub(r"\D", "", date or "")[: len(YEAR_START)]
    return digits + YEAR_START[len(digits) :] if digits else None
