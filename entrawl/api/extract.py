"""Extraction from a page that the caller already has."""

from entrawl.api.base import Base
from extractors.document import Document, read_document
from extractors.page import Page


class Extracts(Base):
    def extract_document(self, body: bytes | str, url: str = "", content_type: str = "") -> Document:
        """The title, main text, date and snippet of HTML or plain text. This needs no Redis."""
        # With a byte-order mark, text that is already decoded stays as it is, whatever it declares.
        data = body.encode("utf-8-sig", "replace") if isinstance(body, str) else body
        return read_document(Page(data, url, content_type), self.settings.extractor)
