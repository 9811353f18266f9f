"""What a parser must know about the file that its records come from."""

from msgspec import Struct

from extractors.datasets import bookmarks, cdx, wikipedia
from extractors.datasets.formats import NETSCAPE, WIKIPEDIA, Format
from extractors.datasets.wikipedia import Edition
from workers.imports.files import File

LONGEST_KEY = 500  # Bytes. With a URI it must fit into an entry of a PostgreSQL index.


class Origin(Struct, frozen=True):
    name: str = ""
    format: str = ""
    seen: int = 0  # When the file was written. Unlike the time of the import, it is the same when repeated.
    lang: str = ""  # Empty where neither the user nor the file names one.
    edition: Edition = Edition("", frozenset())
    legend: str = ""
    encoding: str = ""


def read_origin(file: File, found: Format, head: bytes, lang: str | None) -> Origin:
    edition = wikipedia.read_edition(head, lang) if found is WIKIPEDIA else Edition(lang or "", frozenset())
    encoding = bookmarks.netscape_encoding(head) if found is NETSCAPE else "utf-8"
    return Origin(
        file.name, found.name, int(file.modified), edition.lang, edition, cdx.read_legend(head), encoding
    )


def fits(key: str) -> bool:
    return "\0" not in key and len(key.encode()) <= LONGEST_KEY


def checked(key: str) -> str:
    if not fits(key):
        raise ValueError(f"{key[:40]!r} is longer than {LONGEST_KEY} bytes or holds a NUL")
    return key
