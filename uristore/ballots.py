"""Reading all that is known about the URIs of some entities, in five queries however many they are."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import CompoundSelect, Connection, Table, select, union_all

from uristore.curation import Curation
from uristore.entities import Entity
from uristore.keys import KEYS
from uristore.schema.collection import votes
from uristore.schema.curation import curations
from uristore.schema.pages import captures, pages, readings
from uristore.votes import Vote


class ArchivedCopy(Struct, frozen=True, gc=False):
    year: int
    archive: str
    timestamp: str  # 14 digits, UTC.
    link: str | None  # None in the user's own files, and in archives that replay nothing.


class Ballot(Struct, gc=False):
    """The votes and the evidence for one URI of one entity."""

    key: str
    votes: list[Vote]
    curations: tuple[Curation, ...] = ()  # Oldest first.
    captures: tuple[ArchivedCopy, ...] = ()  # One for each year, oldest first.
    alive: bool | None = None
    reason: str | None = None  # Why the last visit failed.
    about: bool | None = None
    title: str | None = None
    snippet: str | None = None


_VOTES = select(votes).where(votes.c.subject.in_(KEYS))
_CURATIONS = select(curations).where(curations.c.subject.in_(KEYS)).order_by(curations.c.at)
_READINGS = select(readings).where(readings.c.subject.in_(KEYS)).order_by(readings.c.subject)


def _at_uris(table: Table, *columns: str) -> CompoundSelect[*tuple[Any, ...]]:
    return union_all(
        *(
            select(*table.c[("uri", *columns)])
            .join_from(named, table, table.c.uri == named.c.uri)
            .where(named.c.subject.in_(KEYS))
            for named in (votes, curations)
        )
    )


_PAGES = _at_uris(pages, "alive", "reason", "title", "snippet")
_CAPTURES = _at_uris(captures, *ArchivedCopy.__struct_fields__)


def read_ballots(connection: Connection, entities: Sequence[Entity]) -> list[list[Ballot]]:
    """The ballots of each entity, in the order of `entities`."""
    boxes: list[dict[str, Ballot]] = [{} for _ in entities]
    box_of = {
        subject: box for entity, box in zip(entities, boxes, strict=True) for subject in entity.subjects
    }
    asked = {"keys": list(box_of)}
    for row in connection.execute(_VOTES, asked).all():
        vote = Vote(*row)
        box = box_of[vote.subject]
        if vote.uri in box:
            box[vote.uri].votes.append(vote)
        else:
            box[vote.uri] = Ballot(vote.uri, [vote])
    for row in connection.execute(_CURATIONS, asked):
        box_of[row.subject].setdefault(row.uri, Ballot(row.uri, [])).curations += (Curation(*row),)
    _add_page_evidence(connection, asked, boxes)
    for subject, uri, about, title, snippet in connection.execute(_READINGS, asked):
        if ballot := box_of[subject].get(uri):
            ballot.about = ballot.about if about is None else about or bool(ballot.about)
            ballot.title = ballot.title or title
            ballot.snippet = snippet or ballot.snippet  # One chosen for this entity beats the page's opening.
    return [list(box.values()) for box in boxes]


def _add_page_evidence(
    connection: Connection, asked: dict[str, list[str]], boxes: list[dict[str, Ballot]]
) -> None:
    checks = {uri: check for uri, *check in connection.execute(_PAGES, asked)}
    dated: dict[str, dict[int, ArchivedCopy]] = {}
    rows = connection.execute(_CAPTURES, asked).all()
    for uri, capture in sorted(((uri, ArchivedCopy(*fields)) for uri, *fields in rows), key=_preference):
        dated.setdefault(uri, {}).setdefault(capture.year, capture)
    for box in boxes:
        for uri in box.keys() & checks.keys():
            ballot = box[uri]
            ballot.alive, ballot.reason, ballot.title, ballot.snippet = checks[uri]
        for uri in box.keys() & dated.keys():
            box[uri].captures = tuple(dated[uri].values())


def _preference(found: tuple[str, ArchivedCopy]) -> tuple[int, bool, str, str]:
    """Of one year's captures, one that can be opened, and then the earliest."""
    _, capture = found
    return capture.year, capture.link is None, capture.timestamp, capture.archive
