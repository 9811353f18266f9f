"""The lines that a reader sees, each with the element that holds it."""

from msgspec import Struct

HINT_REACH = 4  # Elements through which a class name still describes the text below it.

_HEADINGS = frozenset(["h1", "h2", "h3", "h4", "h5", "h6", "dt", "th", "summary", "legend"])


class Box(Struct, eq=False):
    """An element that starts a new line."""

    tag: str = ""
    parent: "Box | None" = None
    depth: int = 0
    shape: int = 0  # Equal for boxes with the same tags and classes all the way up.
    name: str = ""  # Its first class, without numbers.
    hint: str = ""  # What the nearest telling class name says: `lyrics`, `translation` or `other`.
    # A table's header can also call a column `romanised`.
    reach: int = 0
    hidden: bool = False


class Line(Struct, eq=False):
    text: str
    box: Box
    gap: int = 0  # Blank lines before it.
    link: str = ""  # Where the line leads, if most of it is a link.
    bold: bool = False
    italic: bool = False

    @property
    def heading(self) -> bool:
        return self.box.tag in _HEADINGS


def distance(one: Box, other: Box) -> int:
    """The longer of the two climbs to the box that holds both."""
    deepest = max(one.depth, other.depth)
    while one is not other:
        if one.depth < other.depth:
            one, other = other, one
        one = one.parent or other
    return deepest - one.depth
