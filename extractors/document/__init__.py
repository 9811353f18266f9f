"""A page's main text, title, date and snippet."""

import warnings
from typing import Literal

import msgspec

from extractors.document.dates import first_date
from extractors.document.metadata import Metadata, read_metadata
from extractors.document.outline import Outline
from extractors.document.render import opening, render
from extractors.document.tags import Role
from extractors.document.text import one_line, printable
from extractors.document.title import LONGEST_HEADLINE, choose_title
from extractors.page import Page

Extractor = Literal["fast", "trafilatura"]

BYLINE_NODES = 10  # How far below the headline a date is looked for.
LONGEST_BYLINE = 100  # Characters. A date in a longer block is more likely that of an event.


class Document(msgspec.Struct, frozen=True):
    title: str
    text: str
    date: str | None  # Of publication, as YYYY-MM-DD.
    snippet: str


def read_document(page: Page, extractor: Extractor = "fast") -> Document:
    if page.is_plain_text:
        return _read_plain_text(page.html)
    outline, metadata = Outline(page.tree), read_metadata(page.tree)
    text = _ask_trafilatura(page) if extractor == "trafilatura" else _ask_model(outline, metadata)
    is_headline = Role.TITLE.value
    headlines = [node for node, role in enumerate(outline.roles) if role & is_headline]
    title = choose_title(metadata, [outline.texts[node] for node in headlines], page.url)
    byline = _byline(outline, title) if title else []
    date = first_date([*metadata.published, page.url, *byline, *metadata.times[:1]])
    return Document(title, text, date, opening(text or metadata.description))


def _read_plain_text(content: str) -> Document:
    text = printable("\n".join(map(str.rstrip, content.splitlines()))).rstrip().lstrip("\n")
    first_line = one_line(text.partition("\n")[0])
    return Document(first_line if len(first_line) <= LONGEST_HEADLINE else "", text, None, opening(text))


def _ask_model(outline: Outline, metadata: Metadata) -> str:
    # Imported here, like trafilatura below, so that processes which only pass documents on start quickly.
    from extractors.document.model import shipped_model

    return render(outline, shipped_model().choose(outline, metadata))


def _ask_trafilatura(page: Page) -> str:
    with warnings.catch_warnings(action="ignore"):  # Of the SOCKS support that its downloader lacks.
        import trafilatura

    return printable(trafilatura.extract(page.html, include_comments=False) or "")


def _byline(outline: Outline, title: str) -> list[str]:
    if title not in outline.texts:
        return []
    start = outline.texts.index(title)
    near = outline.texts[start + 1 : start + BYLINE_NODES] + outline.texts[max(start - 2, 0) : start]
    return [text for text in near if len(text) <= LONGEST_BYLINE and not text.endswith(".")]
