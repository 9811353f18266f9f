"""The web addresses that a page links to."""

import msgspec
from ada_url import join_url

from extractors.document.text import one_line
from extractors.page import Page


class Link(msgspec.Struct, frozen=True):
    url: str
    text: str


def read_links(page: Page) -> list[Link]:
    """Every http(s) link in page order, made absolute as a browser would. An image link reads as its alt."""
    declared = page.tree.css_first("base[href]")
    base = (declared and resolve(page.url, declared.attrs.sget("href"))) or page.url
    links = []
    for anchor in page.tree.css("a[href], area[href]"):
        if url := resolve(base, anchor.attrs.sget("href")):
            text = one_line(anchor.text())
            if not text and (image := anchor.css_first("[alt]")):
                text = one_line(image.attrs.sget("alt"))
            links.append(Link(url, text))
    return links


def resolve(base: str, href: str) -> str | None:
    try:
        url = join_url(base or "about:blank", href)
    except ValueError:
        return None
    return url if url.startswith(("http://", "https://")) else None
