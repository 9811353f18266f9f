"""A collection with the published shape, written straight into a store."""

import random
import time
from collections.abc import Iterator
from functools import cache

from extractors.packing import pack
from extractors.uris import Uri
from uristore.captures import YearCapture
from uristore.documents import StoredDocument
from uristore.entities import TYPES
from uristore.replies import KeptReply, digest
from uristore.rows import Row, save
from uristore.songs import SongResult, StoredSong
from uristore.store import Store
from uristore.subjects import Link, Subject, name_rows
from uristore.votes import Vote, year_bits

SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvwz" for vowel in "aeiou"]
SEEN = 1_700_000_000


def name(number: int) -> str:
    digits = number * 2_654_435_761 % len(SYLLABLES) ** 5
    parts = [SYLLABLES[digits // len(SYLLABLES) ** place % len(SYLLABLES)] for place in range(5)]
    return f"{''.join(parts[:2])} {''.join(parts[2:])}".title()


@cache
def mentioned(entities: int) -> list[str]:
    """The names that pages mention."""
    return [name(number) for number in range(min(entities // 10, 2000))]


def generate(store: Store, entities: int) -> None:
    chance = random.Random(2019)
    for start in range(0, entities, 5000):
        with store.write() as connection:
            numbers = range(start, min(start + 5000, entities))
            save(connection, (row for number in numbers for row in _entity(number, chance)))
            save(connection, (row for number in numbers[::10] for row in _page(number, entities, chance)))


def _entity(number: int, chance: random.Random) -> Iterator[Row]:
    """Nine in ten have URIs, 14 on average with a long tail, and one in seven has sources that agree."""
    label = name(number)
    qid, title = f"Q{number + 1}", f"en:{label.replace(' ', '_')}"
    size = min(int(chance.lognormvariate(1.95, 1.2)) + 1, 5000) if chance.random() < 0.913 else 0
    yield from (Subject(qid, label, chance.choice(TYPES), fame=size), Subject(title, label), Link(title, qid))
    yield from (*name_rows(qid, [label], [label.split()[1]]), *name_rows(title, [label]))
    agree = chance.random() < 0.3 and size > 6
    others = ["bookmarks", "gwa", "gww"] if agree else ["gwa"]
    for place in range(size):
        key = (
            f"{name(chance.randrange(50_000)).replace(' ', '').lower()}.example/{label[:4]}/{number}-{place}"
        )
        sources = {chance.choice(["wikipedia", "wikidata", "wikidata", *others])}
        if place == 0:
            sources |= {"wikipedia", "wikidata"} if "gwa" not in sources else set()
        if agree and (place == 0 or chance.random() < 0.1):
            sources |= {"wikipedia", chance.choice(others)}
            yield YearCapture(key, 2010, "wayback", "20100101000000", f"https://archive.example/2010/{key}")
        for source in sources:
            wiki = source.startswith("wiki")
            vote = 5 if wiki else chance.randint(1, 10) if source == "bookmarks" else 3
            years = 0 if wiki else year_bits([chance.randint(2000, 2020)])
            subject = title if source == "wikipedia" else qid
            yield Vote(subject, key, source, f"https://{key}", vote, SEEN, SEEN, years=years)


def _page(number: int, size: int, chance: random.Random) -> Iterator[Row]:
    uri = Uri(f"pages.example/{number}", f"https://pages.example/{number}")
    text = " ".join([*chance.choices(mentioned(size), k=5), *chance.choices(SYLLABLES, k=1000)])
    html = pack(f"<title>{name(number)}</title>{f'<p>{text}</p>' * 10}".encode())
    yield StoredDocument.of(uri, name(number), text, "2020-01-01")
    yield StoredSong.of(SongResult(name(number), "Song", "found", lyrics=text[:1500]), SEEN)
    yield KeptReply(
        key=digest(uri.url),
        page=uri.url,
        url=uri.url,
        status=200,
        fetched_at=time.time(),
        headers=b"{}",
        packed=html,
    )
