"""From a list's bytes to its text, and from its text to cells."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from extractors.errors import InputError
from extractors.lists.m3u import M3U_MARK, m3u_table

MAX_LIST_BYTES = 64 * 2**20  # Over a million names. Lists are held in memory.
# A short list is too little evidence to tell more code pages apart.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# What the words of other code pages look like in that one: "Ïóøêèí", "Wa³êsa", "Dvoøák", "Petõfi", "Barýþ".
NO_WORD = re.compile(r"[À-ÿ]{4}|[a-z][£¥§¨¯±³¶¸¹¼½¾‡ˆ‰‹›˜Ÿì][a-zà-ÿ]|ø[áí]|áè|õ(?!e)|ý|(?<=[a-z])(?:þ|æ\b)")
BINARY = {
    b"PK\x03\x04": "a workbook or a zip file",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"%PDF-": "a PDF file",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "compressed",
}
# These are text, so each of their lines would pass for a name.
MARKUP = re.compile(
    r"""\s*+(?:(?P<XML><\?xml)|(?P<HTML><!doctype|<html)|(?P<JSON>[\[{]\s*+["{])|(?P<PLS>\[playlist\]))""",
    re.IGNORECASE,
)
INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\ufeff\u200b\x1a]")  # Terminal colours too.
# Excel's note of its separator, comments, and Markdown's fences and table rules.
NOT_DATA = re.compile(r'^(?:"?sep=.?"?|#(?: .*)?|```\w*|[|: ]*+---[|: -]*+)$', re.MULTILINE)
# A line that is one local path, as in an M3U playlist without labels.
AUDIO_PATH = re.compile(
    r"(?!.*://)(?!.*,\S)[^\t;|\n]+\.(?:mp3|m4a|flac|ogg|opus|wav|wma)$", re.IGNORECASE | re.MULTILINE
)
MARKER = re.compile(r"^ *+(?:(?P<number>\d{1,7})[.)] |[-*] |•[ \t])", re.MULTILINE)

DASH = " - "
WHOLE_LINE = "\n"
QUOTED = r' *+"(?P<quoted>(?:[^"]++|"")*+)" *?'


def read_list_file(path: Path) -> bytes:
    """All of the file, or enough to know that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_LIST_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; check the path") from error


def decode(data: bytes | str, origin: str) -> str:
    """Lines that hold no data are left blank, so that the others keep their numbers."""
    if len(data) > MAX_LIST_BYTES:
        raise InputError(f"{origin} is over the limit of {MAX_LIST_BYTES // 2**20} MiB; split it")
    advice = "save it as CSV or plain text in UTF-8"
    text: str | None
    if isinstance(data, str):
        text = data
    elif kind := next((kind for mark, kind in BINARY.items() if data.startswith(mark)), None):
        raise InputError(f"{origin} is {kind}, not a text list; {advice}")
    else:
        from charset_normalizer import from_bytes

        match = from_bytes(data, cp_isolation=ENCODINGS, threshold=0.5, preemptive_behaviour=False).best()
        text = None if match is None else str(match)
        if text and match and match.encoding == "cp1252" and (garbled := NO_WORD.search(text)):
            line = text.count("\n", 0, garbled.start()) + 1
            raise InputError(f"{origin}, line {line}: {garbled[0]!r} may be in several code pages; {advice}")
    if text is None or "\0" in text:
        raise InputError(f"{origin} is binary or in an unknown encoding; {advice}")
    lines = INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    if markup := MARKUP.match(lines):
        raise InputError(f"{origin} is {markup.lastgroup}, not a text list; {advice}")
    lines = unicodedata.normalize("NFC", lines)
    if lines.startswith(M3U_MARK):
        return m3u_table(lines, origin)
    if AUDIO_PATH.match(lines):
        raise InputError(f"{origin} lists audio files; read their tags with `entrawl song --library FOLDER`")
    return _without_markers(NOT_DATA.sub("", lines))


def records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with its line.

    Unlike `csv`, this keeps the quotes of `"Weird Al" Yankovic`, which do not enclose the cell.
    """
    line, cells, breaks = 1, [], 0
    for match in _cell_pattern(separator).finditer(text):
        quoted, bare, end = match.groups()
        cells.append(" ".join((bare if quoted is None else quoted.replace('""', '"')).split()))
        breaks += match[0].count("\n")
        if end is not None:
            if any(cells):
                yield line, cells
            line, cells, breaks = line + breaks, [], 0


def trimmed(cells: list[str]) -> list[str]:
    """Without the empty cells at the end."""
    size = len(cells)
    while size and not cells[size - 1]:
        size -= 1
    return cells[:size]


def _without_markers(text: str) -> str:
    """Less the bullets or numbers of a list from a document. `1. FC Köln` among other names keeps its own."""
    first = MARKER.search(text)
    lines = [line for line in text[first.start() :].split("\n") if line.strip()] if first else []
    if len(lines) < 2:
        return text
    for place, line in enumerate(lines, 1):
        if not (marker := MARKER.match(line)) or int(marker["number"] or place) != place:
            return text
    return MARKER.sub("", text)


def _cell_pattern(separator: str) -> re.Pattern[str]:
    if separator == WHOLE_LINE:
        # A spreadsheet pads a single column with the separators of its empty neighbours.
        bare, after = r"(?:[,;\t]*+[^,;\t\n]++)*+", r"[,;\t]*+(?P<end>$\n?)"
    else:
        between = " [-–—] " if separator == DASH else re.escape(separator)
        bare, after = rf"(?:(?!{between}).)*+", rf"{between}|(?P<end>$\n?)"
    return re.compile(rf"(?:{QUOTED}|(?P<bare>{bare}))(?:{after})", re.MULTILINE)
