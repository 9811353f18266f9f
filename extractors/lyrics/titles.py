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
_SEPARATOR = re.compile(
    r"\s[-/~]+\s|\s-|-\s|[–—―:\"“”„«»「」『』《》〈〉·•›>｜]|(?=歌[詞词])|(?<=歌[詞词])|の(?=歌詞)|_"
)
_QUALIFIER = re.compile(r"[(\[【]([^()\[\]【】]*)[)\]】]|\s[-–—]\s((?:(?!\s[-–—]\s)[^(\[])*)")
_BARE_NOTE = re.compile(
    r"(?<=[^-–—\s]),? ((?:\d{4} )?remaster(?:ed)?(?: \d{4})?|remix|(?:part|pt\.?) \w+)$", re.IGNORECASE
)
_GUEST = re.compile(r"\s(?:feat\.?|ft\.?|featuring)\s[^(\[]*?(?=\s[-–—]\s|[(\[]|$)", re.IGNORECASE)
_COLLABORATOR = re.compile(r"\s*[;,]\s*|\s(?:[&+/x×]|and|with|vs\.?)\s", re.IGNORECASE)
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
_ARTICLE = re.compile(r"^\s*the\s+", re.IGNORECASE)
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
    lead: str  # The first of several artists.
    titles: frozenset[str]
    artists: frozenset[str]
    variant: frozenset[str]  # What gives this version other words, such as being a remix.


class Naming(Struct, frozen=True):
    """What one heading says about a song."""

    title: bool = False
    artist: bool = False
    other_variant: bool = False  # It has the title, but of a remix or another part.
    translated: bool = False
    rest: tuple[str, ...] = ()  # The phrases that neither name the song nor belong in any heading.


@lru_cache(maxsize=1024)
def song_names(artist: str, title: str) -> Names:
    marks: set[str] = set()

    def without_note(match: re.Match[str]) -> str:
        note = fold(match[1] or match[2] or "")
        marks.update(variant := _variant(note))
        return " " if variant or _SAME_WORDS.search(note) else match[0]

    short = (
        " ".join(_GUEST.sub(" ", _QUALIFIER.sub(without_note, _BARE_NOTE.sub(r" (\1)", title))).split())
        or title
    )
    bare = _QUALIFIER.sub(lambda match: match[0] if match[2] else " ", short)
    artist = _GUEST.sub("", artist).strip()
    lead = _COLLABORATOR.split(artist)[0]
    aliases = [match[1] for match in _QUALIFIER.finditer(artist) if match[1]]
    reverse = " ".join(lead.split()[::-1]) if len(lead.split()) == 2 else lead
    artists = (artist, lead, reverse, _QUALIFIER.sub("", artist), *aliases)
    return Names(
        title=short,
        artist=artist,
        lead=re.split(r"\s*;|,(?!\s)", artist)[0],
        titles=frozenset(filter(None, (key(short), key(bare), key(_ARTICLE.sub("", bare))))),
        artists=frozenset(filter(None, (key(_ARTICLE.sub("", name)) for name in artists))),
        variant=frozenset(marks),
    )


def work_key(artist: str, title: str) -> str:
    """Equal for the recordings of a song that have the same words."""
    names = song_names(artist, title)
    return "\t".join((key(_ARTICLE.sub("", names.lead)), key(names.title), *sorted(names.variant)))


def key(name: str) -> str:
    """A name without its spelling: case, accents, punctuation and spaces."""
    return "".join(token for token in _tokens(name) if token not in "|(),") or "".join(name.split())


def spelling(text: str) -> str:
    return fold(text).replace("&", " and ").replace("$", "s")


def read_heading(heading: str, names: Names) -> Naming:
    tokens = _tokens(heading[:LONGEST_HEADING])
    if symbols := [name for name in (names.title, names.artist) if name and not _tokens(name)]:
        tokens = _tokens_with(heading, symbols[0])
    artists = list(_spans(tokens, names.artists))
    for start, end in _spans(tokens, names.titles):
        others = [span for span in artists if span[1] <= start or span[0] >= end]
        # A song that bears its artist's name is not named by the artist alone.
        distinct = others or not names.titles & names.artists
        if distinct and _opens(tokens, start, others) and _closes(tokens, end, others):
            notes = _notes(tokens, end)
            other = _differ(_variant(notes), names.variant) or _is_other_subtitle(tokens, (start, end), names)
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
    return same and not _differ(other.variant, names.variant)


def _tokens(text: str) -> list[str]:
    text = plain(text).replace("'", "")
    text = _SEPARATOR.sub(BREAK, re.sub(r"[\]】]", ")", re.sub(r"[\[【]", "(", text)))
    # "Walking" and "walkin'" are one word.
    return [token[:-1] if token.endswith("ing") else token for token in _TOKEN.findall(spelling(text))]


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
        or _LYRICS.fullmatch(following if after in ("song", "sarki") else after)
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
    note = dashed[1] if dashed and _OTHER_WORDS.search(dashed[1]) and "karaoke" not in dashed[1] else ""
    return f"{bracketed[1] if bracketed else ''} {note}"


def _variant(note: str) -> frozenset[str]:
    marks = set()
    for match in _OTHER_WORDS.finditer(note):
        detail = match["part"] or match["language"] or ""
        marks.add(f"{match.lastgroup}{_NUMERALS.get(detail, detail)}")
    if "remix" in marks and (remixer := re.search(r"(\w+) (?:re-?mix|rmx)", note)):
        marks.add(f"by {remixer[1]}")
    return frozenset(marks)


def _differ(one: frozenset[str], other: frozenset[str]) -> bool:
    """Whether two variants have other words. A remixer counts only if both name one."""
    one_side_only = one <= other or other <= one
    return not (one_side_only and all(mark.startswith("by ") for mark in one ^ other))


def _is_other_subtitle(tokens: list[str], span: tuple[int, int], names: Names) -> bool:
    """ "Home (Morning)" may be listed as "Home", but never as "Home (Evening)"."""
    start, end = span
    if not names.title.endswith(")") or tokens[end : end + 1] != ["("]:
        return False
    note = " ".join(tokens[end + 1 :]).partition(")")[0]
    harmless = _SAME_WORDS.search(note) or _OTHER_WORDS.search(note) or _LYRICS.search(note)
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
