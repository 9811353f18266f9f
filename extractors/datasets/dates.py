"""Dates as data sets write them."""

import re
from datetime import UTC, datetime

DIGITS = re.compile(r"(?:19|20)\d\d(?:\d\d){0,5}")
YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?(?:[ T].*)?")
YEAR_LAST = re.compile(r"\d\d?[-/. ]\w{1,9}[-/. ]+(\d{4})(?:[ T].*)?|\w{3,9} \d\d?, (\d{4})")
EPOCH = re.compile(r"(\d{9}|1\d{9})(?:\d{3}|\d{6}|\.\d+)?")  # Seconds, milliseconds or microseconds.


def read_date(text: str) -> datetime:
    """In UTC. Where day and month could be either way round, only the year is kept."""
    try:
        if DIGITS.fullmatch(text):
            stamp = text + "0101000000"[len(text) - 4 :]
            text = f"{stamp[:8]}T{stamp[8:]}"
        elif epoch := EPOCH.fullmatch(text):
            return datetime.fromtimestamp(int(epoch[1]), UTC)
        moment = datetime.fromisoformat(text)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        if found := YEAR_FIRST.fullmatch(text):
            return datetime(int(found[1]), int(found[2]), int(found[3] or 1), tzinfo=UTC)
        if found := YEAR_LAST.fullmatch(text):
            return datetime(int(found[1] or found[2]), 1, 1, tzinfo=UTC)
    raise ValueError(f"{text[:40]!r} is not a date; write it as YYYY-MM-DD")
