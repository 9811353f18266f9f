"""The best answer so far for each song, with its evidence."""

from collections.abc import Iterable, Iterator
from typing import Literal, Self

from msgspec import Struct, msgpack, structs
from sqlalchemy import Connection, and_, case, null, or_, select

from extractors.errors import InputError
from extractors.lyrics.titles import work_key
from extractors.lyrics.values import TimedLine, Timing, Version, Word, is_same_length
from extractors.names import name_key
from extractors.packing import pack, unpack
from uristore.keys import starts_with
from uristore.rows import Changes, Columns, Row
from uristore.schema.songs import songs, tracks

Status = Literal["found", "instrumental", "not_found", "blocked", "failed"]

AT_ONCE = 200  # Songs read in one query.
# What a result is worth, before its confidence is added. A weaker one never replaces a stronger.
NO_ANSWER, PREVIEW, ANSWER = 0, 2, 4
FRESHNESS = 0.1  # The confidence that newer lyrics may lack and still replace older ones.


class SongProblem(Struct, frozen=True):
    source: str
    reason: str
    detail: str = ""


class SongResult(Struct):
    artist: str
    title: str
    status: Status
    problems: list[SongProblem] = []
    lyrics: str | None = None
    confidence: float = 0.0
    partial: bool = False  # Only previews were found.
    versions: list[Version] = []
    timed: list[TimedLine] = []  # Of the recording that was asked for.
    timings: list[Timing] = []  # Of every recording. Only the store holds these.
    words: list[Word] = []  # With the versions' texts, this is the evidence, which is read only on request.
    path: str | None = None

    def for_recording(self, duration: float | None) -> Self:
        fitting = (timing.lines for timing in self.timings if is_same_length(timing.duration, duration))
        return structs.replace(self, timed=next(fitting, self.timed), timings=[])

    def without_evidence(self) -> Self:
        versions = [structs.replace(version, text=None) for version in self.versions]
        return structs.replace(self, words=[], versions=versions)


class SongEntry(Struct):
    """A line of the list of songs. Pass `key` as `after` for the next page."""

    key: str
    artist: str
    title: str
    status: Status
    confidence: float


class Standing(Struct):
    settled: bool  # Its whole lyrics are known.
    checked_at: float


class _Evidence(Struct, array_like=True):
    words: list[Word]
    texts: list[str | None]


class StoredSong(Row):
    table = songs
    key: str
    work: str  # Shared by the recordings that have the same words.
    artist: str
    title: str
    status: Status
    confidence: float
    standing: float
    checked_at: float
    packed_result: bytes
    packed_evidence: bytes

    @classmethod
    def of(cls, result: SongResult, checked_at: float) -> Self:
        names = result.artist, result.title
        evidence = _Evidence(result.words, [version.text for version in result.versions])
        packed = (pack(msgpack.encode(value)) for value in (result.without_evidence(), evidence))
        return cls(
            song_key(*names),
            work_key(*names),
            *names,
            result.status,
            result.confidence,
            _standing(result),
            checked_at,
            *packed,
        )

    @classmethod
    def merge(cls, old: Columns, new: Columns) -> Changes:
        bonus = case((new.status == "found", FRESHNESS), else_=0.0)
        better = or_(old.standing == NO_ANSWER, new.standing + bonus > old.standing)
        kept = {
            name: case((better, value), else_=old[name]) for name, value in super().merge(old, new).items()
        }
        return {**kept, "checked_at": new.checked_at}


class StoredTrack(Row):
    table = tracks
    path: str
    song: str
    duration: float | None


def song_key(artist: str, title: str) -> str:
    return f"{name_key(artist)}\t{name_key(title)}"


def standings(connection: Connection, keys: Iterable[str]) -> dict[str, Standing]:
    query = select(
        songs.c.key, and_(songs.c.status == "found", songs.c.standing >= ANSWER), songs.c.checked_at
    ).where(songs.c.key.in_(list(keys)))
    return {
        key: Standing(bool(settled), checked_at) for key, settled, checked_at in connection.execute(query)
    }


def by_key(connection: Connection, keys: Iterable[str], evidence: bool = False) -> dict[str, SongResult]:
    columns = songs.c.key, songs.c.packed_result, songs.c.packed_evidence if evidence else null()
    rows = connection.execute(select(*columns).where(songs.c.key.in_(list(keys))))
    return {key: _unpacked(result, proof) for key, result, proof in rows}


def find(connection: Connection, artist: str, title: str, evidence: bool = False) -> SongResult | None:
    """This very title if it has an answer, and otherwise the best of the recordings with its words."""
    key = song_key(artist, title)
    own = and_(songs.c.key == key, songs.c.standing > NO_ANSWER)
    query = select(songs.c.key).where(or_(songs.c.key == key, songs.c.work == work_key(artist, title)))
    best = connection.scalar(query.order_by(own.desc(), songs.c.standing.desc(), songs.c.key != key).limit(1))
    return by_key(connection, [best], evidence)[best].for_recording(None) if best else None


def page(connection: Connection, prefix: str = "", after: str = "", limit: int = AT_ONCE) -> list[SongEntry]:
    """Songs by artist and title, of the artists whose names start with `prefix`."""
    query = select(*songs.c[SongEntry.__struct_fields__]).where(
        songs.c.key > after, starts_with(songs.c.key, name_key(prefix))
    )
    return [SongEntry(*row) for row in connection.execute(query.order_by(songs.c.key).limit(limit))]


def batches(connection: Connection, artists: Iterable[str] | None = None) -> Iterator[dict[str, SongResult]]:
    """Every song, or those of some artists, without evidence."""
    prefixes = {song_key(artist, ""): artist for artist in artists or ()}
    for prefix, artist in prefixes.items():
        if not connection.scalar(select(songs.c.key).where(starts_with(songs.c.key, prefix)).limit(1)):
            raise InputError(f"no song by {artist!r} is stored; check the spelling, or run `entrawl song`")
    for prefix in [""] if artists is None else prefixes:
        query = (
            select(songs.c.key, songs.c.packed_result)
            .where(starts_with(songs.c.key, prefix))
            .order_by(songs.c.key)
            .limit(AT_ONCE)
        )
        after = ""
        while rows := connection.execute(query.where(songs.c.key > after)).all():
            yield {key: _unpacked(result, None) for key, result in rows}
            after = rows[-1].key


def tracks_of(connection: Connection, keys: Iterable[str]) -> list[StoredTrack]:
    query = select(tracks).where(tracks.c.song.in_(list(keys))).order_by(tracks.c.path)
    return [StoredTrack(*row) for row in connection.execute(query)]


def _standing(result: SongResult) -> float:
    if result.status not in ("found", "instrumental"):
        return NO_ANSWER
    return (PREVIEW if result.partial else ANSWER) + result.confidence


def _unpacked(packed_result: bytes, packed_evidence: bytes | None) -> SongResult:
    result = msgpack.decode(unpack(packed_result), type=SongResult)
    if packed_evidence:
        evidence = msgpack.decode(unpack(packed_evidence), type=_Evidence)
        result.words = evidence.words
        texts = zip(result.versions, evidence.texts, strict=True)
        result.versions = [structs.replace(version, text=text) for version, text in texts]
    return result
