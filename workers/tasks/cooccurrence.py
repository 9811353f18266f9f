"""Finding a run's terms in texts."""

from functools import lru_cache

from msgspec import json

from extractors.cooccurrence.reading import Reader, TermReading
from extractors.cooccurrence.vocabulary import Vocabulary
from extractors.packing import unpack
from workers.tasks import Task

READERS = 4  # Runs at once that need not build their matchers again for every batch.


@Task
def read(vocabulary: bytes, pages: list[tuple[str, bytes]]) -> list[TermReading]:
    """The vocabulary is JSON, and each page a title and a packed text."""
    return list(_reader(vocabulary).read([(title, unpack(text).decode()) for title, text in pages]))


@lru_cache(READERS)
def _reader(vocabulary: bytes) -> Reader:
    return Reader(json.decode(vocabulary, type=Vocabulary))
