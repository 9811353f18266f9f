"""Songs as people list them: in spreadsheets, playlist exports, or lines of `Artist - Title`."""

import re

from msgspec import structs

from extractors.lists import Column, read_table
from extractors.lists.layout import find_layout
from extractors.lists.text import DASH, decode
from extractors.lyrics.values import Song

LONGEST_SECONDS = 3600  # Exporters give greater durations in milliseconds.

COLUMNS = (
    Column("artist", (
        "artist name", "artist name(s)", "track artist", "performer", "singer", "band", "album artist",
        "interpret", "artiste", "artista",
    )),
    Column("title", (
        "track name", "track title", "song title", "song name", "song", "name", "track", "titel", "titre",
        "título",
    )),
    Column("album", ("album name", "album title"), required=False),
    Column("duration", (
        "duration (ms)", "track duration (ms)", "duration ms", "duration (s)", "length", "time",
        "total time",
    ), required=False),
)  # fmt: skip


def read_songs(data: bytes | str, origin: str = "the list") -> list[Song]:
    """Each song once, in order."""
    text = decode(data, origin)
    layout = find_layout(text, COLUMNS, origin)
    if layout.separator == DASH and not layout.header:
        # A second dash belongs to the title, as in "Salt - Gull Remix".
        rows = read_table(text, (COLUMNS[0], structs.replace(COLUMNS[1], rest=True)), origin)
        return list(dict.fromkeys(Song(row["artist"], row["title"].replace("\t", DASH)) for row in rows))
    rows = read_table(text, COLUMNS, origin)
    songs = (
        Song(row["artist"], row["title"], row["album"] or None, _seconds(row["duration"])) for row in rows
    )
    return list(dict.fromkeys(songs))


def _seconds(duration: str) -> float | None:
    """None if it cannot be read: a duration only helps to choose among recordings."""
    if clock := re.fullmatch(r"(?:0?0:)?(\d{1,2}):(\d\d)(?::00)?", duration):
        # A spreadsheet takes 3:45 for hours and minutes, and saves it as 03:45:00.
        return 60 * int(clock[1]) + int(clock[2])
    amount = re.fullmatch(r"(\d[\d,. ]*(?:e\+?\d\d?)?) ?(?:m?s|sec\w*)?", duration.lower())
    try:
        number = float(re.sub(r"[,. ](?=\d{3}\b)", "", amount[1].strip()).replace(",", ".")) if amount else 0
    except ValueError:
        return None
    return number / 1000 if number > LONGEST_SECONDS else number or None
