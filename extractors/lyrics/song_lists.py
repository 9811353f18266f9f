"""Songs as people list them: in spreadsheets, playlist exports, or lines of `Artist - Title`."""

import re

from msgspec import structs

from extractors.errors import InputError
from extractors.lists import Column, read_table
from extractors.lists.layout import find_layout
from extractors.lists.text import DASH, decode
from extractors.lyrics.values import Song

LONGEST_SECONDS = 3600  # Exporters give greater durations in milliseconds.
# What stands before a song in a track list or a file's name. "50 Cent" and "311 - Down" keep their numbers.
POSITION = r"(?:\d{1,3}[.)]|0\d|\d\d? -(?= .* - )|[\[(]?(?:\d:)?\d\d?:\d\d[\])]?)(?: -)? +"
_POSITIONED = re.compile(rf"^ *+{POSITION}(?=.* [-–—] )", re.MULTILINE)
_ONE_CELL = re.compile(r'^"(?=.* [-–—] )((?:[^"\n]|"")++)"$', re.MULTILINE)

COLUMNS = (
    Column("artist", (
        "artist name", "artist name(s)", "track artist", "performer", "singer", "band", "album artist",
        "interpret", "künstler", "artiste", "artista", "intérprete", "artiest", "wykonawca", "исполнитель",
        "アーティスト", "歌手", "아티스트",
    )),
    Column("title", (
        "track name", "track title", "song title", "song name", "song", "name", "track", "titel", "titre",
        "título", "titolo", "canción", "chanson", "morceau", "brano", "faixa", "música", "lied", "nombre",
        "nom", "nome", "tytuł", "utwór", "название", "песня", "曲名", "タイトル", "名前", "歌名", "제목",
    )),
    Column("album", ("album name", "album title"), required=False),
    Column("duration", (
        "duration (ms)", "track duration (ms)", "duration ms", "duration (s)", "length", "time",
        "total time",
    ), required=False),
)  # fmt: skip


def read_songs(data: bytes | str, origin: str = "the list") -> list[Song]:
    """Each song once, in order."""
    # A spreadsheet quotes an `Artist - Title` cell that holds a comma.
    text = _ONE_CELL.sub(lambda cell: cell[1].replace('""', '"'), decode(data, origin))
    layout = find_layout(text, COLUMNS, origin)
    if layout.separator == DASH and not layout.header:
        # A second dash belongs to the title, as in "Salt - Gull Remix".
        text = _without_positions(text)
        rows = read_table(text, (COLUMNS[0], structs.replace(COLUMNS[1], rest=True)), origin)
        return list(dict.fromkeys(Song(row["artist"], row["title"].replace("\t", DASH)) for row in rows))
    rows = read_table(text, COLUMNS, origin)
    if not layout.header and (last := rows[0]["duration"]) and _seconds(last) is None:
        raise InputError(
            f"{origin}, line {rows[0].line}: {last!r} is no duration, so the columns are not artist, title, "
            "album and duration; add a header line that names them"
        )
    songs = (
        Song(row["artist"], row["title"], row["album"] or None, _seconds(row["duration"])) for row in rows
    )
    return list(dict.fromkeys(songs))


def _without_positions(text: str) -> str:
    """Less track numbers or times, if each line has its own. On a few lines they are part of a name."""
    positions = _POSITIONED.findall(text)
    is_listed = len(positions) == sum(bool(line.strip()) for line in text.split("\n"))
    return _POSITIONED.sub("", text) if is_listed and len(set(positions)) > 1 else text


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
