"""The web addresses that a page links to."""

import re

import msgspec
from ada_url import join_url

from extractors.document.text import one_line
from extractors.page import Page

# Most links are an address, or a path from the root, that the URL standard leaves as it is.
PLAIN = re.compile(
    r"(https?://(?:(?!xn--)[a-z0-9-]++\.)++[a-z]++)?+"
    r"(?:/(?![./])[\w.~(),:@!$*+=&-]*+)++(?:\?[\w.~=&%+-]*+)?(?:#[\w-]*+)?",
    re.ASCII,
)


class Link(msgspec.Struct, frozen=True):
    url: str
    text: str


def read_links(page: Page) -> list[Link]:
    """Every http(s) link, made absolute as a browser would. An image link reads as its alt."""
    declared = next((node for node in page.tree.tags("base") if "href" in node.attributes), None)
    base = (declared and resolve(page.url, declared.attrs.sget("href"))) or page.url
    root = (resolve(base, "/") or "").removesuffix("/")
    links = []
    for anchor in page.tree.tags("a") + page.tree.tags("area"):
        attributes = anchor.attributes
        if "href" not in attributes:
            continue
        href = attributes["href"] or ""
        plain = root and PLAIN.fullmatch(href)
        if url := (href if plain[1] else root + href) if plain else resolve(base, href):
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
