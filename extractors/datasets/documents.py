"""Texts as JSON Lines of `url`, `title`, `text` and `date`."""

import re

import msgspec

from extractors.datasets.dates import YEAR_LAST, read_date

YEAR_OR_MONTH = re.compile(r"\d{4}(?:-(?:0[1-9]|1[0-2]))?")


class Text(msgspec.Struct):
    url: str
    text: str
    title: str | None = None
    date: str | int | None = None


_decode = msgspec.json.Decoder(Text).decode


def read_text(record: bytes) -> Text:
    return _decode(record)


def iso_date(text: Text) -> str | None:
    """No more precise than it was given."""
    given = str(text.date or "").strip()
    if not given or YEAR_OR_MONTH.fullmatch(given):
        return given or None
    moment = read_date(given)
    if YEAR_LAST.fullmatch(given):
        return str(moment.year)
    return f"{moment:%Y-%m-%dT%H:%M:%SZ}".removesuffix("T00:00:00Z")
