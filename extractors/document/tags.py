"""What each HTML tag means to a reader of text."""

from enum import IntFlag, auto

from selectolax.lexbor import LexborHTMLParser


class Role(IntFlag):
    """What the tags around a block say about it."""

    TITLE = auto()
    HEADING = auto()
    PARAGRAPH = auto()
    ITEM = auto()
    ROW = auto()
    CODE = auto()
    QUOTE = auto()
    FIGURE = auto()
    LINK = auto()
    CONTROL = auto()
    FORM = auto()
    ARTICLE = auto()
    MAIN = auto()
    HEADER = auto()
    FOOTER = auto()
    ASIDE = auto()
    NOSCRIPT = auto()
    HIDDEN = auto()


def tag_ids(names: str) -> list[int]:
    # The parser compares numbers several times faster than it spells out names.
    parser = LexborHTMLParser("")
    return [parser.create_node(name).tag_id for name in names.split()]


_ROLE_TAGS = {
    Role.TITLE: "h1",
    Role.HEADING: "h2 h3 h4 h5 h6 summary dt",
    Role.PARAGRAPH: "p",
    Role.ITEM: "li dd",
    Role.ROW: "tr",
    Role.CODE: "pre xmp plaintext",
    Role.QUOTE: "blockquote",
    Role.FIGURE: "figure figcaption",
    Role.LINK: "a",
    Role.CONTROL: "button label",
    Role.FORM: "form",
    Role.ARTICLE: "article",
    Role.MAIN: "main",
    Role.HEADER: "header",
    Role.FOOTER: "footer address",
    Role.ASIDE: "aside nav dialog",
    Role.NOSCRIPT: "noscript",
}
ROLES = {tag: role.value for role, names in _ROLE_TAGS.items() for tag in tag_ids(names)}
TEXT = LexborHTMLParser("text").css("body")[0].first_child.tag_id  # type: ignore[union-attr]
LINK, BREAK, IMAGE, ROW, SPAN, RAISED = tag_ids("a br img tr span sup")
CELLS = frozenset(tag_ids("td th"))
PREFORMATTED = frozenset(tag_ids(_ROLE_TAGS[Role.CODE]))
STRESSES = frozenset(tag_ids("b strong i em"))
BLOCKS = frozenset(ROLES.keys() - {LINK}).union(
    CELLS, tag_ids("body caption center details div dl fieldset hgroup hr legend menu ol section table ul")
)
UNREAD = frozenset(
    tag_ids("annotation annotation-xml audio canvas datalist iframe noembed noframes rp rt script select")
    + tag_ids("style svg template textarea title video")
)
HIDDEN, ITEM = Role.HIDDEN.value, Role.ITEM.value
