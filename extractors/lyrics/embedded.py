"""Lyrics that a page holds only as data for its scripts."""

import html
import json
import re
from collections.abc import Iterator

from msgspec import Struct

from extractors.lyrics.classes import LYRICS_NAME
from extractors.lyrics.vocabulary import TRANSLATION
from extractors.page import Page

MOST_ATTEMPTS = 50  # Values tried in one script. Each failure costs a pass over it.
DEEPEST = 30

_VALUE = re.compile(r'(?:^|[=(])\s*(?=[\[{]\s*["{\[\d]|"[\[{])|(?i:(l[yi]ri[ck]\w*))["\']?\s*[:=]\s*(?=")')
_BREAK = re.compile(r"<br\s*/?>\n?|</p>|</div>", re.IGNORECASE)
_TITLES = ("title", "name", "trackname", "track_name", "songtitle", "song_title", "songname", "song")
_ARTISTS = ("artist", "artistname", "artist_name", "byartist", "artists", "singer")
_LINE_FIELDS = ("text", "words", "line", "lyric", "content")
_decode = json.JSONDecoder(strict=False).raw_decode


class Embedded(Struct, frozen=True):
    """A text, with the names that the nearest enclosing record gives it."""

    title: str
    artist: str
    text: str = ""
    instrumental: bool = False


def read_embedded(page: Page) -> Iterator[Embedded]:
    for script in page.tree.css("script"):
        yield from _read_source(script.text(), "", Embedded("", ""), 0)
    for node in page.tree.css("body, body > div, body > div > div, script[src]"):
        for name, value in node.attributes.items():
            if value and name.startswith("data-"):
                yield from _read_source(value, name, Embedded("", ""), 0)


def _read_source(source: str, path: str, owner: Embedded, depth: int) -> Iterator[Embedded]:
    lower = source.lower()
    if not any(word in lower for word in ("lyric", "letra", "parole", "songtext", "instrumental", "\\n")):
        return
    position = 0
    for _ in range(MOST_ATTEMPTS):
        if not (match := _VALUE.search(source, position)):
            return
        try:
            value, position = _decode(source, match.end())
        except (ValueError, RecursionError):
            position = match.end() + 1
        else:
            yield from _read_value(value, f"{path} {match[1] or ''}".lower(), owner, depth)


def _read_value(value: object, path: str, owner: Embedded, depth: int) -> Iterator[Embedded]:
    if depth > DEEPEST:
        return
    if isinstance(value, dict):
        yield from _read_record({name.lower(): field for name, field in value.items()}, path, owner, depth)
    elif isinstance(value, list):
        if _holds_lyrics(path) and (text := _joined(value)):
            yield Embedded(owner.title, owner.artist, text)
        else:
            for item in value:
                yield from _read_value(item, path, owner, depth + 1)
    elif isinstance(value, str) and len(value) > 40:
        if '":' in value:  # Data inside a string, as frameworks stream it.
            yield from _read_source(re.sub(r"(?m)^\w+:", "=", value), path, owner, depth + 10)
        elif _holds_lyrics(path) or (owner.title and path.endswith((" text", " body"))):
            text = html.unescape(re.sub(r"<[^<>]*>", "", _BREAK.sub("\n", value.replace("</p>", "\n\n"))))
            yield Embedded(owner.title, owner.artist, text)


def _read_record(record: dict[str, object], path: str, owner: Embedded, depth: int) -> Iterator[Embedded]:
    owner = Embedded(_name(record, _TITLES) or owner.title, _name(record, _ARTISTS) or owner.artist)
    if any(field is True and name.endswith("instrumental") for name, field in record.items()):
        yield Embedded(owner.title, owner.artist, instrumental=True)
    for name, field in record.items():
        if isinstance(field, dict | list | str) and not TRANSLATION.search(name) and "comment" not in name:
            yield from _read_value(field, f"{path} {name}", owner, depth + 1)


def _holds_lyrics(path: str) -> bool:
    return bool(LYRICS_NAME.search(" ".join(path.split()[-2:]))) or path.endswith(" lines")


def _name(record: dict[str, object], fields: tuple[str, ...]) -> str:
    for field in fields:
        value = record.get(field)
        value = value[0] if isinstance(value, list) and value else value
        value = value.get("name") if isinstance(value, dict) else value
        if isinstance(value, str):
            return value
    return ""


def _joined(items: list[object]) -> str | None:
    """A list of lines or of stanzas as one text."""
    parts = []
    for item in items:
        if isinstance(item, dict):
            item = next((item[field] for field in (*_LINE_FIELDS, "lines") if field in item), None)
        if isinstance(item, list):
            item = (stanza := _joined(item)) and stanza + "\n"
        if not isinstance(item, str):
            return None
        parts.append(item)
    return "\n".join(parts)
