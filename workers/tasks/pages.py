"""Reading pages."""

from crawler.messages import Reply
from extractors.document import Document, Extractor, read_document
from extractors.lyrics.extract import has_verse
from extractors.packing import pack
from extractors.page import Page
from workers.tasks import Task


def page_of(reply: Reply) -> Page:
    return Page(reply.body, reply.url, reply.content_type)


@Task
def read(reply: Reply, extractor: Extractor) -> tuple[Document, bytes | None]:
    """The document, and the packed HTML if a song job may want it later."""
    page = page_of(reply)
    return read_document(page, extractor), pack(page.html.encode()) if has_verse(page) else None
