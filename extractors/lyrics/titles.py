"""Whether a heading names a song: its title, its artist, and the same version of it."""

import re
from collections.abc import Iterator
from functools import lru_cache

import regex
from msgspec import Struct

from extractors.lyrics.vocabulary import LYRICS, TRANSLATION
from extractors.lyrics.words import plain
from extractors.names import fold

BREAK = "|"  # Stands for any punctuation that ends a name.
LONGEST_HEADING = 300  # Characters.

_TOKEN = regex.compile(r"[\p{L}\p{M}\p{N}]+|[|(),]")
_SEPARATOR = re.compile(r"\s[-/~]+\s|\s-|-\s|[–—―:\"“”„«»「」『』《》〈〉·•›>｜]|(?=歌[詞词])|(?<=歌[詞词])")
_QUALIFIER = re.compile(r"[(\[【]([^()\[\]【】]*)[)\]】]|\s[-–—]\s((?:(?!\s[-–—]\s)[^(\[])*)")
_GUEST = re.compile(r"\s(?:feat\.?|ft\.?|featuring)\s[^(\[]*?(?=\s[-–—]\s|[(\[]|$)", re.I)
_COLLABORATOR = re.compile(r"\s*[;,]\s*|\s(?:[&+/x×]|and|with|vs\.?)\s", re.I)
_SAME_WORDS = re.compile(
    r"\b(?:feat|ft|featuring|with|prod|remaster\w*|live|mono|stereo|edit|version|explicit|clean|bonus|deluxe"
    r"|acoustic|unplugged|demo|single|from|official|mix|ao vivo|en vivo|en directo|(?:19|20)\d\d)\b"
)
_OTHER_WORDS = re.compile(
    r"\b(?:(?P<remix>re-?mix\w*|rmx|mashup|bootleg|(?:club|dub|dance|extended|house) mix)"
    r"|(?P<instrumental>instrumental|karaoke|off vocal)|(?P<reprise>reprise)|(?P<parody>parody)"
    r"|(?:part|pt|parte|teil)\.? ?(?P<part>\d+|[ivx]+|one|two|three)"
    r"|(?P<language>english|spanish|french|german|italian|japanese|korean|chinese) ver\w*)\b"
)
_NUMERALS = {"i": "1", "one": "1", "ii": "2", "two": "2", "iii": "3", "three": "3", "iv": "4", "v": "5"}
_LYRICS = re.compile(fold(LYRICS))
_GUESTS = frozenset(["feat", "ft", "featurin"])  # As tokens, which drop the g.
# Words that join the parts of a heading: "lyrics to X", "X by Y", "paroles de la chanson X".
_JOINERS = frozenset(
    fold(
        "by to of for the and with x song title track artist singer full official de la da do di del della par"
        " von zu van por chanson cancion musica canzone piosenki pesme pisne lagu sarki песни пісні לשיר اغنية"
        " آهنگ loi bai hat"
    ).split()
)


class Names(Struct, frozen=True):
    """The ways in which one song may be named."""

    title: str  # Without guests and notes on the recording: what to search for.
    artist: str
    titles: frozenset[str]
    artists: frozenset[str]
    variant: frozenset[str]  # What gives this version other words, such as being a remix.


class Naming(Struct, frozen=True):
    """What one heading says about a song."""

    title: bool = False
    artist: bool = False
    other_variant: bool = False  # It has the title, but of a remix or another part.
    translated: bool = False
    rest: str = ""  # The words that neither name the song nor belong in any heading.


@lru_cache(maxsize=1024)
def song_names(artist: str, title: str) -> Names:
    marks: set[str] = set()

    def without_note(match: re.Match[str]) -> str:
        note = fold(match[1] or match[2] or "")
        marks.update(variant := _variant(note))
        return " " if variant or _SAME_WORDS.search(note) else match[0]

    short = " ".join(_GUEST.sub(" ", _QUALIFIER.sub(without_note, title)).split()) or title
    bare = _QUALIFIER.sub(lambda match: match[0] if match[2] else " ", short)
    artist = _GUEST.sub("", artist).strip()
    lead = _COLLABORATOR.split(artist)[0]
    aliases = [match[1] for match in _QUALIFIER.finditer(artist) if match[1]]
    reverse = " ".join(lead.split()[::-1]) if len(lead.split()) == 2 else lead
    artists = (artist, lead, reverse, _QUALIFIER.sub("", artist), *aliases)
    return Names(
        title=short,
        artist=artist,
        titles=frozenset(filter(None, map(key, (short, bare)))),
        artists=frozenset(filter(None, (key(re.sub(r"(?i)^the\s+", "", name)) for name in artists))),
        variant=frozenset(marks),
    )


def key(name: str) -> str:
    """A name without its spelling: case, accents, punctuation and spaces."""
    return "".join(token for token in _tokens(name) if token not in "|(),") or "".join(name.split())


def read_heading(heading: str, names: Names) -> Naming:
    tokens = _tokens(heading[:LONGEST_HEADING])
    if symbols := [name for name in (names.title, names.artist) if name and not _tokens(name)]:
        tokens = _tokens_with(heading, symbols[0])
    artists = list(_spans(tokens, names.artists))
    for start, end in _spans(tokens, names.titles):
        others = [span for span in artists if span[1] <= start or span[0] >= end]
        # A song that bears its artist's name is not named by the artist alone.
        if (others or not names.titles & names.artists) and _is_whole_title(tokens, start, end, others):
            notes = _notes(tokens, end)
            other = _variant(notes) != names.variant
            marked = [*tokens[:start], *[BREAK] * (end - start), *tokens[end:]]
            artist, rest = _read_artist(marked, others)
            return Naming(not other, artist, other, bool(TRANSLATION.search(notes)), rest)
    artist, rest = _read_artist(tokens, artists)
    return Naming(artist=artist, rest=rest)


def is_same_song(artist: str, title: str, names: Names) -> bool:
    """For sources that give the artist and the title as fields."""
    other = song_names(artist, title)
    return bool(other.artists & names.artists) and is_same_title(title, names)


def is_same_title(title: str, names: Names) -> bool:
    other = song_names("", title)
    # Two different subtitles make two songs; a subtitle on one side only does not.
    same = key(other.title) in names.titles or key(names.title) in other.titles
    return same and other.variant == names.variant


def _tokens(text: str) -> list[str]:
    text = plain(text).replace("'", "").replace("&", " and ").replace("$", "s")
    text = _SEPARATOR.sub(BREAK, re.sub(r"[\]】]", ")", re.sub(r"[\[【]", "(", text)))
    # "Walking" and "walkin'" are one word.
    return [token[:-1] if token.endswith("ing") else token for token in _TOKEN.findall(fold(text))]


def _tokens_with(heading: str, symbols: str) -> list[str]:
    """For a name such as "!!!", which has no letters to make a token from."""
    before, found, after = heading.partition(symbols)
    return [*_tokens(before), *([key(symbols)] if found else []), *_tokens(after)]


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


def _is_whole_title(tokens: list[str], start: int, end: int, artists: list[tuple[int, int]]) -> bool:
    """Whether the name stops here: "Home" is not "Home Again" or "Long Way Home"."""
    left = start
    while left and tokens[left - 1] in _JOINERS:
        left -= 1
    before = tokens[left - 1] if left else BREAK
    opens = bool(_LYRICS.fullmatch(before)) or (
        left == start
        and (
            before in "|)"
            or (before.isdigit() and left == 1)
            or any(stop == start for _, stop in artists)
            # Brackets hold a title only as the reading of one in another script.
            or (before == "(" and (left == 1 or not tokens[left - 2].isascii()))
        )
    )
    right = end
    while right < len(tokens) and (tokens[right] in _JOINERS or tokens[right] == ","):
        right += 1
    after = tokens[end] if end < len(tokens) else BREAK
    closes = after in "|()" or after in _GUESTS or after in ("by", "sarki", "with") or _LYRICS.fullmatch(after)
    return opens and bool(closes or any(end <= first <= right for first, _ in artists))


def _notes(tokens: list[str], end: int) -> str:
    """What follows a title in brackets, or after a dash."""
    tail = " ".join(tokens[end:])
    bracketed = re.match(r"[|) ]*((?:\([^()]*\)? ?)*)", tail)
    dashed = re.match(r"[| ]+([^|(]*)", tail)
    note = dashed[1] if dashed and _OTHER_WORDS.search(dashed[1]) and "karaoke" not in dashed[1] else ""
    return f"{bracketed[1] if bracketed else ''} {note}"


def _variant(note: str) -> frozenset[str]:
    marks = set()
    for match in _OTHER_WORDS.finditer(note):
        detail = match["part"] or match["language"] or ""
        marks.add(f"{match.lastgroup}{_NUMERALS.get(detail, detail)}")
    return frozenset(marks)


def _read_artist(tokens: list[str], spans: list[tuple[int, int]]) -> tuple[bool, str]:
    def is_filler(token: str) -> bool:
        return token in "|()," or token in _JOINERS or token in _GUESTS or bool(_LYRICS.fullmatch(token))

    padded = [BREAK, *tokens, BREAK]
    whole = [(start, end) for start, end in spans if is_filler(padded[start]) and is_filler(padded[end + 1])]
    for start, end in whole:
        tokens = [*tokens[:start], *[BREAK] * (end - start), *tokens[end:]]
    outside = re.sub(r"\([^()]*\)|\b(?:feat|ft|featurin) [^|]*", "", " ".join(tokens)).split()
    return bool(whole), " ".join(token for token in outside if not is_filler(token) and not token.isdigit())
