"""A page, decoded and parsed once for every extractor that reads it."""

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser
from w3lib.encoding import html_to_unicode


class Page:
    """Extractors share `tree`, so none of them may change it."""

    def __init__(self, body: bytes, url: str = "", content_type: str = "") -> None:
        self.url = url
        self.is_plain_text = content_type.lower().lstrip().startswith("text/plain")
        self.html = html_to_unicode(content_type, body)[1]
        markup = f"<plaintext>{self.html}" if self.is_plain_text else self.html
        self.tree = LexborHTMLParser(markup, options=LexborDocumentOptions.WO_EVENTS)
