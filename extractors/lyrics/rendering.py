"""Breaks a page into lines where a browser would."""

import re

from msgspec import Struct
from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from extractors.lyrics.classes import Class, read_class
from extractors.lyrics.lines import HINT_REACH, Box, Line
from extractors.lyrics.roles import language_label
from extractors.lyrics.vocabulary import CHATTER

DEEPEST = 200  # Elements. Real pages are far shallower, and Python's stack is finite.
LONGEST_ADVERT = 300  # Characters. An "ad" class on more text than this marks a page's wrapper.

# fmt: off
_INLINE = frozenset({
    "a", "abbr", "b", "bdi", "bdo", "big", "cite", "code", "em", "font", "i", "ins", "kbd", "mark", "nobr",
    "q", "rb", "ruby", "s", "small", "span", "strong", "sub", "sup", "time", "tt", "u", "wbr",
})
_UNSEEN = frozenset({
    "-comment", "audio", "button", "canvas", "figcaption", "footer", "iframe", "img", "input", "nav",
    "object", "rp", "rt", "script", "select", "style", "svg", "template", "title", "video",
})
# fmt: on
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")


def read_lines(root: LexborNode) -> list[Line]:
    reader = _Reader()
    box = Box()
    reader.read(root, box, _Style(), 0)
    reader.end_line(box)
    return reader.lines


def text_lines(text: str) -> list[Line]:
    reader = _Reader()
    box = Box("pre", hint="lyrics")
    reader.add_preformatted(text, box, _Style())
    reader.end_line(box)
    return reader.lines


class _Style(Struct, frozen=True):
    link: str = ""
    bold: bool = False
    italic: bool = False
    pre: bool = False


class _Reader:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.parts: list[tuple[str, _Style]] = []
        self.gap = 0
        self.has_break: dict[int, bool] = {}  # By element.
        self.columns: dict[Box, list[str | None]] = {}  # By table.

    def read(self, parent: LexborNode, box: Box, style: _Style, depth: int) -> None:
        column = 0
        for node in parent.iter(include_text=True):
            tag = node.tag or ""
            if tag == "-text":
                self.add_text(node.text_content or "", parent, box, style)
            elif tag == "br":
                self.break_line(box)
            elif tag not in _UNSEEN and depth < DEEPEST:
                column += tag == "td"
                self.read_element(node, tag, column * (tag == "td"), box, style, depth + 1)

    def read_element(
        self, node: LexborNode, tag: str, column: int, box: Box, style: _Style, depth: int
    ) -> None:
        attributes = node.attributes
        get = attributes.get
        kind = read_class(f"{get('class') or ''} #{get('id') or ''} {get('itemprop') or ''}")
        # An element of the site's own invention is inline if it stands within a line.
        inline = tag in _INLINE or (bool(self.parts) and ("-" in tag or ":" in tag))
        if (kind.unsung or "sponsored" in (get("rel") or "")) and len(node.text().strip()) < LONGEST_ADVERT:
            if not inline:
                self.end_line(box)
            return
        css = (get("style") or "").replace(" ", "")
        hidden = "display:none" in css or "hidden" in attributes
        style = _restyled(style, node, tag, css, get("href"))
        if not inline or (kind.hint == "lyrics" and len(node.css("br")) > (7 if self.parts else 2)):
            self.end_line(box)
            inner = _inner_box(box, node, tag, kind, column, hidden)
            if tag == "table":
                self.columns[inner] = _column_languages(node)
            elif column and self.columns:
                self.name_column(inner, column)
            self.read(node, inner, style, depth)
            self.gap += not self.parts and (tag == "hr" or (tag == "p" and not node.text().strip()))
            self.end_line(inner)
        elif not (
            (hidden and not (box.hint == "lyrics" and len(node.css("br")) > 3))  # Unless behind "read more".
            or kind.hint == "translation"
            or (tag == "sup" and node.text().strip("[] ").isdigit())
        ):
            if kind.line or "display:block" in css or self.abuts(node, box):
                self.end_line(box)
            opens_line = not self.parts
            self.read(node, box, style, depth)
            # A bold caption that a style sheet sets on its own line.
            if opens_line and style.bold and self.parts and CHATTER.search(self.parts[0][0].lower()):
                self.end_line(box)

    def name_column(self, cell: Box, column: int) -> None:
        table = cell
        while table.tag != "table" and table.parent:
            table = table.parent
        for language in self.columns.get(table, [])[column - 1 : column]:
            if language in ("translation", "romanised"):
                cell.hint, cell.reach = language, HINT_REACH

    def add_text(self, text: str, parent: LexborNode, box: Box, style: _Style) -> None:
        if style.pre or ("\n" in text.strip() and _looks_set_in_lines(text, box) and not self.breaks(parent)):
            self.add_preformatted(text, box, style)
        elif self.parts or not text.isspace():
            self.parts.append((text, style))
        elif text == "\xa0" and box.tag in ("td", "div", "li"):
            self.gap = max(self.gap, 1)

    def abuts(self, node: LexborNode, box: Box) -> bool:
        """Whether a phrase in lyrics touches the one before, which only a style sheet can set apart."""
        if box.hint != "lyrics" or not self.parts or not (before := node.prev) or before.tag != node.tag:
            return False
        last, text = self.parts[-1][0], node.text()
        return " " in text and " " in last and text[0].isupper() and not last[-1].isspace()

    def breaks(self, node: LexborNode) -> bool:
        if node.mem_id not in self.has_break:
            self.has_break[node.mem_id] = node.css_first("br") is not None
        return self.has_break[node.mem_id]

    def add_preformatted(self, text: str, box: Box, style: _Style) -> None:
        for number, part in enumerate(re.split(r"\r\n?|\n", text)):
            if number:
                self.break_line(box)
            if part and (self.parts or not part.isspace()):
                self.parts.append((part, style))

    def break_line(self, box: Box) -> None:
        if self.parts:
            self.end_line(box)
        else:
            self.gap += 1

    def end_line(self, box: Box) -> None:
        if not self.parts:
            return
        parts, self.parts = self.parts, []
        text, style = parts[0] if len(parts) == 1 else _merged(parts)
        text = " ".join(text.split())
        if not text.isprintable():
            text = _INVISIBLE.sub("", text).strip()
        if text:
            self.lines.append(Line(text, box, self.gap, style.link, style.bold, style.italic))
            self.gap = 0


def _restyled(style: _Style, node: LexborNode, tag: str, css: str, href: str | None) -> _Style:
    if tag in ("pre", "textarea") or "white-space:pre" in css:
        style = replace(style, pre=True)
    # Annotations wrap sung lines in links, which then span lines or lead nowhere.
    if tag == "a" and href and not href.startswith(("#", "javascript")) and not _spans_lines(node):
        return replace(style, link=href)
    if tag in ("b", "strong"):
        return replace(style, bold=True)
    return replace(style, italic=True) if tag in ("i", "em") else style


def _inner_box(box: Box, node: LexborNode, tag: str, kind: Class, column: int, hidden: bool) -> Box:
    if tag in ("h3", "h4", "h5", "h6") and len(node.css("br")) > 2:
        tag = "p"  # Chosen for its font.
    inner = Box(tag, box, box.depth + 1, hash((box.shape, tag, kind.stem, column)), kind.stem)
    inner.hidden = hidden or box.hidden or tag in ("textarea", "noscript")
    hint = kind.hint or ("other" if tag in ("aside", "label") else "")
    # What holds the main heading is the page's wrapper, and its classes list all that is inside.
    if hint == "lyrics" or (hint and not node.css_first("h1")):
        inner.hint, inner.reach = hint, HINT_REACH
    elif box.reach:
        inner.hint, inner.reach = box.hint, box.reach - 1
    return inner


def _column_languages(table: LexborNode) -> list[str | None]:
    """What the header calls each column, if it leaves one to be the original."""
    header = table.css_first("tr")
    cells = [cell for cell in header.iter() if cell.tag == "th"] if header else []
    languages = [language_label(cell.text().strip(), stands_out=True) for cell in cells]
    return languages if set(languages) != {"translation"} else []


def _merged(parts: list[tuple[str, _Style]]) -> tuple[str, _Style]:
    text = "".join(part for part, _ in parts)
    shown = [(len(part.strip()), style) for part, style in parts if not part.isspace()]
    linked = sum(size for size, style in shown if style.link) > 0.7 * sum(size for size, _ in shown)
    link = max(style.link for _, style in shown) if linked else ""
    return text, _Style(link, all(style.bold for _, style in shown), all(style.italic for _, style in shown))


def _spans_lines(node: LexborNode) -> bool:
    first = node.first_child
    only_text = first is None or (first.next is None and first.is_text_node)
    return not only_text and node.css_first("br") is not None


def _looks_set_in_lines(text: str, box: Box) -> bool:
    """Whether a style sheet, which we cannot see, must be showing this text's line ends."""
    starts = [line[0] for line in map(str.strip, text.splitlines()) if line]
    # Prose that was wrapped in an editor goes on in lower case.
    wrapped = sum(map(str.islower, starts)) > 0.3 * len(starts)
    # Either sign may be missing where the page calls the text lyrics.
    signs = (len(starts) > 2) + (not wrapped) + (box.hint == "lyrics")
    return signs > 1
