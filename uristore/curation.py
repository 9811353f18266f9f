"""Curators' own votes: adding, rating, tagging and hiding a URI, and taking that back."""

import time
from collections.abc import Iterable

from sqlalchemy import ColumnElement, Connection, Table, delete, select

from extractors.errors import InputError
from extractors.lists import with_scheme
from extractors.names import tag_key
from extractors.uris import Uri, unify
from uristore.entities import Entity
from uristore.rows import save
from uristore.schema.collection import votes
from uristore.schema.curation import curations
from uristore.summaries import SummarisedRow, outdate

USER = "user"  # The source that all curators vote as.
VOTES = range(1, 11)
DEFAULT_VOTE = 5  # As much as a link in Wikipedia.
LONGEST_WORD = 100  # Characters in a curator's name or a tag.


class Curation(SummarisedRow):
    """All that one curator says about one URI of a subject."""

    table = curations
    subject: str
    uri: str
    curator: str
    url: str
    vote: int | None
    hidden: bool
    tags: str  # Separated by spaces.
    at: float  # When the curator last rated or hid it; the latest verdict decides whether it shows.


def curate(
    connection: Connection,
    entity: Entity,
    url: str,
    curator: str,
    *,
    vote: int | None = None,
    tags: Iterable[str] = (),
    hide: bool = False,
) -> Uri:
    """Tags add up and a verdict replaces the curator's last. Naming a URI alone adds or restores it."""
    uri, curator = _uri(url), _word(curator, "a curator's name")
    words = [_word("-".join(tag.lower().split()), "a tag") for tag in tags]
    if vote is not None and hide:
        raise InputError("a hidden URI has no vote; give either a vote or hide it")
    if vote is not None and vote not in VOTES:
        raise InputError(f"the vote is {vote!r}; give a vote from {VOTES[0]} to {VOTES[-1]}")
    held = _is_held(connection, entity, uri)
    if hide and not held:
        raise InputError(f"{entity.label} has no URI {uri.key} to hide; copy one from `entrawl uris`")
    # The entity may have been several when the curator last spoke.
    earlier = _take(connection, entity, uri, curator)
    last = earlier[-1] if earlier else Curation(entity.key, uri.key, curator, uri.url, None, False, "", 0)
    if not hide and vote is None and not (words and held):
        vote = last.vote or DEFAULT_VOTE
    if hide or vote:
        last.vote, last.hidden, last.at = vote, hide, time.time()
    words = [word for curation in earlier for word in curation.tags.split()] + words
    last.tags = " ".join({tag_key(word): word for word in words}.values())
    last.at = last.at or time.time()
    save(connection, [last])
    return uri


def undo(connection: Connection, entity: Entity, url: str, curator: str) -> Uri:
    """Forget all that the curator said about the URI."""
    uri, curator = _uri(url), _word(curator, "a curator's name")
    if not _take(connection, entity, uri, curator):
        raise InputError(
            f"{curator} has not voted on {uri.key} for {entity.label}; `entrawl uris --explain` shows who has"
        )
    outdate(connection)
    return uri


def _take(connection: Connection, entity: Entity, uri: Uri, curator: str) -> list[Curation]:
    query = delete(curations).where(_about(curations, entity, uri), curations.c.curator == curator)
    taken = (Curation(*row) for row in connection.execute(query.returning(curations)))
    return sorted(taken, key=lambda curation: curation.at)


def _is_held(connection: Connection, entity: Entity, uri: Uri) -> bool:
    queries = (select(table.c.uri).where(_about(table, entity, uri)) for table in (votes, curations))
    return any(connection.scalar(query) for query in queries)


def _about(table: Table, entity: Entity, uri: Uri) -> ColumnElement[bool]:
    return table.c.subject.in_(entity.subjects) & (table.c.uri == uri.key)


def _uri(url: str) -> Uri:
    if uri := unify(with_scheme(url.strip())):
        return uri
    raise InputError(f"{url!r} is no http(s) address; give one such as https://example.org/page")


def _word(text: str, what: str) -> str:
    text = " ".join(text.split())
    if not (0 < len(text) <= LONGEST_WORD and text.isprintable()):
        raise InputError(f"{what} must be 1 to {LONGEST_WORD} printable characters, not {text!r}")
    return text
