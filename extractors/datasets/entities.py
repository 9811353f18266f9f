"""The user's own list of names."""

import re
from itertools import chain

from msgspec import Struct, msgpack

from extractors.datasets.blocks import Block, Blocks, Gap
from extractors.datasets.records import Damage, Record, Records, describe_gap
from extractors.lists import ENTITY_FACTS, MAX_LIST_BYTES, NAME, Row, read_table
from extractors.names import tag_key

QID = r"(?:https?://(?:www\.)?wikidata\.org/(?:wiki|entity)/)?(Q[1-9]\d{0,11})"
TYPES = {
    **dict.fromkeys(("person", "persons", "people", "human", "per"), "person"),
    **dict.fromkeys(("place", "places", "location", "loc", "city", "country"), "place"),
    **dict.fromkeys(("organisation", "organization", "org", "company", "band"), "organisation"),
    **dict.fromkeys(("work", "works", "creativework", "film", "book", "album", "song"), "work"),
}


class Listed(Struct):
    name: str
    qid: str | None
    type: str | None
    aliases: list[str]


def split_entities(blocks: Blocks, origin: str = "the list") -> Records:
    """Each record is a `Listed` in MessagePack. A list is read whole, as its layout shows only then."""
    data, damage = b"", []
    for block in blocks:
        if isinstance(block, Gap):
            data = data[: data.rfind(b"\n") + 1]
            damage.append(Damage(data.count(b"\n") + 1, describe_gap(block)))
        elif isinstance(block, Block) and len(data := data + block.data) > MAX_LIST_BYTES:
            break
    return chain(map(_read_row, read_table(data, [NAME, *ENTITY_FACTS], origin)), damage)


def _read_row(row: Row) -> Record | Damage:
    qid = re.fullmatch(QID, row["qid"] or row["name"], re.IGNORECASE)
    entity_type = TYPES.get(tag_key(row["type"]))
    if row["qid"] and not qid:
        return Damage(row.line, f"{row['qid'][:40]!r} is not a QID such as Q1299")
    if row["type"] and not entity_type:
        return Damage(row.line, f"the type {row['type'][:40]!r} is not person, place, organisation or work")
    listed = Listed(row["name"], qid[1].upper() if qid else None, entity_type, row.several("aliases"))
    return row.line, msgpack.encode(listed)
