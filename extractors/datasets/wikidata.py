"""The records of a Wikidata file: entities, the API's wrappers round them, or a table of formatter URLs."""

import re
from collections.abc import Iterator
from functools import cache

import msgspec

from extractors.wikidata import Item, Property, Reader

WRAPPER = re.compile(rb'\{\s*"(?:entities|success|warnings)"')
FORMATTER_ROW = re.compile(rb"^\W?(?:\S*/)?(P\d+)\b.*?[\t,;]\"?(https?://[^\s\"]*\$1[^\s\"]*)", re.MULTILINE)
HAS_ID = re.compile(rb'"(?:id|missing)"\s*:')


class Wrapper(msgspec.Struct):
    entities: dict[str, msgspec.Raw]


_reader = cache(Reader)


def read_entities(record: bytes, lang: str) -> Iterator[Item | Property]:
    wrapped = WRAPPER.match(record) and msgspec.json.decode(record, type=Wrapper)
    for data in wrapped.entities.values() if wrapped else [record]:
        entity = _reader(lang).read(data)
        if entity and entity.id:
            yield entity
        elif entity or not HAS_ID.search(record):
            raise ValueError("not a Wikidata entity")


def read_formatter(line: bytes) -> Property | None:
    """None for the header, and for a formatter that makes no web address."""
    row = FORMATTER_ROW.match(line)
    return Property(row[1].decode(), row[2].decode()) if row else None
