"""Chosen blocks as plain text."""

from extractors.document.outline import Outline
from extractors.document.tags import Role

REPEATED = 60  # Characters from which a block that recurs is a quotation, or a copy for another screen.
SNIPPET = 300  # Characters.
PROSE = 80  # Characters from which a block makes a better opening than a heading or a byline.
ITEM, CODE, LINES = Role.ITEM.value, Role.CODE.value, (Role.ITEM | Role.ROW).value


def render(outline: Outline, chosen: list[int]) -> str:
    """A blank line parts paragraphs, and a line break the items of a list and the rows of a table."""
    pieces = []
    homes: dict[str, int] = {}
    previous = 0
    for node in chosen:
        text, role, parent = outline.texts[node], outline.roles[node], outline.parents[node]
        # A refrain recurs among its own siblings, and stays.
        if len(text) >= REPEATED and homes.setdefault(text, parent) != parent and not role & (CODE | LINES):
            continue
        pieces.append("\n" if role & previous & LINES else "\n\n")
        pieces.append(f"- {text}" if role & ITEM and not role & CODE else text)
        previous = role
    return "".join(pieces[1:])


def opening(text: str) -> str:
    """The start of the running text on one line, cut between words."""
    paragraphs = text[: 10 * SNIPPET].split("\n\n")
    start = next((index for index, paragraph in enumerate(paragraphs) if len(paragraph) >= PROSE), 0)
    line = " ".join(" ".join(paragraphs[start:])[: 2 * SNIPPET].split())
    if len(line) <= SNIPPET:
        return line
    space = line.rfind(" ", SNIPPET - 30, SNIPPET)
    return f"{line[: space if space > 0 else SNIPPET - 1]}…"
