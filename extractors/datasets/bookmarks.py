"""Tagged bookmarks: tables of many users' bookmarks, and one user's Netscape or Pinboard export."""

import csv
import html
import re
from collections.abc import Iterable
from datetime import datetime

import msgspec
from w3lib.encoding import html_body_declared_encoding

from extractors.datasets.blocks import Blocks
from extractors.datasets.dates import read_date
from extractors.datasets.records import CUT_OFF, Damage, Records, split_at
from extractors.document.text import one_line

# The character before the address tells how a row is separated.
ADDRESS = re.compile(r"""([\t,;| ])[ "']*[a-zA-Z][\w+.-]*:(?://|[^\d\s])""")
MD5 = re.compile(r"[0-9a-f]{32}")
CLOCK = re.compile(r"\d\d?:\d\d\S*")
TAG_SEPARATOR = re.compile(r"\s*,\s*")
ATTRIBUTE = re.compile(r"""\b(\w++)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
FOLDER = re.compile(rb"H3\b([^>]*)>(.*)", re.IGNORECASE | re.DOTALL)
BUILT_IN_FOLDER = re.compile(rb"PERSONAL_TOOLBAR_FOLDER|UNFILED_BOOKMARKS_FOLDER", re.IGNORECASE)
DEEPEST_FOLDER = 10


class Bookmark(msgspec.Struct, gc=False):
    user: str
    url: str
    time: datetime | None
    tags: list[str]
    private: bool = False


class Pin(msgspec.Struct):
    href: str
    tags: str | list[str] = ""
    time: str = ""
    shared: str | bool = True


_decode = msgspec.json.Decoder(Pin).decode


def read_row(line: bytes) -> Bookmark | None:
    """`DATE USERID URI TAG...`, or SocialBM0311's `MD5 USERID URI TIME TAG...`. None for a heading."""
    text = line.decode()
    cells = _cells(text)
    if len(cells) > 3 and MD5.fullmatch(cells[0]):
        _, user, url, date, *tags = cells
    elif len(cells) > 2 and ":" in cells[2]:
        date, user, url, *tags = cells
    elif not text.strip(',;|"') or re.search(r"(?i)^\W*(?:date|time|url_md5).*\bur[il]\b", text):
        return None
    else:
        raise ValueError("expected a date, a user, an address and tags")
    words = tags[0].split() if len(tags) == 1 else tags  # All in one cell, or one in each.
    return Bookmark(user, url, read_date(date), _tags(map(html.unescape, words)))


def read_pin(record: bytes, user: str) -> Bookmark:
    pin = _decode(record)
    tags = _tags(pin.tags.split() if isinstance(pin.tags, str) else pin.tags)
    return Bookmark(
        user, pin.href, read_date(pin.time) if pin.time else None, tags, pin.shared in ("no", False)
    )


def split_netscape(blocks: Blocks) -> Records:
    """Each link's tag, below a line with its folders. These are the only tags that most browsers have."""
    folders: list[bytes] = []
    heading, line = b"", 0
    for record in split_at(b"<", blocks):
        if isinstance(record, Damage):
            yield record
            line = 0
        if not isinstance(record, tuple):  # A restart would lose the folders.
            continue
        line, tag = record
        start = tag[:3].upper()
        if start.startswith((b"A ", b"A\t", b"A\n", b"A\r")) and b">" in tag:
            yield line, b",".join(folders[-DEEPEST_FOLDER:]) + b"\n" + tag
        elif folder := FOLDER.match(tag):
            heading = b"" if BUILT_IN_FOLDER.search(folder[1]) else b" ".join(folder[2][:200].split())
        elif start in (b"DL>", b"DL "):
            folders.append(heading)
            heading = b""
        elif start == b"/DL":
            del folders[-1:]
    if folders and line:
        yield Damage(line, CUT_OFF)


def netscape_encoding(head: bytes) -> str:
    declared = html_body_declared_encoding(head) or "utf-8"
    return "utf-8" if declared.startswith("utf") else declared


def read_netscape(record: bytes, user: str, encoding: str) -> Bookmark:
    folders, _, tag = record.decode(encoding, "replace").partition("\n")
    fields = {name.lower(): "".join(values) for name, *values in reversed(ATTRIBUTE.findall(tag))}
    if "href" not in fields:
        raise ValueError("the link has no address")
    added = fields.get("add_date", "").lstrip("0")
    tags = _tags([html.unescape(fields.get("tags", "")), html.unescape(folders)])
    # html.unescape would take the `&copy` of `?a=1&copy=2` for a sign.
    url = fields["href"].replace("&amp;", "&")
    return Bookmark(user, url, read_date(added) if added else None, tags, fields.get("private") == "1")


def _cells(text: str) -> list[str]:
    address = ADDRESS.search(text)
    separator = address[1] if address else "\t"
    if separator == " ":
        cells = text.split()
        if len(cells) > 1 and CLOCK.fullmatch(cells[1]):
            cells[:2] = [f"{cells[0]} {cells[1]}"]
        return cells
    try:
        quoted = separator != "\t" or text.startswith('"')
        cells = (
            next(csv.reader([text], delimiter=separator, skipinitialspace=True))
            if quoted
            else text.split("\t")
        )
    except csv.Error as error:
        raise ValueError(error) from error
    return [cell.strip() for cell in cells if cell]


def _tags(written: Iterable[str]) -> list[str]:
    tags = (
        one_line(tag).strip('"').lower().replace(" ", "_")
        for text in written
        for tag in TAG_SEPARATOR.split(text)
    )
    return [tag for tag in dict.fromkeys(tags) if tag]
