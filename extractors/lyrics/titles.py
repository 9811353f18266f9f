"""The ways in which one song is named, and what makes another version of it."""

import re
from functools import lru_cache

import regex
from anyascii import anyascii
from msgspec import Struct

from extractors.lyrics.words import plain
from extractors.names import fold

BREAK = "|"  # Stands for any punctuation that ends a name.
SHORTEST_LOOSE = 8  # Letters. In shorter names, one letter makes another word: "God" and "Good".

_TOKEN = regex.compile(r"[\p{L}\p{M}\p{N}]+|[|(),]")
_SEPARATOR = re.compile(
    r"\s[-/~]+\s|\s-|-\s|[–—―:\"“”„«»「」『』《》〈〉·•›>｜]|(?=歌[詞词])|(?<=歌[詞词])|の(?=歌詞)|(?<=เนื้อเพลง)|_"
)
_BRACKETS = str.maketrans("[【]】", "(())")
_STYLISED_I = re.compile(r"(?<=\w)!(?=[a-z])")
_TRACK_NUMBER = re.compile(r"^\d{1,2}\. +|^0\d[ -]+")
_QUALIFIER = re.compile(r"[(\[【]([^()\[\]【】]*)[)\]】]|\s[-–—]\s((?:(?!\s[-–—]\s)[^(\[])*)")
_BARE_NOTE = re.compile(
    r"(?<=[^-–—\s]),? ((?:\d{4} )?remaster(?:ed)?(?: \d{4})?|remix|(?:part|pt\.?) \w+)$", re.IGNORECASE
)
_GUEST = re.compile(r"\s(?:feat\.?|ft\.?|featuring)\s[^(\[]*?(?=\s[-–—]\s|[(\[]|$)", re.IGNORECASE)
_COLLABORATOR = re.compile(r"\s*[;,]\s*|\s(?:[&+/x×]|and|with|vs\.?)\s", re.IGNORECASE)
SAME_WORDS = re.compile(
    r"\b(?:feat|ft|featuring|prod|remaster\w*|live|mono|stereo|edit|version|explicit|clean|bonus|deluxe"
    r"|acoustic|unplugged|demo|singles?|official|mix|recorded|sessions?|edition|sped up|slowed|soundtrack|ost"
    r"|ao vivo|en vivo|en directo|(?:19|20)\d\d|^\d\d?:\d\d$)\b"
    r"|^(?:(?:\w+ )?(?:music|theme|taken|song|duet) )?(?:from|with)\b"  # Not "Away From Me".
)
OTHER_WORDS = re.compile(
    r"\b(?:(?P<remix>re-?mix\w*|rmx|mashup|bootleg|(?:club|dub|dance|extended|house) mix)"
    r"|(?P<instrumental>instrumental|karaoke|off vocal)|(?P<reprise>reprise)|(?P<parody>parody)"
    r"|(?:part|pt|parte|teil)\.? ?(?P<part>\d+|[ivx]+|one|two|three)"
    r"|(?P<language>english|spanish|french|german|italian|japanese|korean|chinese) ver\w*)\b"
)
_ARTICLE = re.compile(r"^\s*the\s+", re.IGNORECASE)
_NUMERALS = {"i": "1", "one": "1", "ii": "2", "two": "2", "iii": "3", "three": "3", "iv": "4", "v": "5"}
_RESPELLINGS = {
    "ae": "a", "oe": "o", "ue": "u", "ou": "o", "kh": "h", "ph": "f", "wo": "o", "w": "v", "j": "i", "y": "i",
    "through": "thru", "two": "2", "three": "3", "four": "4", "saint": "st", "mister": "mr", "doctor": "dr",
}  # fmt: skip
_DOUBLED = re.compile(r"([a-z])(?=\1)")
_RESPELT = re.compile("|".join(_RESPELLINGS))


class Names(Struct, frozen=True):
    """The ways in which one song may be named."""

    title: str  # Without guests and notes on the recording: what to search for.
    artist: str
    lead: str  # The first of several artists.
    titles: frozenset[str]
    artists: frozenset[str]
    variant: frozenset[str]  # What gives this version other words, such as being a remix.


@lru_cache(maxsize=1024)
def song_names(artist: str, title: str) -> Names:
    marks: set[str] = set()

    def without_note(match: re.Match[str]) -> str:
        note = fold(match[1] or match[2] or "")
        marks.update(variant := read_variant(note))
        return " " if variant or SAME_WORDS.search(note) else match[0]

    short = (
        " ".join(_GUEST.sub(" ", _QUALIFIER.sub(without_note, _BARE_NOTE.sub(r" (\1)", title))).split())
        or title
    )
    bare = _QUALIFIER.sub(lambda match: match[0] if match[2] else " ", short)
    artist = _GUEST.sub("", artist).strip()
    lead = _COLLABORATOR.split(artist)[0]
    aliases = [match[1] for match in _QUALIFIER.finditer(artist) if match[1]]
    partners = [name for name in _COLLABORATOR.split(artist) if " " in without_article(name)]
    reverse = " ".join(lead.split()[::-1]) if len(lead.split()) == 2 else lead
    artists = (artist, lead, reverse, _QUALIFIER.sub("", artist), *aliases, *partners)
    return Names(
        title=short,
        artist=artist,
        lead=re.split(r"\s*;|,(?!\s)", artist)[0],
        titles=frozenset(
            filter(None, map(key, (short, bare, without_article(bare), _TRACK_NUMBER.sub("", bare))))
        ),
        artists=frozenset(filter(None, (key(without_article(name)) for name in artists))),
        variant=frozenset(marks),
    )


def work_key(artist: str, title: str) -> str:
    """Equal for the recordings of a song that have the same words."""
    names = song_names(artist, title)
    return "\t".join((key(without_article(names.lead)), key(names.title), *sorted(names.variant)))


def without_article(name: str) -> str:
    return _ARTICLE.sub("", name)


def key(name: str) -> str:
    """A name without its spelling: case, accents, punctuation and spaces."""
    return "".join(token for token in name_tokens(name) if token not in "|(),") or "".join(name.split())


@lru_cache(maxsize=8192)
def sound(word: str, loose: bool) -> str:
    """A word in Latin letters and, if `loose`, without what romanisations and typists disagree on."""
    latin = word if word.isascii() else re.sub(r"\W", "", anyascii(word).lower()) or word
    if not loose:
        return latin
    return _DOUBLED.sub("", _RESPELT.sub(lambda match: _RESPELLINGS[match[0]], latin))


def spelling(text: str) -> str:
    return fold(text).replace("&", " and ").replace("$", "s").replace(" n ", " and ")


def is_same_song(artist: str, title: str, names: Names) -> bool:
    """For sources that give the artist and the title as fields."""
    other = song_names(artist, title)
    return bool(other.artists & names.artists) and is_same_title(title, names)


def is_same_title(title: str, names: Names) -> bool:
    other = song_names("", title)
    # Two different subtitles make two songs; a subtitle on one side only does not.
    same = key(other.title) in names.titles or key(names.title) in other.titles
    return same and not differ(other.variant, names.variant)


def name_tokens(text: str) -> list[str]:
    text = _STYLISED_I.sub("i", plain(text).replace("'", ""))
    text = _SEPARATOR.sub(BREAK, text.translate(_BRACKETS))
    # "Walking" and "walkin'" are one word.
    return [token[:-1] if token.endswith("ing") else token for token in _TOKEN.findall(spelling(text))]


def read_variant(note: str) -> frozenset[str]:
    marks = set()
    for match in OTHER_WORDS.finditer(note):
        detail = match["part"] or match["language"] or ""
        marks.add(f"{match.lastgroup}{_NUMERALS.get(detail, detail)}")
    if "remix" in marks and (remixer := re.search(r"(\w+) (?:re-?mix|rmx)", note)):
        marks.add(f"by {remixer[1]}")
    return frozenset(marks)


def differ(one: frozenset[str], other: frozenset[str]) -> bool:
    """Whether two variants have other words. A remixer counts only if both name one."""
    one_side_only = one <= other or other <= one
    return not (one_side_only and all(mark.startswith("by ") for mark in one ^ other))
