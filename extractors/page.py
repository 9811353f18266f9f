"""A page, decoded and parsed once for every extractor that reads it."""

from contextlib import suppress

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser
from w3lib.encoding import html_to_unicode


class Page:
    """Extractors share `tree`, so none of them may change it."""

    def __init__(self, body: bytes, url: str = "", content_type: str = "") -> None:
        self.url = url
        self.is_plain_text = content_type.lower().lstrip().startswith("text/plain")
        self.html = _decode(body, content_type)
        markup = f"<plaintext>{self.html}" if self.is_plain_text else self.html
        self.tree = LexborHTMLParser(markup, options=LexborDocumentOptions.WO_EVENTS)


def _decode(body: bytes, content_type: str) -> str:
    # Pages saved as UTF-8 keep their old declaration, and no other encoding is valid UTF-8 by chance.
    if not body.isascii():
        with suppress(UnicodeDecodeError):
            return body.decode("utf-8-sig")
    return html_to_unicode(content_type, body)[1]
