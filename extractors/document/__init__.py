"""A page's main text, title, date and snippet."""

from typing import Literal

import msgspec

from extractors.document.text import one_line, printable
from extractors.page import Page

Extractor = Literal["fast", "trafilatura"]


class Document(msgspec.Struct, frozen=True):
    title: str
    text: str
    date: str | None  # Of publication, as YYYY-MM-DD.
    snippet: str


def read_document(page: Page, extractor: Extractor = "fast") -> Document:
    import trafilatura

    text = page.html if page.is_plain_text else trafilatura.extract(page.html, include_comments=False) or ""
    title = page.tree.css_first("title")
    return Document(one_line(title.text()) if title else "", printable(text), None, one_line(text[:300]))
