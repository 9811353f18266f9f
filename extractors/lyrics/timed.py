"""Lines with the time at which they are sung, as LRC files hold them."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from extractors.lyrics.tokens import Token, join_tokens, read_tokens
from extractors.lyrics.values import TimedLine

LINE_AGREEMENT = 0.6  # Share of a timed line's words that the consensus must have.
TEXT_AGREEMENT = 0.7  # Share of timed lines that must agree before any is trusted.

_STAMP = re.compile(r"\[(\d{1,3}):(\d\d(?:[.:]\d{1,3})?)\]")
_TIMED_LINE = re.compile(rf"^[ \t]*((?:{_STAMP.pattern})+)(?P<text>.*)", re.MULTILINE)
_WORD_STAMP = re.compile(r"<\d+:\d\d(?:\.\d+)?>")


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
    owners: list[int | None] = [None] * len(agreed)  # The timed line of each word of the consensus.
    matches: Counter[int] = Counter()
    edits = Levenshtein.opcodes([key for _, key in own], [token.key for token in agreed])
    for kind, start, end, first, _ in edits.as_list():
        if kind in ("equal", "replace"):
            for place, (number, _) in enumerate(own[start:end], first):
                owners[place] = number
                matches[number] += kind == "equal"
    wordings = _wordings(agreed, owners)
    sizes = Counter(number for number, _ in own)
    confirmed = {
        n for n, tokens in wordings.items() if matches[n] >= LINE_AGREEMENT * max(sizes[n], len(tokens))
    }
    if not confirmed or len(confirmed) < TEXT_AGREEMENT * len(sizes):
        return []
    return [
        TimedLine(line.seconds, " ".join(join_tokens(wordings[number]).split()))
        for number, line in enumerate(lines)
        if number in confirmed or number not in sizes
    ]


def _wordings(agreed: list[Token], owners: list[int | None]) -> defaultdict[int, list[Token]]:
    """Words that the timed text lacks go with their neighbours on the same line."""
    wordings = defaultdict(list)
    starts = [place for place, token in enumerate(agreed) if "\n" in token.before]
    for start, end in pairwise([*starts, len(agreed)]):
        current = next((owner for owner in owners[start:end] if owner is not None), None)
        for token, owner in zip(agreed[start:end], owners[start:end], strict=True):
            current = current if owner is None else owner
            if current is not None:
                wordings[current].append(token)
    return wordings
