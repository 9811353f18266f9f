"""The songs in a folder of audio files."""

import os
import re
from pathlib import Path

from tinytag import TinyTag, TinyTagException

from extractors.errors import InputError
from extractors.lyrics.song_lists import POSITION
from extractors.lyrics.values import Song

_FILE_NAME = re.compile(rf"(?:{POSITION})?(?P<artist>.*[^\d\s].*?) - (?P<title>.+)")


def read_library(folder: Path) -> list[Song]:
    """A song for each audio file. One that nothing names has an empty title, and still gets a result."""

    def refuse(error: OSError) -> None:
        raise InputError(f"cannot read the folder {error.filename}: {error.strerror}; check the path")

    paths = sorted(
        Path(parent, name)
        for parent, _, names in os.walk(folder.resolve(), onerror=refuse)
        for name in names
        if TinyTag.is_supported(name) and not name.startswith("._")  # macOS keeps attributes in those.
    )
    if not paths:
        raise InputError(f"{folder} holds no audio files; give a folder of MP3, FLAC, M4A, Ogg or WAV files")
    return [_read_track(path) for path in paths if path.is_file()]


def _read_track(path: Path) -> Song:
    shown = os.fsencode(path).decode(errors="replace")
    try:
        tags = TinyTag.get(path)
    except (TinyTagException, OSError):
        tags = TinyTag()
    artist, title = (tags.artist or tags.albumartist or "").strip(), (tags.title or "").strip()
    if not (artist and title):
        named = _FILE_NAME.fullmatch(Path(shown).stem)
        artist, title = (named["artist"], named["title"]) if named else ("", "")
    return Song(artist, title, tags.album, tags.duration, shown)
