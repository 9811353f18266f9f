"""How much a run of lines looks like a song, rather than like a list, a menu or prose."""

import re
from collections import Counter

from extractors.lyrics.lines import Line
from extractors.lyrics.roles import Role, role
from extractors.lyrics.vocabulary import CHATTER

FEWEST_LINES = 4
MOST_LINES = 1500  # More is a book or a log, not a song.
ENOUGH = 6.0  # The weight of the least convincing verse: about six plain lines.
SHORTEST_MEAN_LINE = 3.5  # Words. Lists of titles stay below it, and most songs are at twice that.

_HINT_WEIGHT = {"lyrics": 2.0, "": 1.0, "other": 0.1, "translation": 1.0, "romanised": 1.0}
_FACTUAL = re.compile(r"\w{2}[.:] \w|\d(?![\d:.]*\])| [-–] ")


def weigh(lines: list[Line]) -> float:
    """About the number of sung lines: more where markup or repetition confirm them, less where in doubt."""
    if not FEWEST_LINES <= len(lines) <= MOST_LINES:
        return 0
    hint = Counter(line.box.hint for line in lines).most_common(1)[0][0]
    boxes = len({line.box for line in lines})
    stanzas = any(line.gap for line in lines[1:]) or 1 < boxes <= len(lines) / 2
    # Lines that link to annotations are sung; other links are not.
    counted = lines if hint == "lyrics" and stanzas else [line for line in lines if not line.link]
    if len(counted) < len(lines) / 3:
        return 0
    roles = [role(line.text) for line in counted]
    sung = [line.text for line, kind in zip(counted, roles, strict=True) if kind is Role.VERSE]
    against = 2 * roles.count(Role.PROSE) + 1.5 * roles.count(Role.ITEM)
    if len(sung) < 2 * ENOUGH:  # A few lines about lyrics are a placeholder.
        against += 2 * sum(bool(CHATTER.search(text.lower())) for text in sung)
    if len(sung) < FEWEST_LINES or against >= len(sung):
        return 0
    distinct = len(set(sung))
    repeats = 2 < distinct < len(sung)
    weight = (min(len(sung), 3 * distinct) - against) * _HINT_WEIGHT[hint]
    weight *= _singability(sung, sum((repeats, stanzas or Role.LABEL in roles, hint == "lyrics")))
    if boxes > 0.6 * len(lines) and hint != "lyrics":
        # Menus, tables and feature lists also have one element a line, but no blank lines between groups.
        grouped = 0 < sum(bool(line.gap) for line in lines[1:]) <= len(lines) / 3
        weight *= 0.75 if repeats or grouped else 0.1 if lines[0].box.tag in ("li", "td", "dd") else 0.4
    return weight * (1.3 if repeats else 1) * (0.5 if lines[0].box.hidden else 1)


def _singability(sung: list[str], confirmations: int) -> float:
    """1 for lines like a song's, and less for facts, sentences and names."""
    count = len(sung)
    factual = sum(bool(_FACTUAL.search(text)) for text in sung) / count
    sentences = sum(len(text) > 70 and text.endswith((".", "。")) for text in sung) / count
    # Rap is full of numbers, and has most of the other signs.
    doubts = [(factual - 0.15) * (2 if confirmations < 2 else 1), 3 * sentences]
    if confirmations < 2:
        doubts.append(2 * (sum(map(_is_name, sung)) / count - 0.4))
        spaced = sum(" " in text and text.upper() != text.lower() for text in sung) > count / 2
        doubts.append(
            0.7 * (spaced and sum(text.count(" ") + 1 for text in sung) < SHORTEST_MEAN_LINE * count)
        )
    return max(0, 1 - sum(max(0, doubt) for doubt in doubts))


def _is_name(text: str) -> bool:
    """Titles and menu entries are short, or give every longer word a capital."""
    words = text.split()
    if text.upper() == text.lower():
        return len(text) < 5
    if len(words) < 3 or text.isupper():
        return len(words) < 3
    capitals = [word[0].isupper() for word in words[1:] if len(word) > 3]
    return len(words) < 7 and bool(capitals) and all(capitals)
