"""Visiting a page: fetch it, read it, and say what the store should know."""

import time
from datetime import UTC, datetime

from msgspec import Struct

from crawler.messages import Failure, Reply, SourceError
from crawler.sources.base import Archive
from crawler.sources.registry import LOCAL
from extractors.document import Document, Extractor
from extractors.uris import Uri
from uristore import documents
from uristore.captures import PageCheck
from uristore.documents import StoredDocument
from uristore.rows import Row
from workers.context import Context
from workers.extraction import ExtractionError
from workers.tasks import pages

# Other failures, such as a timeout or a refusal to robots, do not show that the page is gone.
DEAD = frozenset(
    {"http_404", "http_410", "dns_not_found", "connection_refused", "too_many_redirects", "parked"}
)
ANSWERED = frozenset({"unsupported_type", "too_large"})


class Visit(Struct):
    rows: list[Row]
    document: Document | None = None
    digest: str | None = None  # Of the stored document.
    failure: Failure | None = None


async def visit(context: Context, uri: Uri, extractor: Extractor, url: str | None = None) -> Visit:
    """Fetch `url`, by default the URI's own spelling."""
    reply = await context.fetch(url or uri.url)
    if isinstance(reply, Failure):
        page, checked_at = Visit([], failure=reply), time.time()
        alive = False if reply.reason in DEAD else True if reply.reason in ANSWERED else None
    else:
        page, checked_at = await _read(context, uri, reply, extractor), reply.fetched_at
        alive = None if page.failure == pages.BLOCKED else page.failure != pages.PARKED
    if not (url and uri.captured):  # The address of an archived copy says nothing of the live page.
        title, snippet = (page.document.title, page.document.snippet) if page.document else (None, None)
        reason = page.failure.reason if page.failure else None
        page.rows.append(PageCheck(uri.key, checked_at, alive, reason, title, snippet, page.digest))
    return page


async def visit_archives(context: Context, uri: Uri, extractor: Extractor) -> Visit:
    """Read the user's own latest copy, or else the first archive's from before any parking."""
    if copy := await stored_copy(context, uri):
        return Visit([], Document(copy.title, copy.text, None, ""), copy.digest)
    failure = Failure("not_archived", "none of the chosen archives has it")
    for archive in context.sources.values():
        if not isinstance(archive, Archive):
            continue
        try:
            async for reply in archive.copies(context.client, uri.url):
                if (page := await _read(context, uri, reply, extractor)).failure != pages.PARKED:
                    return page
                failure = pages.PARKED
        except SourceError as error:
            failure = error.failure
    return Visit([], failure=failure)


async def stored_copy(context: Context, uri: Uri) -> StoredDocument | None:
    """The latest, if the job may use the collection."""
    return await context.store.read(documents.latest, uri.key) if LOCAL in context.sources else None


async def _read(context: Context, uri: Uri, reply: Reply, extractor: Extractor) -> Visit:
    try:
        barrier, document, packed_html = await context.extract(pages.read, reply, extractor)
    except ExtractionError as error:
        return Visit([], failure=error.failure)
    if barrier:
        return Visit([], failure=barrier)
    date = document.date or datetime.fromtimestamp(reply.fetched_at, UTC).date().isoformat()
    stored = StoredDocument.of(uri, document.title, document.text, date)
    stored.packed_html = packed_html
    return Visit([stored], document, stored.digest)
