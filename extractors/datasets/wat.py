"""The JSON in which a WAT file describes a response and lists its links."""

import html

import msgspec
from msgspec import Struct, field

from extractors.datasets.cdx import is_success
from extractors.links import Link, resolve


class WatLink(Struct, gc=False):
    path: str = ""
    url: str = ""
    text: str = ""


class Head(Struct, rename="pascal"):
    base: str = ""


class Html(Struct, rename="pascal"):
    head: Head = field(default_factory=Head)
    links: list[WatLink] = []


class Message(Struct, rename="pascal"):
    status: str | int = ""


class Response(Struct):
    message: Message = field(name="Response-Message", default_factory=Message)
    html: Html = field(name="HTML-Metadata", default_factory=Html)


class Payload(Struct):
    response: Response | None = field(name="HTTP-Response-Metadata", default=None)


class Header(Struct):
    warc_date: str = field(name="WARC-Date", default="")
    arc_date: str = field(name="Date", default="")


class Envelope(Struct):
    payload: Payload = field(name="Payload-Metadata", default_factory=Payload)
    warc: Header = field(name="WARC-Header-Metadata", default_factory=Header)
    arc: Header = field(name="ARC-Header-Metadata", default_factory=Header)


class Wat(Struct):
    date: str  # Of the capture. The WAT record's own is that of the day on which it was derived.
    links: list[Link]


class Description(Struct, rename="pascal"):
    envelope: Envelope = field(default_factory=Envelope)


_decode = msgspec.json.Decoder(Description).decode


def read_wat(content: bytes, url: str) -> Wat | None:
    """None unless it describes a successful response."""
    envelope = _decode(content.decode(errors="replace")).envelope if content.startswith(b"{") else Envelope()
    response = envelope.payload.response
    if not response or not is_success(str(response.message.status)):
        return None
    base = resolve(url, response.html.head.base) or url
    links = [
        Link(target, html.unescape(link.text))
        for link in response.html.links
        if link.path == "A@/href" and link.text and (target := resolve(base, link.url.replace("&amp;", "&")))
    ]
    return Wat(envelope.warc.warc_date or envelope.arc.arc_date, links)
