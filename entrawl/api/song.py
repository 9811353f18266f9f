"""Songs and their lyrics."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path

from msgspec import structs

from entrawl.api.base import Base, entries
from entrawl.api.job import Job
from extractors.errors import InputError
from extractors.lyrics.values import Song
from uristore import songs
from uristore.export.lyrics import LyricsFiles, write_lyrics
from uristore.songs import SongEntry, SongResult
from workers.plan import Plan

LONGEST_NAME = 300  # Characters. Anything longer is a pasted text, not a name.

SongLike = Song | tuple[str, str]


class Songs(Base):
    def song(
        self,
        artist: str,
        title: str,
        *,
        sources: Sequence[str] = (),
        refresh: bool = False,
        explain: bool = False,
    ) -> Job[SongResult]:
        """Enqueue a job that finds one song's lyrics. With `explain`, its result carries the evidence."""
        return self.songs([(artist, title)], sources=sources, refresh=refresh, explain=explain)

    def songs(
        self,
        wanted: Iterable[SongLike],
        *,
        sources: Sequence[str] = (),
        refresh: bool = False,
        explain: bool = False,
    ) -> Job[SongResult]:
        """The same for many. Songs that are found already are skipped, unless `refresh` is set."""
        return self.submit(self.plan_songs(wanted, sources=sources, refresh=refresh, explain=explain))

    def plan_songs(
        self,
        wanted: Iterable[SongLike],
        *,
        sources: Sequence[str] = (),
        refresh: bool = False,
        explain: bool = False,
    ) -> Plan:
        from workers.jobs import song  # Reading lyrics needs no network code.

        if not (checked := list(dict.fromkeys(map(_checked, wanted)))):
            raise InputError("no song was given; give an artist and a title, a list or a library")
        return song.plan(self._workspace, checked, sources, song.Options(refresh, explain))

    @staticmethod
    def read_songs(data: bytes | str, origin: str = "the list") -> list[Song]:
        """The songs of a saved or pasted list: CSV, TSV or lines of `Artist - Title`."""
        from extractors.lyrics.song_lists import read_songs

        return read_songs(data, origin)

    @staticmethod
    def read_library(folder: str | PathLike[str]) -> list[Song]:
        """The songs in a folder of audio files and the folders below it, by their tags."""
        from workers.jobs.song.library import read_library

        return read_library(Path(folder))

    def lyrics(self, artist: str, title: str) -> SongResult | None:
        """The stored answer with its evidence, or None if the song was never searched for."""
        song = _checked((artist, title))
        with self._workspace.store.read() as connection:
            return songs.find(connection, song.artist, song.title, evidence=True)

    def stored_songs(self, prefix: str = "", after: str = "", limit: int = 100) -> list[SongEntry]:
        """Songs by artist and title, of the artists that start with `prefix`. `after` is the last `key`."""
        with self._workspace.store.read() as connection:
            return songs.page(connection, prefix, after, limit)

    def export_lyrics(
        self, folder: str | PathLike[str] | None = None, *, artists: str | Iterable[str] | None = None
    ) -> LyricsFiles:
        """Write `.txt` and `.lrc` files into `folder`, or beside each track. No file is ever replaced."""
        chosen = None if artists is None else entries(artists, "artist")
        with self._workspace.store.read() as connection:
            return write_lyrics(connection, None if folder is None else Path(folder), chosen)


def _checked(given: SongLike) -> Song:
    if isinstance(given, str):
        raise InputError(f"{given!r} is one text; give a song as (artist, title), or use read_songs")
    if isinstance(given, Mapping) or not (isinstance(given, Song) or len(given) > 1):
        raise InputError(
            f"{given!r} is no song; give it as (artist, title) or as Song(artist=..., title=...)"
        )
    song = given if isinstance(given, Song) else Song(*given)
    if song.path:  # One odd file must not stop a library.
        return structs.replace(song, artist=song.artist[:LONGEST_NAME], title=song.title[:LONGEST_NAME])
    (artist,), (title,) = entries(song.artist, "artist"), entries(song.title, "title")
    if max(len(artist), len(title)) > LONGEST_NAME:
        raise InputError(
            f"{artist[:40]} - {title[:40]}: a name may have {LONGEST_NAME} characters; shorten it"
        )
    return structs.replace(song, artist=artist, title=title)
