"""Whether a heading names a song: its whole title, its artist, and the same version of it."""

import re
from collections.abc import Iterator

from msgspec import Struct

from extractors.lyrics.titles import (
    BREAK,
    OTHER_WORDS,
    SAME_WORDS,
    Names,
    differ,
    key,
    name_tokens,
    read_variant,
)
from extractors.lyrics.vocabulary import LYRICS, TRANSLATION
from extractors.names import fold

LONGEST_HEADING = 300  # Characters.

_LYRICS = re.compile(fold(LYRICS))
_BEFORE_LYRICS = frozenset(["song", "full", "official", "sarki", "dainos", "dziesmas"])
_GUESTS = frozenset(["feat", "ft", "featurin"])  # As tokens, which drop the g.
# Words that join the parts of a heading: "lyrics to X", "X by Y", "paroles de la chanson X".
_JOINERS = frozenset(
    fold(
        "by to of for the and with x song title track artist singer full official de la da do di del"
        " della par"
        " von zu van por chanson cancion musica canzone piosenki pesme pisne lagu sarki песни пісні"
        " לשיר اغنية"
        " آهنگ loi bai hat"
    ).split()
)


class Naming(Struct, frozen=True):
    """What one heading says about a song."""

    title: bool = False
    artist: bool = False
    other_variant: bool = False  # It has the title, but of a remix or another part.
    translated: bool = False
    rest: tuple[str, ...] = ()  # The phrases that neither name the song nor belong in any heading.


def read_heading(heading: str, names: Names) -> Naming:
    heading = (
        heading[:LONGEST_HEADING].replace("’", "'").replace(f"{names.lead or BREAK}'s ", f"{names.lead} - ")
    )
    tokens = name_tokens(heading)
    if symbols := [name for name in (names.title, names.artist) if name and not name_tokens(name)]:
        tokens = _tokens_with(heading, symbols[0])
    artists = list(_spans(tokens, names.artists))
    for start, end in _spans(tokens, names.titles):
        others = [span for span in artists if span[1] <= start or span[0] >= end]
        # A song that bears its artist's name is not named by the artist alone.
        distinct = others or not names.titles & names.artists
        if distinct and _opens(tokens, start, others) and _closes(tokens, end, others):
            notes = _notes(tokens, end)
            other = differ(read_variant(notes), names.variant) or _is_other_subtitle(
                tokens, (start, end), names
            )
            marked = [*tokens[:start], *[BREAK] * (end - start), *tokens[end:]]
            artist, rest = _read_artist(marked, others)
            return Naming(not other, artist, other, bool(TRANSLATION.search(notes)), rest)
    artist, rest = _read_artist(tokens, artists)
    return Naming(artist=artist, rest=rest)


def _tokens_with(heading: str, symbols: str) -> list[str]:
    """For a name such as "!!!", which has no letters to make a token from."""
    before, found, after = heading.partition(symbols)
    return [*name_tokens(before), *([key(symbols)] if found else []), *name_tokens(after)]


def _spans(tokens: list[str], keys: frozenset[str]) -> Iterator[tuple[int, int]]:
    for wanted in sorted(keys, key=len, reverse=True):
        for start, first in enumerate(tokens):
            if wanted.startswith(first):
                joined = ""
                for end in range(start, len(tokens)):
                    joined += "" if tokens[end] in "|()," else tokens[end]
                    if joined == wanted:
                        yield start, end + 1
                    if joined == wanted or not wanted.startswith(joined):
                        break


def _opens(tokens: list[str], start: int, artists: list[tuple[int, int]]) -> bool:
    """Whether a title can begin here: "Home" is not "Long Way Home"."""
    left = start
    while left and tokens[left - 1] in _JOINERS:
        left -= 1
    before = tokens[left - 1] if left else BREAK
    if _LYRICS.fullmatch(before) or (before in "|)" and tokens[left:start] in ([], ["the"])):
        return True
    numbered = start == 1 and before.isdigit()
    # Brackets hold a title only as the reading of one in another script.
    reading = before == "(" and left == start and (start == 1 or not tokens[start - 2].isascii())
    return numbered or reading or any(stop == start for _, stop in artists)


def _closes(tokens: list[str], end: int, artists: list[tuple[int, int]]) -> bool:
    """Whether a title can stop here: "Home" is not "Home Again" or "Home by the Pier"."""
    after, following = [*tokens[end : end + 2], BREAK, BREAK][:2]
    right = end
    while right < len(tokens) and (tokens[right] in _JOINERS or tokens[right] == ","):
        right += 1
    return bool(
        after in "|()"
        or after in _GUESTS
        or _LYRICS.fullmatch(following if after in _BEFORE_LYRICS else after)
        or (after == "by" and not artists)
        or any(end <= first <= right for first, _ in artists)
        # A title in another script is often followed by its reading.
        or (after.isascii() and after.isalpha() and not re.search("[a-z0-9]", tokens[end - 1]))
    )


def _notes(tokens: list[str], end: int) -> str:
    """What follows a title in brackets, or after a dash."""
    tail = " ".join(tokens[end:])
    bracketed = re.match(r"[|) ]*((?:\([^()]*\)? ?)*)", tail)
    dashed = re.match(r"[| ]+([^|(]*)", tail)
    note = dashed[1] if dashed and OTHER_WORDS.search(dashed[1]) and "karaoke" not in dashed[1] else ""
    return f"{bracketed[1] if bracketed else ''} {note}"


def _is_other_subtitle(tokens: list[str], span: tuple[int, int], names: Names) -> bool:
    """ "Home (Morning)" may be listed as "Home", but never as "Home (Evening)"."""
    start, end = span
    if not names.title.endswith(")") or tokens[end : end + 1] != ["("]:
        return False
    note = " ".join(tokens[end + 1 :]).partition(")")[0]
    harmless = SAME_WORDS.search(note) or OTHER_WORDS.search(note) or _LYRICS.search(note)
    return not harmless and note.isascii() and key(" ".join(tokens[start:end])) != key(names.title)


def _read_artist(tokens: list[str], spans: list[tuple[int, int]]) -> tuple[bool, tuple[str, ...]]:
    def is_filler(token: str) -> bool:
        return token in "|()," or token in _JOINERS or token in _GUESTS or bool(_LYRICS.fullmatch(token))

    padded = [BREAK, *tokens, BREAK]
    whole = [(start, end) for start, end in spans if is_filler(padded[start]) and is_filler(padded[end + 1])]
    for start, end in whole:
        tokens = [*tokens[:start], *[BREAK] * (end - start), *tokens[end:]]
    outside = re.sub(r"\([^()]*\)|\b(?:feat|ft|featurin) [^|]*", "", " ".join(tokens)).split()
    left = " ".join(token for token in outside if token == BREAK or not (is_filler(token) or token.isdigit()))
    return bool(whole), tuple(filter(None, map(str.strip, left.split(BREAK))))
