"""Breaks a page into lines where a browser would."""

import re

from msgspec import Struct
from selectolax.lexbor import LexborNode

from extractors.lyrics.classes import read_class
from extractors.lyrics.lines import HINT_REACH, Box, Line
from extractors.lyrics.vocabulary import CHATTER

DEEPEST = 200  # Elements. Real pages are far shallower, and Python's stack is finite.
LONGEST_ADVERT = 300  # Characters. An "ad" class on more text than this marks a page's wrapper.


_INLINE = frozenset(
    [
        "a",
        "abbr",
        "b",
        "bdi",
        "bdo",
        "big",
        "cite",
        "code",
        "em",
        "font",
        "i",
        "ins",
        "kbd",
        "mark",
        "nobr",
        "q",
        "rb",
        "ruby",
        "s",
        "small",
        "span",
        "strong",
        "sub",
        "sup",
        "time",
        "tt",
        "u",
        "wbr",
    ]
)
_UNSEEN = frozenset(
    [
        "-comment",
        "aside",
        "audio",
        "button",
        "canvas",
        "figcaption",
        "footer",
        "iframe",
        "img",
        "input",
        "label",
        "nav",
        "noscript",
        "object",
        "rp",
        "rt",
        "script",
        "select",
        "style",
        "svg",
        "template",
        "textarea",
        "title",
        "video",
    ]
)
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
        self.gap = False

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
                self.read_element(node, tag, column if tag == "td" else 0, box, style, depth + 1)

    def read_element(
        self, node: LexborNode, tag: str, column: int, box: Box, style: _Style, depth: int
    ) -> None:
        attributes = node.attributes
        get = attributes.get
        kind = read_class(f"{get('class') or ''} #{get('id') or ''} {get('itemprop') or ''}")
        if (kind.unsung or "sponsored" in (get("rel") or "")) and len(node.text().strip()) < LONGEST_ADVERT:
            if tag not in _INLINE:
                self.end_line(box)
            return
        css = (get("style") or "").replace(" ", "")
        hidden = "display:none" in css or "hidden" in attributes
        if tag == "pre" or "white-space:pre" in css:
            style = _Style(style.link, style.bold, style.italic, pre=True)
        if tag == "a":
            # Annotations wrap sung lines in links, which then span lines or lead nowhere.
            href = get("href") or ""
            link = "" if href.startswith(("#", "javascript")) or _spans_lines(node) else href
            style = _Style(link, style.bold, style.italic, style.pre)
        if tag not in _INLINE or (kind.hint == "lyrics" and len(node.css("br")) > 7):
            self.end_line(box)
            inner = Box(
                tag,
                box,
                box.depth + 1,
                hash((box.shape, tag, kind.stem, column)),
                hidden=hidden or box.hidden,
            )
            inner.titled = "title" in kind.stem.lower()
            if kind.hint:
                inner.hint, inner.reach = kind.hint, HINT_REACH
            elif box.reach:
                inner.hint, inner.reach = box.hint, box.reach - 1
            self.read(node, inner, style, depth)
            self.gap |= not self.parts and (tag == "hr" or (tag == "p" and not node.text().strip()))
            self.end_line(inner)
        elif not (
            hidden or kind.hint == "translation" or (tag == "sup" and node.text().strip("[] ").isdigit())
        ):
            self.read_inline(node, tag, kind.line or "display:block" in css, box, style, depth)

    def read_inline(
        self, node: LexborNode, tag: str, own_line: bool, box: Box, style: _Style, depth: int
    ) -> None:
        if tag in ("b", "strong"):
            style = _Style(style.link, True, style.italic, style.pre)
        elif tag in ("i", "em"):
            style = _Style(style.link, style.bold, True, style.pre)
        if own_line:
            self.end_line(box)
        opens_line = not self.parts
        self.read(node, box, style, depth)
        # A bold caption that a style sheet sets on its own line.
        if opens_line and style.bold and self.parts and CHATTER.search(self.parts[0][0].lower()):
            self.end_line(box)

    def add_text(self, text: str, parent: LexborNode, box: Box, style: _Style) -> None:
        if style.pre or ("\n" in text.strip() and _keeps_line_ends(text, parent, box)):
            self.add_preformatted(text, box, style)
        elif self.parts or not text.isspace():
            self.parts.append((text, style))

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
            self.gap = True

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
            self.gap = False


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


def _keeps_line_ends(text: str, parent: LexborNode, box: Box) -> bool:
    """Whether a style sheet, which we cannot see, must be showing this text's line ends."""
    starts = [line[0] for line in map(str.strip, text.splitlines()) if line]
    # Prose that was wrapped in an editor goes on in lower case.
    wrapped = sum(map(str.islower, starts)) > 0.3 * len(starts)
    # Either sign may be missing where the page calls the text lyrics.
    signs = (len(starts) > 2) + (not wrapped) + (box.hint == "lyrics")
    return signs > 1 and not parent.css_first("br")
