"""CDX and CDXJ indexes of web archives."""

import re
from datetime import datetime

import msgspec

from extractors.datasets.dates import read_date

LEGEND = re.compile(rb"\s*CDX((?:[ \t]+\w)+)\s")
# Files without a legend, and the Wayback Machine's replies, start with key, date, URL, type and status.
DEFAULT_LEGEND = "Nbams"


class Capture(msgspec.Struct, gc=False):
    url: str
    time: datetime


class Fields(msgspec.Struct):
    url: str
    timestamp: str = ""
    status: str | int | None = None


_decode = msgspec.json.Decoder(Fields).decode


def read_legend(head: bytes) -> str:
    """One letter for each column."""
    legend = LEGEND.match(head)
    return "".join(legend[1].decode().split()) if legend else DEFAULT_LEGEND


def is_success(status: str) -> bool:
    """An error or a redirect shows nothing of the page. A revisit often has no status."""
    return not status.isdecimal() or status.startswith("2")


def read_capture(line: bytes, legend: str) -> Capture | None:
    if line.startswith((b"CDX ", b"!", b"@")):  # Headers, also of files that were joined.
        return None
    before, brace, rest = line.partition(b'{"')
    if brace and before.count(b" ") <= 2:
        fields = _decode(brace + rest)
        stamp = fields.timestamp or before.decode().strip().rpartition(" ")[2]
        url, status = fields.url, str(fields.status)
    else:
        columns = dict(zip(legend, line.decode(errors="replace").split(), strict=False))
        if "a" not in columns or "b" not in columns or ("s" in legend and "s" not in columns):
            raise ValueError("the line has too few columns, or is cut off")
        url, stamp, status = columns["a"], columns["b"], columns.get("s", "")
    return Capture(url, read_date(stamp)) if is_success(status) else None
