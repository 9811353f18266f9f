"""What a page declares about itself."""

import re
from functools import lru_cache

import msgspec
from selectolax.lexbor import LexborHTMLParser

from extractors.document.text import one_line

LONGEST_FIELD = 1000  # Characters. An unclosed <title> swallows the page.
DECLARATIONS = 'meta, title, time, script[type="application/ld+json"]'
PUBLISHED = re.compile(
    r"publi|pub_?date|issued|created|^(?:dc\.|dcterms\.|citation_|sailthru\.|article[.:])?date$"
)
# Linked data is so often broken JSON that a pattern reads more of it than a parser.
LINKED_TYPE = re.compile(r'"@type"\s*:\s*"(\w+)"')
LINKED_DATE = re.compile(r'"date(?:Published|Created)"\s*:\s*"([^"]+)"')

is_published = lru_cache(1024)(PUBLISHED.search)  # Pages use the same few names.


class Metadata(msgspec.Struct, frozen=True):
    titles: list[str]  # As for sharing, then as for the browser's tab.
    site: str
    description: str
    kind: str  # Open Graph and schema.org types, and the program that made the page.
    published: list[str]  # Dates in any spelling, the most trusted first.
    times: list[str]  # Dates that are marked up, but not as that of publication.


def read_metadata(tree: LexborHTMLParser) -> Metadata:
    meta: dict[str, str] = {}
    scripts, times = [], []
    for node in tree.css(DECLARATIONS):
        tag, get = node.tag, node.attributes.get
        if tag == "meta":
            if content := get("content"):
                meta.setdefault((get("property") or get("name") or get("itemprop") or "").lower(), content)
        elif tag == "script":
            scripts.append(node.text())
        elif tag == "time":
            times.append(get("datetime") or node.text(deep=False))
            if "publi" in f"{get('itemprop')} {get('class')}".lower():
                meta.setdefault("<time> published", times[-1])
        elif (parent := node.parent) and parent.tag in ("head", "body"):  # Drawings have titles too.
            meta.setdefault("<title>", node.text())

    def field(*names: str) -> str:
        return one_line(next(filter(None, map(meta.get, names)), "")[:LONGEST_FIELD])

    linked = " ".join(scripts)
    return Metadata(
        titles=[title for title in (field("og:title", "twitter:title"), field("<title>")) if title],
        site=field("og:site_name", "application-name"),
        description=field("description", "og:description"),
        kind=" ".join([field("og:type"), field("generator"), *LINKED_TYPE.findall(linked)]),
        published=[
            field("article:published_time"),
            *LINKED_DATE.findall(linked)[:1],
            *(content for name, content in meta.items() if is_published(name)),
        ],
        times=times,
    )
