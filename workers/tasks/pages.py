"""Reading pages."""

from crawler.messages import Reply
from extractors.barriers import is_bot_check
from extractors.document import Document, Extractor, read_document
from extractors.lyrics.extract import has_verse
from extractors.packing import pack
from extractors.page import Page
from workers.tasks import Task


def page_of(reply: Reply) -> Page:
    return Page(reply.body, reply.url, reply.content_type)


@Task
def read(reply: Reply, extractor: Extractor) -> tuple[Document | None, bytes | None]:
    """The document unless it is a bot check, and the packed HTML if a song job may want it later."""
    page = page_of(reply)
    document = read_document(page, extractor)
    if is_bot_check(page, document.title, document.text):
        return None, None
    return document, pack(page.html.encode()) if has_verse(page) else None
