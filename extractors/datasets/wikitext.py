"""The little of MediaWiki's markup that finding external links needs."""

import html
import re

from extractors.datasets.link_templates import template_url

HEADING = re.compile(r"\n=(={1,5})([^=\n]{1,100})=")
HIDDEN = re.compile(r"<(?:!--.*?(?:-->|\Z)|nowiki>[^<]*</nowiki>)", re.DOTALL)
FOOTNOTE = re.compile(r"<ref\b[^<>]*(?<!/)>(?:[^<]++|<(?!/?ref\b))*+</ref>", re.IGNORECASE)
# Also gives the character before, which tells whether the address is in brackets.
URL = re.compile(r"""http(?:(?<=([\[=])http)|)(s?://[^\s<>\[\]{}|"]++)(?!\{)""")
SCHEMELESS = re.compile(r"""\[(//[^\s<>\[\]{}|"]+)""")
# A copy is no second link. One at the Wayback Machine stays, since it unifies with its original and dates it.
ARCHIVE_COPY = re.compile(r"\|\s*archive?-?url\s*=(?![^|}]*//web\.archive\.org/)[^|}]*")
TEMPLATE = re.compile(r"\{\{(?=([^{}|]++)((?:\|(?:[^{}]|\{\{[^{}]*+\}\})*+)?)\}\})")
DISAMBIGUATION_TITLE = re.compile(
    r"\((?:disambiguation|Begriffsklärung|homonymie|desambiguación|desambiguação|disambigua|doorverwijspagina|"
    r"ujednoznacznienie|значения|значення|olika betydelser|曖昧さ回避|消歧义|消歧義|동음이의|توضيح)\)$"
)
DISAMBIGUATION = re.compile(
    r"\{\{\s*(?:(?:[\w-]+ ){0,3}disambiguation(?: page| cleanup)?|disambig|disamb|dab|geodis|hndis|numberdis|"
    r"mathdab|surname|given name|set index(?: article)?|shipindex|begriffsklärung|homonymie|patronymie|"
    r"desambiguación|desambig|desambiguação|desambiguació|disambigua|dp|dpintro|ujednoznacznienie|"
    r"неоднозначность|многозначность|неоднозначність|пояснение|вишезначна одредница|rozcestník|förgrening|"
    r"gren|flertydig|peker|täsmennyssivu|egyért|dezambiguizare|anlam ayrımı|αποσαφήνιση|trang định hướng|"
    r"aimai|人名の曖昧さ回避|消歧义|消歧義|동음이의|توضيح|ابهام‌زدایی|פירושונים)\s*[|}]",
    re.IGNORECASE,
)


def visible(text: str) -> str:
    return HIDDEN.sub("", text)


def is_disambiguation(title: str, text: str) -> bool:
    return bool(DISAMBIGUATION_TITLE.search(title) or DISAMBIGUATION.search(text) or "__DISAMBIG__" in text)


def written_urls(text: str) -> list[str]:
    urls = [f"http{rest}" if delimited else _trim(f"http{rest}") for delimited, rest in URL.findall(text)]
    urls += [f"https:{rest}" for rest in SCHEMELESS.findall(text)]
    return [_unescape(url) if "&" in url or "''" in url else url for url in urls]


def external_links(section: str) -> tuple[list[str], list[str]]:
    """The links that a section recommends, and those in its footnotes."""
    notes = written_urls(" ".join(FOOTNOTE.findall(section)))
    section = ARCHIVE_COPY.sub("", FOOTNOTE.sub("", section))
    filled = (template_url(name, arguments) for name, arguments in TEMPLATE.findall(section))
    return [*written_urls(section), *filter(None, filled)], notes


def _trim(url: str) -> str:
    """As in MediaWiki, the punctuation after a bare address belongs to the sentence."""
    return url.rstrip(",;.:!?" if "(" in url else ",;.:!?)")


def _unescape(url: str) -> str:
    return re.sub(r"&(?:amp|#\d{1,7});", lambda entity: html.unescape(entity[0]), url.partition("''")[0])
