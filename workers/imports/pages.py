"""The rows that archives, their indexes, documents and bookmarks give: texts, dates and evidence."""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

from extractors.datasets import bookmarks, cdx, documents, warc
from extractors.datasets.anchors import anchor_keys
from extractors.datasets.formats import NETSCAPE, PINBOARD
from extractors.datasets.records import Record
from extractors.document import Extractor, read_document
from extractors.document.text import one_line, printable
from extractors.links import Link, read_links
from extractors.lyrics.extract import has_verse
from extractors.names import tag_key
from extractors.packing import pack
from extractors.uris import Uri, site, unify
from uristore.captures import YearCapture
from uristore.documents import StoredDocument
from uristore.endorsements import Anchor, Bookmarking, LinkingPage, short_hash
from uristore.votes import YEARS
from workers.imports.harvest import Harvest
from workers.imports.origin import Origin, fits
from workers.imports.sieve import Sieve

MOST_TAGS = 100  # Of one bookmark. Each tag that names an entity keeps a copy of the others.
LONGEST_TITLE = 300  # Characters.

_tag_key = lru_cache(maxsize=2**16)(tag_key)


def from_warc(names: Sieve, extractor: Extractor, harvest: Harvest, origin: Origin, record: Record) -> None:
    offset, data = record
    archived = warc.read_record(data)
    if not archived or not (uri := unify(archived.url)):
        return
    _add_capture(harvest, uri, archived.time)
    title, text, page = archived.text.partition("\n")[0], printable(archived.text), archived.page
    if page:
        document = read_document(page, extractor)
        title, text = document.title, document.text
    if text.strip():
        date = f"{archived.time:%Y-%m-%dT%H:%M:%SZ}"
        stored = StoredDocument.of(uri, one_line(title[:LONGEST_TITLE]), text, date, origin.name, offset)
        stored.packed_html = pack(page.html.encode()) if page and has_verse(page) else None
        harvest.rows.append(stored)
        harvest.counts["documents"] += 1
    if names:
        _add_anchors(harvest, names, uri, archived.time.year, read_links(page) if page else archived.links)


def from_cdx(harvest: Harvest, origin: Origin, record: Record) -> None:
    capture = cdx.read_capture(record[1], origin.legend)
    # The oldest indexes write addresses without their scheme.
    if capture and (uri := unify(capture.url if ":" in capture.url[:10] else f"http://{capture.url}")):
        _add_capture(harvest, uri, capture.time)


def from_documents(harvest: Harvest, origin: Origin, record: Record) -> None:
    line, data = record
    given = documents.read_text(data)
    if not (uri := unify(given.url.strip())):
        raise ValueError(f"{given.url[:60]!r} is not an http or https address")
    title, date = one_line(given.title or ""), documents.iso_date(given)
    harvest.rows.append(StoredDocument.of(uri, title, printable(given.text), date, origin.name, line))
    harvest.counts["documents"] += 1


def from_bookmarks(tags: Sieve, harvest: Harvest, origin: Origin, record: Record) -> None:
    bookmark = _read_bookmark(record[1], origin)
    if not bookmark:
        return
    harvest.counts["private bookmarks left out" if bookmark.private else "bookmarks"] += 1
    written = list(filter(fits, bookmark.tags[:MOST_TAGS]))
    matching = {key for key in map(_tag_key, written) if key in tags and fits(key)}
    if matching and not bookmark.private and (uri := unify(bookmark.url)):
        user, time = short_hash(bookmark.user), int(bookmark.time.timestamp()) if bookmark.time else 0
        harvest.rows += (
            Bookmarking(key, uri.key, user, time, uri.url, " ".join(written)) for key in matching
        )
        harvest.touched |= matching
        harvest.counts["bookmarks with a known name"] += 1


def _read_bookmark(data: bytes, origin: Origin) -> bookmarks.Bookmark | None:
    """An export does not name its owner, so each file is one user."""
    if origin.format == NETSCAPE.name:
        return bookmarks.read_netscape(data, origin.name, origin.encoding)
    if origin.format == PINBOARD.name:
        return bookmarks.read_pin(data, origin.name)
    return bookmarks.read_row(data)


def _add_capture(harvest: Harvest, uri: Uri, time: datetime) -> None:
    if time.year not in YEARS:
        raise ValueError(f"the capture is dated {time.year}")
    harvest.rows.append(YearCapture(uri.key, time.year, "local", f"{time:%Y%m%d%H%M%S}"))
    harvest.counts["captures"] += 1


def _add_anchors(harvest: Harvest, names: Sieve, source: Uri, year: int, links: Iterable[Link]) -> None:
    named = {
        (name, target)
        for link in links
        for name in _known_names(names, link.text)
        if (target := unify(link.url)) and target.key != source.key
    }
    if named:
        page, host = short_hash(source.key), short_hash(site(source.url))
        harvest.rows.append(LinkingPage(page))
        harvest.rows += (Anchor(name, target.key, page, year, host, target.url) for name, target in named)
        harvest.touched.update(name for name, _ in named)
        harvest.counts["links with a known name"] += len({target for _, target in named})


@lru_cache(maxsize=2**16)  # A site's menus repeat on each of its pages.
def _known_names(names: Sieve, text: str) -> tuple[str, ...]:
    return tuple(key for key in anchor_keys(text) if key in names and fits(key))
