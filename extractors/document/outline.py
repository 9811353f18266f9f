"""One pass over the tree, which leaves its blocks of text and the groups that they form."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from extractors.document.tags import (
    BLOCKS,
    BREAK,
    CELLS,
    HIDDEN,
    IMAGE,
    ITEM,
    LINK,
    PREFORMATTED,
    RAISED,
    ROLES,
    ROW,
    SPAN,
    STRESSES,
    TEXT,
    UNREAD,
)
from extractors.document.text import NEW_LINE, one_line
from extractors.document.wholes import WHOLE_DEPTHS, read_menu, read_preformatted

LONGEST_CELL = 400  # Characters. A row with a longer cell lays out a page, and is not one line of data.
LABELLED_PARTS = 4  # Inline elements describe a short block (a date, a byline), but not a paragraph.
LINK_PARTS = 100  # Of a link that are measured. Bounds the work on links within links.
LONGEST_LABEL = 600  # Characters. Bounds the work on endless wrappers.
LONGEST_CLASSES = 80  # Characters. What follows is mostly styling.
UNDISPLAYED = re.compile(r"display: ?none")
CURRENCIES = frozenset("$€£¥₹")
SUPERSCRIPTS = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
COUNTS = ("linked", "stressed", "parts", "images", "descendants")


class Outline:
    """Nodes in parallel lists: blocks of text, and groups of two or more nodes, each after all that it holds.

    An element around a single node only adds its role and label to that node, so wrappers add no depth.
    """

    def __init__(self, tree: LexborHTMLParser) -> None:
        self.texts: list[str] = []  # Empty for a group.
        self.labels: list[str] = []  # Tag names, classes and ids.
        self.roles: list[int] = []
        self.counts: list[int] = []  # For each node in turn, its `COUNTS`.
        self.parents: list[int] = []  # The root is its own parent.
        self._orphans: list[int] = []
        self._parts: list[str] = []
        self._label = ""
        self._linked = self._stressed = self._images = 0
        self._filled_cells: set[int] = set()
        if tree.body:
            self._walk(tree.body)

    def _walk(self, node: LexborNode) -> None:  # noqa: C901 - calls would double the cost of this loop
        parts, orphans = self._parts, self._orphans
        entered: list[tuple[LexborNode, int, int, int]] = []
        following: LexborNode | None = None
        while True:
            tag = node.tag_id
            if tag == TEXT:
                if parts or not node.is_empty_text_node:
                    parts.append(node.text_content or "")
            elif tag not in UNREAD:
                if parts and tag in BLOCKS:
                    self._end_block()
                if (child := node.first_child) is None:
                    if tag == IMAGE:
                        self._images += 1
                    elif tag == BREAK and parts:
                        self._break_line()
                elif len(entered) > WHOLE_DEPTHS.get(tag, -1) or not self._read_whole(node, tag):
                    entered.append((node, tag, len(orphans), len(parts)))
                    node = child
                    continue
            while entered and (following := node.next) is None:
                node, tag, siblings, held = entered.pop()
                if parts:
                    if tag in BLOCKS or len(orphans) > siblings:
                        self._end_block()
                    elif len(parts) > held:
                        self._leave_inline(node, tag, held)
                if len(orphans) > siblings:
                    self._leave_container(node, tag, siblings)
            if not entered or following is None:
                return
            node = following

    def _add(self, text: str, label: str, counts: tuple[int, ...]) -> None:
        index = len(self.texts)
        self.texts.append(text)
        self.labels.append(label)
        self.roles.append(0)
        self.counts += counts
        self.parents.append(index)
        self._orphans.append(index)

    def _end_block(self) -> None:
        text = "".join(self._parts)
        if NEW_LINE in text:
            text = "\n".join(filter(None, map(one_line, text.split(NEW_LINE))))
        else:
            text = one_line(text)
        if text:
            self._add(text, self._label, (self._linked, self._stressed, len(self._parts), self._images, 0))
            self._images = 0
        self._parts.clear()
        self._label = ""
        self._linked = self._stressed = 0

    def _break_line(self) -> None:
        if "".join(self._parts[-2:]).rstrip().endswith(NEW_LINE):
            self._end_block()
        else:
            self._parts.append(NEW_LINE)

    def _read_whole(self, node: LexborNode, tag: int) -> bool:
        """Reads an element without a visit to each node inside, if its text is bound to share one fate."""
        if tag in PREFORMATTED:
            text, role = read_preformatted(node), 0
        elif (menu := read_menu(node, tag)) is not None:
            text, role = menu, ITEM
        else:
            return False
        if text:
            self._add(text, "", (len(text) if role else 0, 0, text.count("\n") + 1, 0, 0))
            self.roles[-1] = role
            self._leave_container(node, tag, len(self._orphans) - 1)
        return True

    def _leave_inline(self, node: LexborNode, tag: int, held: int) -> None:
        parts = self._parts
        if tag == LINK:
            self._linked += len("".join(parts[held : held + LINK_PARTS]).strip())
        elif tag in STRESSES:
            self._stressed += len(parts[-1])
            return
        elif tag == RAISED and held and parts[held - 1][-1:].isdigit():
            parts[held:] = [part.translate(SUPERSCRIPTS) for part in parts[held:]]  # 10⁶ is not 106.
        if held < LABELLED_PARTS and len(self._label) < LONGEST_LABEL and (name := node.attrs.get("class")):
            self._label += f" {name[:LONGEST_CLASSES]}"
        # Style sheets set neighbouring links and spans apart, but editors also cut words into spans.
        if parts[-1][-1:].isalnum() and (following := node.next) and following.tag_id in (LINK, SPAN):
            start = _first_character(following)
            if start.isupper() or start.isdigit() or start in CURRENCIES or (tag == LINK and start.isalpha()):
                parts.append(" ")

    def _leave_container(self, node: LexborNode, tag: int, siblings: int) -> None:
        if len(self._orphans) > siblings + 1:
            children = self._orphans[siblings:]
            del self._orphans[siblings:]
            if not (tag == ROW and self._join_cells(node, children)):
                self._group(children)
        if tag in ROLES:
            self.roles[-1] |= ROLES[tag]
        elif tag in CELLS:
            self._filled_cells.add(node.mem_id)
        attributes, label = node.attributes, self.labels[-1]
        if len(label) > LONGEST_LABEL:
            return
        if not attributes:
            self.labels[-1] = f"{label} {node.tag}"
            return
        get = attributes.get
        classes, purpose = get("class") or "", get("role") or get("itemprop") or ""
        self.labels[-1] = f"{label} {node.tag} {classes[:LONGEST_CLASSES]} {get('id') or ''} {purpose}"
        if "hidden" in attributes or ("style" in attributes and UNDISPLAYED.search(get("style") or "")):
            self.roles[-1] |= HIDDEN

    def _group(self, children: list[int]) -> None:
        index, first = len(self.texts), children[0]
        for child in children:
            self.parents[child] = index
        descendants = index - first + self.counts[(first + 1) * len(COUNTS) - 1]
        self._add("", "", (0, 0, 0, 0, descendants))

    def _join_cells(self, row: LexborNode, children: list[int]) -> bool:
        """Makes one block of a row of data, so that it is kept or dropped whole."""
        first, width = children[0], len(COUNTS)
        if len(self.texts) - first != len(children):
            return False
        texts = self.texts[first:]
        if not all(0 < len(text) <= LONGEST_CELL for text in texts):
            return False
        filled = iter(texts)
        cells = [next(filled, "") if cell.mem_id in self._filled_cells else "" for cell in row.iter()]
        counts = tuple(sum(self.counts[first * width + field :: width]) for field in range(width))
        label = self.labels[first]
        del self.texts[first:], self.labels[first:], self.roles[first:], self.parents[first:]
        del self.counts[first * width :]
        self._add(" | ".join([*cells, *filled]).strip(), label, counts)
        return True


def _first_character(node: LexborNode) -> str:
    while child := node.first_child:
        node = child
    return (node.text_content or "")[:1]
