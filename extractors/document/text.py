"""Text that is safe to store and print."""

import re

# Controls but tab and line feed, lone surrogates, and the invisible marks that split words for a search.
UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\ud800-\udfff\ufeff\ufffe\uffff]")
NEW_LINE = "\0"  # Marks a line break until white space is collapsed. The parser lets no NUL into the tree.


def printable(text: str) -> str:
    return UNPRINTABLE.sub("", text)


def one_line(text: str) -> str:
    line = text.strip()
    if line.isprintable() and "  " not in line:  # No white space but the space counts as printable.
        return line
    line = " ".join(line.split())
    return line if line.isprintable() else " ".join(printable(line).split())
