"""Songs, their versions, and what those agree on."""

from msgspec import Struct

CLEAR = 0.7  # The confidence at which asking further would change little: three sites that agree.
SAME_SECONDS = 2  # By which copies of one recording differ.


class Song(Struct, frozen=True, omit_defaults=True):
    artist: str
    title: str
    album: str | None = None
    duration: float | None = None  # Seconds.
    path: str | None = None  # Of the audio file.


class Version(Struct, frozen=True):
    """What one page or upload says about a song."""

    url: str
    site: str  # Each site has one vote.
    reason: str  # Why it was kept or dropped.
    text: str | None = None
    fingerprint: list[str] = []
    kept: bool = False
    source: str = ""  # The engine or database that led to it.
    archive: str | None = None  # Whose copy was read, if the page is dead.
    exact: bool = True  # Whether it gives the title and the artist in full, and adds to neither.


class Reading(Struct, frozen=True):
    """What some versions have in place of a word."""

    text: str  # Empty if they leave it out.
    versions: list[int]  # Positions among the song's versions.


class Word(Struct, frozen=True, omit_defaults=True):
    """A word of the consensus. `before + text`, word after word, is the whole text."""

    text: str
    before: str
    support: float  # Share of the kept versions that have it.
    alternatives: list[Reading] = []


class TimedLine(Struct, frozen=True):
    seconds: float
    text: str  # Empty where the singing pauses.


class Timing(Struct, frozen=True):
    duration: float | None  # Seconds, of the recording that the times fit.
    lines: list[TimedLine]


class Consensus(Struct, frozen=True):
    versions: list[Version]
    words: list[Word] = []
    confidence: float = 0.0
    instrumental: bool = False
    partial: bool = False  # Only previews were found.
    timings: list[Timing] = []

    @property
    def lyrics(self) -> str | None:
        return "".join(word.before + word.text for word in self.words) or None


def is_same_length(one: float | None, other: float | None) -> bool:
    """Whether two durations may be of one recording."""
    return not one or not other or abs(one - other) <= SAME_SECONDS
