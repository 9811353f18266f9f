"""Lyrics as records, and as the `.txt` and `.lrc` files that players read."""

import re
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from pathlib import Path

from msgspec import Struct
from sqlalchemy import Connection

from extractors.errors import InputError
from extractors.lyrics.timed import write_lrc
from uristore import songs
from uristore.songs import SongResult

LONGEST_NAME = 200  # Bytes. File systems allow 255.

_UNSAFE = re.compile(r'^[.\s-]+|[\x00-\x1f\x7f-\x9f/\\:*?"<>|\u202a-\u202e\u2066-\u2069]')


class LyricsRecord(Struct):
    artist: str
    title: str
    status: str
    confidence: float
    lyrics: str | None
    lrc: str | None
    urls: list[str]  # Of the versions that were kept.


class LyricsFiles(Struct):
    written: list[str] = []
    existing: list[str] = []  # Left as they were.
    failed: dict[str, str] = {}  # With the reason.


def lyrics_records(connection: Connection, artists: Iterable[str] | None) -> Iterator[LyricsRecord]:
    for batch in songs.batches(connection, artists):
        for song in batch.values():
            urls = [version.url for version in song.versions if version.kept]
            lrc = write_lrc(song.for_recording(None).timed) or None
            yield LyricsRecord(song.artist, song.title, song.status, song.confidence, song.lyrics, lrc, urls)


def write_lyrics(connection: Connection, folder: Path | None, artists: Iterable[str] | None) -> LyricsFiles:
    """Into `folder`, or without one beside each track of the libraries that were searched."""
    files = LyricsFiles()
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}; name another") from error
    taken: set[str] = set()
    for batch in songs.batches(connection, artists):
        # A preview would take the name that the whole text needs once it is found.
        found = {key: song for key, song in batch.items() if song.lyrics and not song.partial}
        if folder:
            for key, song in found.items():
                _write_song(song, folder / _file_name(song, key, taken), None, files)
            continue
        for track in songs.tracks_of(connection, found):
            if (path := Path(track.path)).is_file():
                _write_song(found[track.song], path.with_suffix(""), track.duration, files)
            else:
                files.failed[track.path] = "the track is no longer there"
    return files


def _file_name(song: SongResult, key: str, taken: set[str]) -> str:
    """One that is safe on every system, and that no other song has."""
    name = _UNSAFE.sub("_", f"{song.artist} - {song.title}").encode()[:LONGEST_NAME].decode(errors="ignore")
    if name.casefold() in taken:
        name += f" ({blake2b(key.encode(), digest_size=3).hexdigest()})"
    taken.add(name.casefold())
    return name


def _write_song(song: SongResult, stem: Path, duration: float | None, files: LyricsFiles) -> None:
    _write(Path(f"{stem}.txt"), f"{song.lyrics}\n", files)
    if timed := song.for_recording(duration).timed:
        _write(Path(f"{stem}.lrc"), write_lrc(timed), files)


def _write(path: Path, text: str, files: LyricsFiles) -> None:
    try:
        file = path.open("xb")
    except FileExistsError:
        files.existing.append(str(path))
        return
    except OSError as error:
        files.failed[str(path)] = str(error.strerror)
        return
    try:
        with file:
            file.write(text.encode())
    except OSError as error:
        path.unlink()  # Half a file would never be written again.
        files.failed[str(path)] = str(error.strerror)
    else:
        files.written.append(str(path))
