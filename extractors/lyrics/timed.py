"""Lines with the time at which they are sung, as LRC files hold them."""

import re

from msgspec import Struct
from rapidfuzz.distance import Levenshtein

from extractors.lyrics.tokens import join_tokens, read_tokens

LINE_AGREEMENT = 0.6  # Share of a timed line's words that the consensus must have.
TEXT_AGREEMENT = 0.7  # Share of timed lines that must agree before any is trusted.

_STAMP = re.compile(r"\[(\d{1,3}):(\d\d(?:[.:]\d{1,3})?)\]")
_TIMED_LINE = re.compile(rf"^[ \t]*((?:{_STAMP.pattern})+)(?P<text>.*)", re.MULTILINE)
_WORD_STAMP = re.compile(r"<\d+:\d\d(?:\.\d+)?>")


class TimedLine(Struct, frozen=True):
    seconds: float
    text: str  # Empty where the singing pauses.


def read_lrc(lrc: str) -> list[TimedLine]:
    lines = [
        TimedLine(
            round(int(minutes) * 60 + float(seconds.replace(":", ".")), 3),
            _WORD_STAMP.sub("", match["text"]).strip(),
        )
        for match in _TIMED_LINE.finditer(lrc)
        for minutes, seconds in _STAMP.findall(match[1])
    ]
    return sorted(lines, key=lambda line: line.seconds)


def write_lrc(lines: list[TimedLine]) -> str:
    stamps = (divmod(round(line.seconds * 100), 6000) for line in lines)
    return "".join(
        f"[{minutes:02}:{rest / 100:05.2f}]{line.text}\n"
        for (minutes, rest), line in zip(stamps, lines, strict=True)
    )


def without_times(text: str) -> str:
    """The words of an LRC file; any other text as it is."""
    lines = read_lrc(text)
    return "\n".join(line.text for line in lines) if len(lines) > text.count("\n") / 2 else text


def agreeing_lines(lines: list[TimedLine], lyrics: str) -> list[TimedLine]:
    """The timed lines that the consensus confirms, in its wording."""
    agreed = read_tokens(lyrics)
    own = [(number, token.key) for number, line in enumerate(lines) for token in read_tokens(line.text)]
    places: list[list[int]] = [[] for _ in lines]
    matches = [0] * len(lines)
    for kind, start, end, first, _ in Levenshtein.opcodes(
        [key for _, key in own], [token.key for token in agreed]
    ):
        if kind in ("equal", "replace"):
            for place, (number, _) in enumerate(own[start:end], first):
                places[number].append(place)
                matches[number] += kind == "equal"
    kept = []
    for line, found, count in zip(lines, places, matches, strict=True):
        size = len(read_tokens(line.text))
        if not size:
            kept.append(TimedLine(line.seconds, ""))
        elif count >= LINE_AGREEMENT * max(size, found[-1] - found[0] + 1 if found else 0):
            kept.append(
                TimedLine(line.seconds, " ".join(join_tokens(agreed[found[0] : found[-1] + 1]).split()))
            )
    sung, confirmed = (sum(bool(line.text) for line in some) for some in (lines, kept))
    return kept if confirmed and confirmed >= TEXT_AGREEMENT * sung else []
