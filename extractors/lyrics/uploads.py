"""A lyrics database's uploads as one witness."""

from collections.abc import Sequence

from msgspec import Struct, structs

from extractors.lyrics.closeness import is_exact
from extractors.lyrics.extract import read_record
from extractors.lyrics.timed import agreeing_lines, read_lrc
from extractors.lyrics.titles import Names, is_same_song, is_same_title, song_names
from extractors.lyrics.values import Consensus, Song, Timing, Version, is_same_length


class Upload(Struct, frozen=True):
    url: str
    site: str
    source: str
    song: Song
    instrumental: bool
    plain: str | None
    timed: str | None  # As LRC.


def read_uploads(uploads: Sequence[Upload], song: Song) -> list[Version]:
    """Each distinct answer once. Uploads of the song's own recording settle whether it has words."""
    names = song_names(song.artist, song.title)
    versions = [_version(upload, names) for upload in uploads]
    answers = [
        (upload, version)
        for upload, version in zip(uploads, versions, strict=True)
        if version.text or version.reason == "instrumental"
    ]
    deciding = [version for upload, version in answers if is_same_length(upload.song.duration, song.duration)]
    deciding = deciding or [version for _, version in answers]
    wordless = 2 * sum(not version.text for version in deciding) > len(deciding)
    distinct: dict[tuple[str | None, str], Version] = {}
    for version in sorted(versions, key=lambda version: not version.exact):
        if (wordless and version.text) or (not wordless and version.reason == "instrumental"):
            version = structs.replace(version, text=None, reason="outvoted")
        distinct.setdefault((version.text, version.reason), version)
    return list(distinct.values())


def with_times(consensus: Consensus, uploads: Sequence[Upload], song: Song) -> Consensus:
    """Adds the timed lines that agree with the words, once for each length of recording."""
    names = song_names(song.artist, song.title)
    timings: list[Timing] = []
    for upload in uploads:
        own = upload.song
        known = any(is_same_length(own.duration, timing.duration) for timing in timings)
        wanted = not known and is_same_song(own.artist, own.title, names)
        if wanted and (lines := agreeing_lines(read_lrc(upload.timed or ""), consensus.lyrics or "")):
            timings.append(Timing(own.duration, lines))
    return structs.replace(consensus, timings=timings)


def _version(upload: Upload, names: Names) -> Version:
    text = None
    if not is_same_song(upload.song.artist, upload.song.title, names):
        reason = "other_artist" if is_same_title(upload.song.title, names) else "other_song"
    elif upload.instrumental:
        reason = "instrumental"
    else:
        read = read_record(upload.plain or upload.timed or "", names)
        text, reason = read.lyrics, read.reason
    exact = is_exact([upload.song.artist, upload.song.title], names)
    return Version(upload.url, upload.site, reason, text, source=upload.source, exact=exact)
