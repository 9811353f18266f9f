"""A page, decoded and parsed once for every extractor that reads it."""

from codecs import BOM_UTF8
from contextlib import suppress
from functools import cached_property

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser
from w3lib.encoding import html_to_unicode


class Page:
    """Extractors share `tree`, so none of them may change it."""

    def __init__(self, body: bytes, url: str = "", content_type: str = "") -> None:
        self.url = url
        self.is_plain_text = content_type.lower().lstrip().startswith("text/plain")
        self.html, utf8 = _decode(body, content_type)
        markup = b"<plaintext>" + utf8 if self.is_plain_text else utf8
        self.tree = LexborHTMLParser(markup, options=LexborDocumentOptions.WO_EVENTS)

    @cached_property
    def title(self) -> str:
        """As the browser's tab shows it, with the site's name that a document's title leaves out."""
        node = self.tree.head and self.tree.head.css_first("title")
        return node.text() if node else ""


def _decode(body: bytes, content_type: str) -> tuple[str, bytes]:
    """The text, and the same in UTF-8 for the parser, which would spend a fifth of its time encoding it."""
    # Pages saved as UTF-8 keep their old declaration, and no other encoding is valid UTF-8 by chance.
    if not body.isascii():
        with suppress(UnicodeDecodeError):
            utf8 = body.removeprefix(BOM_UTF8)
            return utf8.decode(), utf8
    html = html_to_unicode(content_type, body)[1]
    return html, html.encode()
