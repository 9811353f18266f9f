"""Whether a heading names a song: its whole title, its artist, and the same version of it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from extractors.lyrics.titles import (
    BREAK,
    OTHER_WORDS,
    SAME_WORDS,
    SHORTEST_LOOSE,
    Names,
    differ,
    key,
    name_tokens,
    read_variant,
    sound,
)
from extractors.lyrics.vocabulary import LYRICS, TRANSLATION
from extractors.names import fold

LONGEST_HEADING = 300  # Characters.

_NOT_LATIN = "\u0370"  # The first letter after the Latin ones, once accents are folded.
_LYRICS = re.compile(fold(LYRICS))
_BEFORE_LYRICS = frozenset(
    fold(
        "song full official video with sarki şarkı dainos dziesmas 노래 english hindi punjabi tamil telugu"
        " bengali malayalam kannada marathi urdu romanized romaji guitar ukulele piano hymn"
    ).split()
)
_TRANSLATION = re.compile(fold(TRANSLATION.pattern))
_IN_LANGUAGE = re.compile(r"\b(?:in english|en espanol|em portugues|en francais|auf deutsch|in italiano)\b")
_LEAD_INS = frozenset({"", "the", "loi bai hat", "песня", "lagu"})
_GUESTS = frozenset(["feat", "ft", "featurin"])  # As tokens, which drop the g.
# Words that join the parts of a heading: "lyrics to X", "X by Y", "paroles de la chanson X".
_JOINERS = frozenset(
    fold(
        "by to of for the and with x song title track artist singer full official sung performed band trio"
        " wiki de la da do di del della par e y et und von zu van por chanson cancion musica canzone"
        " interpretada cantada piosenki pesme pisne lagu gitar milik dan dari oleh sarki şarkı loi bai hat"
        " и песня песни пісні группы לשיר של اغنية أغنية للفنان للفنانة غناء مكتوبة كاملة آهنگ از"
    ).split()
)


class Naming(Struct, frozen=True):
    """What one heading says about a song."""

    title: bool = False
    artist: bool = False
    other_variant: bool = False  # It has the title, but of a remix or another part.
    translated: bool = False
    in_language: bool = False  # "Lyrics in English" is a translation, or the song in Latin letters.
    rest: tuple[str, ...] = ()  # The phrases that neither name the song nor belong in any heading.


@lru_cache(maxsize=256)
def read_heading(heading: str, names: Names) -> Naming:
    heading = heading[:LONGEST_HEADING].replace("’", "'")
    if lead := names.lead:
        heading = _glued(lead, names.title).sub(lambda _: f" - {lead} - ", heading)
    tokens = name_tokens(heading)
    if symbols := [name for name in (names.title, names.artist) if name and not name_tokens(name)]:
        tokens = _tokens_with(heading, symbols[0])
    artists = list(spans(tokens, names.artists))
    for start, end in spans(tokens, names.titles):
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
            translated = _is_translated(marked, start, end)
            in_language = bool(_IN_LANGUAGE.search(" ".join(marked)))
            return Naming(not other, artist, other, translated, in_language, rest)
    artist, rest = _read_artist(tokens, artists)
    return Naming(artist=artist, rest=rest)


@lru_cache(maxsize=64)
def _glued(artist: str, title: str) -> re.Pattern[str]:
    """An artist's name with a possessive, or with no space between it and the title."""
    name, song = re.escape(artist), re.escape(title or BREAK)
    return re.compile(rf"\b(?:d'|ل){name}|{name}(?:'[^\W\d]{{1,3}} |[の的]|의 |(?={song}))|(?<={song}){name}")


def mentions_artist(text: str, names: Names) -> bool:
    """For running text, where only capitals show that a name goes on: "Mira" is not "Mira Vale"."""
    text = text[:LONGEST_HEADING]
    phrases = re.sub(r"\. |\b[a-z]+\b", BREAK, text)
    return read_heading(text, names).artist or read_heading(phrases, names).artist


def _tokens_with(heading: str, symbols: str) -> list[str]:
    """For a name such as "!!!", which has no letters to make a token from."""
    before, found, after = heading.partition(symbols)
    return [*name_tokens(before), *([key(symbols)] if found else []), *name_tokens(after)]


def spans(tokens: list[str], keys: frozenset[str]) -> Iterator[tuple[int, int]]:
    for name in sorted(keys, key=len, reverse=True):
        loose = len(sound(name, False)) >= SHORTEST_LOOSE
        wanted = sound(name, loose)
        for start, first in enumerate(tokens):
            if sound(first, loose)[0] != wanted[0]:
                continue
            joined = ""
            for end in range(start, len(tokens)):
                joined += "" if tokens[end] in "|()," else tokens[end]
                heard = sound(joined, loose)
                # One character of a script such as Chinese sounds like too many others.
                if heard == wanted and (len(name) > 1 or joined == name):
                    yield start, end + 1
                if heard == wanted or not wanted.startswith(heard[:-1]):
                    break


def _changes_script(one: str, other: str) -> bool:
    """A name in another script often stands beside its reading, with nothing between them."""
    return one[0].isalpha() and other[0].isalpha() and (one[0] < _NOT_LATIN) != (other[0] < _NOT_LATIN)


def _opens(tokens: list[str], start: int, artists: list[tuple[int, int]]) -> bool:
    """Whether a title can begin here: "Home" is not "Long Way Home"."""
    left = start
    while left and tokens[left - 1] in _JOINERS:
        left -= 1
    before, lead_in = tokens[left - 1] if left else BREAK, " ".join(tokens[left:start])
    if tokens[max(0, start - 2) : start] == ["from", BREAK]:  # Another song's film.
        return False
    if _LYRICS.fullmatch(before) or (before in "|)" and lead_in in _LEAD_INS):
        return True
    numbered = start == 1 and before.isdigit()
    # Brackets hold a title only as the reading of one in another script.
    reading = (
        before == "("
        and left == start
        and (start == 1 or _changes_script(*tokens[start - 2 : start + 1 : 2]))
    )
    after_artist = any(stop == start or (stop == start - 1 and before == ",") for _, stop in artists)
    return numbered or reading or after_artist or _changes_script(before, tokens[start])


def _closes(tokens: list[str], end: int, artists: list[tuple[int, int]]) -> bool:
    """Whether a title can stop here: "Home" is not "Home Again" or "Home by the Pier"."""
    after = tokens[end] if end < len(tokens) else BREAK
    described = next((token for token in tokens[end:] if token not in _BEFORE_LYRICS and token != ","), "")
    right = end
    while right < len(tokens) and (tokens[right] in _JOINERS or tokens[right] == ","):
        right += 1
    return bool(
        after in "|()"
        or after in _GUESTS
        or _LYRICS.fullmatch(described)
        or (after == "by" and not artists)
        or any(end <= first <= right for first, _ in artists)
        or _changes_script(tokens[end - 1], after)
        or OTHER_WORDS.match(" ".join(tokens[end : end + 3]).lstrip(", "))
    )


def _notes(tokens: list[str], end: int) -> str:
    """What follows a title in brackets, or after a dash."""
    tail = " ".join(tokens[end:])
    bracketed = re.match(r"[|) ]*((?:\([^()]*\)? ?)*)", tail)
    dashed = (
        re.match(r"[|, ]*([^|(]*)", tail)
        if tail[:1] == BREAK or OTHER_WORDS.match(tail.lstrip(", "))
        else None
    )
    note = dashed[1] if dashed and OTHER_WORDS.search(dashed[1]) and "karaoke" not in dashed[1] else ""
    return f"{bracketed[1] if bracketed else ''} {note}"


def _is_translated(tokens: list[str], start: int, end: int) -> bool:
    """A bracket at the title says so, or the words beside it. "Lyrics and translation" promises both."""
    label = " ".join(tokens[:start]) if tokens[0] == "(" else ""
    beside = " ".join([*tokens[max(0, start - 1) : start], *tokens[end : end + 2]])
    alone = "" if _LYRICS.search(" ".join(tokens)) else beside
    return any(map(_TRANSLATION.search, (alone, label.partition(")")[0], _notes(tokens, end))))


def _is_other_subtitle(tokens: list[str], span: tuple[int, int], names: Names) -> bool:
    """ "Home (Morning)" may be listed as "Home", but never as "Home (Evening)"."""
    start, end = span
    has_own = names.title.endswith(")") and key(" ".join(tokens[start:end])) != key(names.title)
    return has_own and is_subtitle(tokens, end)


def is_subtitle(tokens: list[str], at: int) -> bool:
    """Whether a bracket opens here that is part of a title, rather than a note or a reading."""
    if tokens[at : at + 1] != ["("]:
        return False
    note = " ".join(tokens[at + 1 :]).partition(")")[0]
    return note.isascii() and not (
        SAME_WORDS.search(note) or OTHER_WORDS.search(note) or _LYRICS.search(note)
    )


def _read_artist(tokens: list[str], places: list[tuple[int, int]]) -> tuple[bool, tuple[str, ...]]:
    def is_filler(token: str) -> bool:
        return token in "|()," or token in _JOINERS or token in _GUESTS or bool(_LYRICS.fullmatch(token))

    padded = [BREAK, *tokens, BREAK]
    whole = [
        (start, end)
        for start, end in places
        if all(
            is_filler(padded[outer]) or _changes_script(padded[outer], padded[inner])
            for outer, inner in ((start, start + 1), (end + 1, end))
        )
    ]
    for start, end in whole:
        tokens = [*tokens[:start], *[BREAK] * (end - start), *tokens[end:]]
    outside = re.sub(r"\([^()]*\)|\b(?:feat|ft|featurin) [^|]*", "", " ".join(tokens)).split()
    left = " ".join(token for token in outside if token == BREAK or not (is_filler(token) or token.isdigit()))
    return bool(whole), tuple(filter(None, map(str.strip, left.split(BREAK))))
