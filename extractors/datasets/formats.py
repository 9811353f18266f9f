"""Telling what a file holds from its first bytes."""

import re
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from extractors.datasets.archive import split_archive
from extractors.datasets.blocks import Block, Blocks
from extractors.datasets.bookmarks import split_netscape
from extractors.datasets.entities import split_entities
from extractors.datasets.json_records import split_json
from extractors.datasets.records import Records, as_utf8, split_lines
from extractors.datasets.wikidata import FORMATTER_ROW
from extractors.datasets.wikipedia import split_pages

Kind = Literal["entities", "wikipedia", "wikidata", "dbpedia", "bookmarks", "warc", "cdx", "documents"]
HEAD_BYTES = 2**20  # Holds a dump's header and its first articles.
SIGNATURE_BYTES = 2**16


class Format(Struct, frozen=True):
    kind: Kind
    name: str
    signature: bytes  # A regular expression.
    split: Callable[[Blocks], Records]
    unit: str = "line"  # What a record's place counts.


JSON = rb"\A(?:[^\n]{0,200}\n){0,3}?[\s\[]*\{"
WARC = Format(
    "warc", "a web archive", rb"\A\s*(?:WARC/[01]\.\d|filedesc:)|\nWARC/1\.\d\r\nWARC-", split_archive, "byte"
)
WIKIPEDIA = Format(
    "wikipedia", "a Wikipedia dump", rb"\A\s*(?:<[?!][^>]*>\s*)*<(?:mediawiki|page)\b", split_pages
)
NETSCAPE = Format(
    "bookmarks", "a bookmark export", rb"(?i)<!DOCTYPE NETSCAPE-B|<DT>\s*<A HREF", split_netscape
)
PINBOARD = Format("bookmarks", "a Pinboard export", JSON + rb'[^{]*"href"\s*:', split_json)
WIKIDATA = Format(
    "wikidata",
    "Wikidata's JSON",
    JSON + rb'(?=(?s:.*?)"(?:type"\s*:\s*"(?:item|property|lexeme)"|labels"\s*:\s*\{|mainsnak"))',
    split_json,
)
FORMATTERS = Format("wikidata", "a table of formatter URLs", b"(?m)" + FORMATTER_ROW.pattern, split_lines)
CDX = Format(
    "cdx",
    "a CDX index",
    rb'(?m)\A\s*CDX \w |^(?!\d+\s)\S+[ \t]\d{12,17}[ \t](?:\{|\S+[ \t]\S+[ \t](?:\d{3}|-)\s)|^\{"urlkey"',
    split_lines,
)
DOCUMENTS = Format("documents", "JSON Lines of documents", JSON + rb'(?=(?s:.*?)"text"\s*:)', split_json)
DBPEDIA = Format(
    "dbpedia", "DBpedia's instance types", rb"(?m)^<[^>\n]*dbpedia[^>\n]*>\s+<[^>]*#type>", split_lines
)
BOOKMARKS = Format(
    "bookmarks",
    "a table of bookmarks",
    rb"(?m)\A(?![^\n/]*\b(?i:name)\b)(?s:.*?)"  # Not a list of names that also has years and sites.
    rb"""^[ "]*(?:[0-9a-f]{32}|[^\t\n,;|]{0,12}\d{4}[^\t\n,;|]{0,28})[\t,;| ][^\n]{1,100}?[\t,;| ]"?https?://""",
    split_lines,
)
ENTITIES = Format("entities", "a list of names", b"", split_entities)
# The most distinctive first: an archive or a document may quote any of the others.
FORMATS = (WARC, WIKIPEDIA, PINBOARD, WIKIDATA, CDX, DOCUMENTS, NETSCAPE, DBPEDIA, FORMATTERS, BOOKMARKS)
EXPECTED: dict[Kind, str] = {
    "entities": "a list of names, with optional columns qid, type and aliases",
    "wikipedia": "a Wikipedia dump in pages-articles XML",
    "wikidata": "a Wikidata dump in JSON",
    "dbpedia": "DBpedia's instance types in N-Triples",
    "bookmarks": "a table of DATE USERID URI TAG..., SocialBM0311, Netscape HTML or Pinboard JSON",
    "warc": "a WARC, ARC, WAT, WET or WACZ file",
    "cdx": "a CDX or CDXJ index",
    "documents": "JSON Lines of url, title, text and date",
}
OTHERS = {
    rb"\A\s*(?i:<!doctype html|<html)": "a web page, perhaps that of a failed download",
    rb"\A\s*<\?xml": "XML of another kind",
    rb"\A-- (?:MySQL|MariaDB) dump": "an SQL dump",
    rb"\A7z\xbc\xaf": "a 7z archive; unpack it",
    rb"\A(?s:.{257})ustar": "a tar archive; unpack it",
    rb"\A%PDF": "a PDF file",
    rb"\A\s*(?:\[\s*)?\{": "JSON with other fields",
}


def read_head(blocks: Blocks) -> bytes:
    head = b""
    for block in as_utf8(blocks):
        head += block.data if isinstance(block, Block) else b""
        if len(head) >= HEAD_BYTES:
            break
    return head.removeprefix(b"\xef\xbb\xbf")


def identify(head: bytes) -> Format | None:
    return next((one for one in FORMATS if re.search(one.signature, head[:SIGNATURE_BYTES])), None)


def describe(head: bytes) -> str | None:
    """What a file is that is in none of the formats."""
    return next((name for pattern, name in OTHERS.items() if re.match(pattern, head)), None)
