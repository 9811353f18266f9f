"""One record of a WARC, WAT or WET file."""

import re
from datetime import datetime

import msgspec

from extractors.datasets.cdx import is_success
from extractors.datasets.dates import read_date
from extractors.datasets.payload import MAX_PAGE_BYTES, decode_body
from extractors.datasets.wat import read_wat
from extractors.links import Link
from extractors.page import Page

BLANK_LINE = re.compile(rb"\n\r?\n")
FIELD = re.compile(r"\n([\w-]+)[ \t]*:([^\n]*)")
STATUS = re.compile(rb"HTTP/[\d.]+ +(\d{3})")
HTML_START = re.compile(rb"<(?:!doctype html|html|head|body)", re.IGNORECASE)
PAGE_TYPES = ("text/html", "application/xhtml", "text/plain")


class Archived(msgspec.Struct):
    """A successful capture, with as much of the page as this kind of record holds."""

    url: str
    time: datetime
    page: Page | None = None  # WARC and ARC.
    links: list[Link] = []  # WAT.
    text: str = ""  # WET, whose first line is the title.


def read_record(record: bytes) -> Archived | None:
    fields, content = _split_head(record)
    kind = fields.get("warc-type", "").lower()
    url = fields.get("warc-target-uri", "").strip("<>")  # wget writes the brackets of the standard's grammar.
    if not kind or (not url and kind in ("response", "revisit")):
        raise ValueError("the record has no type or no address")
    if not url.lower().startswith(("http://", "https://")):
        return None
    if kind == "metadata":
        wat = read_wat(content, url) if "json" in fields.get("content-type", "") else None
        return Archived(url, read_date(wat.date), links=wat.links) if wat else None
    time = read_date(fields.get("warc-date", ""))
    if kind == "conversion":
        is_text = fields.get("content-type", "text/plain").startswith("text/plain")
        return Archived(url, time, text=content.decode(errors="replace")) if is_text else None
    whole = len(content) >= int(fields["content-length"])
    if kind != "resource":
        status = STATUS.match(content)
        if kind not in ("response", "revisit") or (status and not is_success(status[1].decode())):
            return None
        fields, content = _split_head(content) if status else ({}, content)
    return Archived(url, time, None if kind == "revisit" else _read_page(url, fields, content, whole))


def _split_head(data: bytes) -> tuple[dict[str, str], bytes]:
    blank = BLANK_LINE.search(data)
    end = blank.end() if blank else len(data)
    fields = FIELD.findall(data[:end].decode(errors="replace"))
    return {name.lower(): value.strip() for name, value in fields}, data[end:]


def _read_page(url: str, fields: dict[str, str], body: bytes, whole: bool) -> Page | None:
    content_type = fields.get("content-type", "")
    if (content_type and not content_type.lower().startswith(PAGE_TYPES)) or url.endswith("/robots.txt"):
        return None
    if not whole and content_type:
        raise ValueError(f"the page is larger than {MAX_PAGE_BYTES >> 20} MB")
    if not content_type and not HTML_START.search(body, 0, 1024):
        return None
    codings = (fields.get(name, "").lower() for name in ("transfer-encoding", "content-encoding"))
    body = decode_body(body, *codings)
    # Servers call any file that they do not know plain text.
    is_binary = b"\0\0" in body[:1024] and "plain" in content_type
    return Page(body, url, content_type) if body and not is_binary else None
