"""M3U playlists, as tables."""

import re

from extractors.errors import InputError

M3U_MARK = "#EXTM3U"
TRACK = re.compile(r'#EXTINF: *(?P<seconds>-?[\d.]*)(?:"[^"]*"|[^,"])*+,(?P<label>.*)')


def m3u_table(text: str, origin: str) -> str:
    """Each track's artist, title and duration, on the line that described it."""
    lines = text.split("\n")
    rows = ["artist\ttitle\tduration", *[""] * (len(lines) - 1)]
    described: tuple[int, re.Match[str]] | None = None
    for at, line in enumerate(lines):
        if track := TRACK.match(line):
            described = at, track
        elif line.strip() and not line.startswith("#"):
            place, track = described or (at, None)
            if not track or " - " not in (label := " ".join(track["label"].split())):
                raise InputError(
                    f"{origin}, line {place + 1}: the playlist has no 'Artist - Title' for {line.strip()}; "
                    "delete the track, or read the files' own tags with --library"
                )
            rows[place] = "\t".join((*_artist_and_title(label, line), track["seconds"]))
            described = None
    return "\n".join(rows)


def _artist_and_title(label: str, path: str) -> tuple[str, str]:
    """Apple Music puts the title first, which shows in the path: `Artist/Album/01 Title.m4a`."""
    artist, _, title = label.partition(" - ")
    before, _, last = label.rpartition(" - ")
    *folders, name = map(_letters, re.split(r"[/\\]", path))
    by_last = _letters(last) in folders[-2:-1] or "compilations" in folders[-2:-1]
    if by_last and _letters(before) in name and _letters(last) not in name:
        return last, before
    return artist, title


def _letters(text: str) -> str:
    """File systems forbid some punctuation."""
    return re.sub(r"[\W_]", "", text.casefold())
