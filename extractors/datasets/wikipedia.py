"""The pages of a Wikipedia dump in pages-articles XML."""

import re
from collections import Counter

from lxml import etree
from msgspec import Struct

from extractors.datasets.blocks import Blocks
from extractors.datasets.records import CUT_OFF, Damage, Records, split_at
from extractors.datasets.wikitext import HEADING, external_links, is_disambiguation, visible, written_urls
from extractors.wikipedia import HEADINGS, is_links_heading

DATABASE = re.compile(rb"<dbname>([a-z_]+)wiki</dbname>|<base>https?://([a-z-]+)\.wikipedia")
NAMESPACE = re.compile(rb"<namespace [^>]*>([^<]+)</namespace>")
# Dumps before 2012 give a page no number for its namespace, and later renamings left these behind.
OLD_NAMESPACES = ("Talk", "User", "Wikipedia", "Image", "File", "Template", "Category", "Portal", "Help")
REDIRECT = re.compile(r"\s*#\w+\s*:?\s*\[\[([^\]|#]+)(#[^\]|\s])?")
LIST = re.compile(
    r"(?:Lists? of|Liste (?:de[rsn]?|du|von|over)|Lista (?:de[il]?|degli|delle|di|d[ao]s?|över)|Lijst van|"
    r"Llista de|Seznam|Luettelo|Danh sách|Daftar|Список|Списък на|Списак|قائمة|فهرست|רשימת) |Liste d['’]|"
    r".*(?:一覧|列表| 목록| listesi| listája)$"
)
_parser = etree.XMLParser(resolve_entities=False, huge_tree=True)


class Edition(Struct, frozen=True):
    lang: str
    namespaces: frozenset[str]


class Article(Struct):
    title: str
    links: list[str]  # Those under External links.
    cited: set[str]  # Every other address in the article.


class Redirect(Struct):
    title: str
    target: str
    to_section: bool = False


def read_edition(head: bytes, lang: str | None) -> Edition:
    """Extracts often carry the English header, so the headings of the first articles can overrule it."""
    namespaces = frozenset(
        [*OLD_NAMESPACES, *(name.decode(errors="replace") for name in NAMESPACE.findall(head))]
    )
    declared = DATABASE.search(head)
    language = (declared[1] or declared[2]).decode().replace("_", "-") if declared else "en"
    if not lang and language == "en":
        headings = Counter(
            found[2].strip().lower() for found in HEADING.finditer(head.decode(errors="replace"))
        )
        language = max(["en", *HEADINGS], key=lambda code: sum(headings[name] for name in HEADINGS[code]))
    return Edition(lang or language, namespaces)


def split_pages(blocks: Blocks) -> Records:
    last: tuple[int, bytes] | None = None
    for record in split_at(b"<page>", blocks):
        if last:
            yield last
        last = None
        if not isinstance(record, tuple):
            yield record
        elif record[0] > 1 or b"<mediawiki" not in record[1]:
            last = record
    if last and b"</page>" in last[1]:
        yield last
    if last and b"</mediawiki>" not in last[1]:
        yield Damage(last[0], CUT_OFF)


def read_page(record: bytes, edition: Edition) -> Article | Redirect | None:
    """None for other namespaces, lists and disambiguation pages."""
    try:
        page = etree.fromstring(b"<page>%b</page>" % record.partition(b"</page>")[0], _parser)
    except etree.XMLSyntaxError as error:
        raise ValueError(f"the page is not well-formed XML: {error.msg.partition(', line')[0]}") from error
    fields = {child.tag: child for child in page}  # Of several revisions, the last stays.
    title = (fields["title"].text or "").strip() if "title" in fields else ""
    if not title:
        raise ValueError("the page has no title")
    if "ns" in fields:
        is_elsewhere = fields["ns"].text != "0"
    else:
        is_elsewhere = ":" in title and title.partition(":")[0] in edition.namespaces
    if is_elsewhere or LIST.match(title):
        return None
    revision = fields.get("revision", ())
    text = next((child.text for child in revision if child.tag == "text"), None) or ""
    redirect = REDIRECT.match(text)
    if redirect or "redirect" in fields:
        target = fields["redirect"].get("title") if "redirect" in fields else None
        target = target or (redirect[1] if redirect else "")
        to_section = bool(redirect and redirect[2])
        return Redirect(title, target, to_section) if target and not is_disambiguation(title, "") else None
    text = visible(text)
    if is_disambiguation(title, text):
        return None
    before, section, after = _cut_section(f"\n{text}", edition.lang)
    links, notes = external_links(section)
    return Article(title, links, {*written_urls(before), *notes, *written_urls(after)})


def _cut_section(text: str, lang: str) -> tuple[str, str, str]:
    """The External links section runs to the next heading of its own level or higher."""
    start = level = 0
    for heading in HEADING.finditer(text):
        if start and len(heading[1]) <= level:
            return text[:start], text[start : heading.start()], text[heading.start() :]
        if not start and is_links_heading(heading[2], lang):
            start, level = heading.end(), len(heading[1])
    return (text[:start], text[start:], "") if start else (text, "", "")
