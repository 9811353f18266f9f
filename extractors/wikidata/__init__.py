"""Wikidata's items and properties, from live replies and from dumps old and new."""

from extractors.wikidata.links import Link, article_path, direct_links, identifier_url, indirect_links
from extractors.wikidata.reader import Claim, Item, Property, Reader

__all__ = [
    "Claim",
    "Item",
    "Link",
    "Property",
    "Reader",
    "article_path",
    "direct_links",
    "identifier_url",
    "indirect_links",
]
