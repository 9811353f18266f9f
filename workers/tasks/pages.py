"""Reading pages."""

from crawler.messages import Failure, Reply
from extractors.barriers import is_bot_check, is_parked
from extractors.document import Document, Extractor, read_document
from extractors.lyrics.extract import has_verse
from extractors.packing import pack
from extractors.page import Page
from workers.tasks import Task

BLOCKED = Failure("blocked", "the site shows a captcha or another bot check instead")
PARKED = Failure("parked", "the domain is parked or for sale")


def page_of(reply: Reply) -> Page:
    return Page(reply.body, reply.url, reply.content_type)


@Task
def read(reply: Reply, extractor: Extractor) -> tuple[Failure | None, Document, bytes | None]:
    """Any barrier in place of the page, the document, and the packed HTML if a song job may want it."""
    page = page_of(reply)
    document = read_document(page, extractor)
    if is_bot_check(page, document.title, document.text):
        return BLOCKED, document, None
    if is_parked(page, document.text):
        return PARKED, document, None
    return None, document, pack(page.html.encode()) if has_verse(page) else None
