"""Songs: the consensus, and the versions behind it."""

from collections.abc import Sequence
from itertools import accumulate

from aiohttp import web
from rapidfuzz.distance import Levenshtein

from entrawl.public import Entrawl
from entrawl.web.endpoints import texts
from entrawl.web.rendering import render
from entrawl.web.routing import Routes
from entrawl.web.values import Words
from extractors.lyrics.repeats import expand_repeats
from extractors.lyrics.tokens import Token, read_tokens

BROWSED = 60
COMPARED = 12  # Versions side by side.

Line = list[tuple[Token, bool]]  # Each word, and whether it differs from the consensus.

routes = Routes()


@routes.add("GET", "/songs")
def browse(api: Entrawl, request: web.Request, artist: Words = "", after: str = "") -> web.Response:
    return render(request, "songs", artist=artist, page=texts.songs(api, artist, after, BROWSED))


@routes.add("GET", "/lyrics")
def lyrics(api: Entrawl, request: web.Request, artist: Words, title: Words) -> web.Response:
    if not (song := api.lyrics(artist, title)):
        return render(request, "song", 404, artist=artist, title=title, song=None)
    compared = [version for version in song.versions if version.kept and version.text][:COMPARED]
    rows = side_by_side(song.lyrics or "", [version.text or "" for version in compared])
    return render(
        request, "song", artist=song.artist, title=song.title, song=song, compared=compared, rows=rows
    )


def side_by_side(consensus: str, texts: Sequence[str]) -> list[tuple[bool, list[Line]]]:
    """For each line of the consensus: whether it opens a stanza, and what each text has in its place."""
    agreed = read_tokens(consensus)
    rows: list[tuple[bool, list[Line]]] = [
        (word.before == "\n\n", [[] for _ in texts]) for word in agreed if "\n" in word.before
    ]
    lines = list(accumulate(("\n" in word.before for word in agreed), initial=-1))[1:]
    for column, text in enumerate(texts if agreed else ()):
        words = read_tokens(expand_repeats(text))
        for edit in Levenshtein.opcodes([word.key for word in words], [word.key for word in agreed]):
            for step, word in enumerate(words[edit.src_start : edit.src_end]):
                place = edit.dest_start + step
                if edit.tag == "delete":  # An extra word stays on the line that its text has it on.
                    place = edit.dest_start - ("\n" not in words[edit.src_start].before)
                rows[lines[min(place, len(lines) - 1)]][1][column].append((word, edit.tag != "equal"))
    return rows
