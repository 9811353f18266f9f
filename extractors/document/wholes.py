"""Elements whose text shares one fate, so that they need no visit to each node inside."""

import sys

from selectolax.lexbor import LexborNode

from extractors.document.tags import BLOCKS, BREAK, PREFORMATTED, UNREAD, tag_ids
from extractors.document.text import NEW_LINE, one_line, printable

FOOTER, LIST, NAV = tag_ids("footer ul nav")
# How deep in the page each tag is tried. A deep <footer> belongs to a post or a quotation, and trying the
# others at any depth would take quadratic time.
WHOLE_DEPTHS = {FOOTER: 4, LIST: 100, NAV: 100} | dict.fromkeys(PREFORMATTED, sys.maxsize)
# Left unclosed, either one holds the rest of the page.
SIGNS_OF_TEXT = {FOOTER: "h1, main, article", NAV: "h1, main, article, p + p"}
LONGEST_LINK = 40  # Characters, on average, in a menu.
LINES_PER_LINK = 1.25  # A few entries of a menu are no links.


def read_menu(node: LexborNode, tag: int) -> str | None:
    """The entries of a list of links, nothing for the site's frame, or None if the element is neither."""
    if tag != LIST:
        return None if node.css_first(SIGNS_OF_TEXT[tag]) else ""
    links = len(node.css("a"))
    if links < 2:
        return None
    lines = list(filter(None, node.text(separator=NEW_LINE, strip=True).split(NEW_LINE)))
    if len(lines) > links * LINES_PER_LINK or sum(map(len, lines)) > LONGEST_LINK * len(lines):
        return None
    if node.css_first("p, script, style, title"):
        return None
    return "\n- ".join(filter(None, map(one_line, lines)))


def read_preformatted(node: LexborNode) -> str:
    parts = [""]
    for inner in node.traverse(include_text=True):
        if (text := inner.text_content) is not None:
            if (parent := inner.parent) and parent.tag_id not in UNREAD:
                parts.append(text)
        elif inner.tag_id == BREAK or (inner.tag_id in BLOCKS and not parts[-1].endswith("\n")):
            parts.append("\n")
    return printable("".join(parts)).rstrip().lstrip("\n")
