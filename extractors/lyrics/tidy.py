"""Turns a block into a text: without credits, adverts and translations, and with its stanzas."""

import re
import unicodedata
from collections import Counter
from itertools import groupby, pairwise

from extractors.lyrics.lines import Box, Line, distance
from extractors.lyrics.roles import Role, role
from extractors.lyrics.titles import Names, read_heading
from extractors.lyrics.vocabulary import CHATTER, PREVIEW
from extractors.lyrics.words import words

# What a line adds to the claim that the text goes on through it.
_WORTH = {Role.VERSE: 1, Role.CREDIT: -2.5, Role.PROSE: -1.5, Role.ITEM: -0.1, Role.SYMBOLS: -0.1}
_RULE = re.compile(r"[-=_*~—]{3,}")
_FIELD = re.compile(r"[^:：]{2,25}[:：] ?\S")

Stanza = list[Line]


def tidy(lines: list[Line], names: Names) -> str:
    lines = _best_run(_without_translation(lines))
    stanzas = [kept for stanza in _stanzas(lines) if (kept := _sung(stanza, names))]
    while stanzas and _trim(stanzas[0], 0, names):
        stanzas = [stanza for stanza in stanzas if stanza]
    while stanzas and _trim(stanzas[-1], -1, names):
        stanzas = [stanza for stanza in stanzas if stanza]
    double_spaced = len(stanzas) > 5 and sum(map(len, stanzas)) < 1.15 * len(stanzas)
    return ("\n" if double_spaced else "\n\n").join("\n".join(line.text for line in stanza) for stanza in stanzas)


def _best_run(lines: list[Line]) -> list[Line]:
    """The stretch in which sung lines most outweigh credits and prose."""
    best, best_total = (0, 0), 0.0
    start, total = 0, 0.0
    for position, line in enumerate(lines):
        total += -1.5 if _RULE.fullmatch(line.text) else _WORTH.get(role(line.text), 0)
        if total < 0:
            start, total = position + 1, 0.0
        elif total >= best_total:
            best, best_total = (start, position + 1), total
    return lines[slice(*best)]


def _stanzas(lines: list[Line]) -> list[Stanza]:
    """A stanza ends at a blank line, or where the markup parts two lines more than it usually does."""
    steps = [distance(one.box, other.box) for one, other in pairwise(lines)]
    usual = min(steps, default=0) if steps.count(0) > len(steps) / 4 else Counter(steps or [0]).most_common(1)[0][0]
    stanzas = [lines[:1]]
    for line, step in zip(lines[1:], steps, strict=True):
        if line.gap or step > usual:
            stanzas.append([])
        stanzas[-1].append(line)
    return stanzas


def _sung(stanza: Stanza, names: Names) -> Stanza:
    def is_added(line: Line) -> bool:
        lower = line.text.lower()
        if role(line.text) in (Role.ADVERT, Role.CREDIT) or _RULE.fullmatch(lower):
            return True
        if line.link and len(stanza) == 1 and role(line.text) is not Role.LABEL and line.box.hint != "lyrics":
            return True
        return bool(CHATTER.search(lower)) and (line.link or _names_song(line.text, names))

    return [line for line in stanza if not is_added(line)]


def _names_song(text: str, names: Names) -> bool:
    naming = read_heading(text, names)
    return naming.title or naming.artist


def _trim(stanza: Stanza, edge: int, names: Names) -> bool:
    """Removes the first or last line if it is not sung."""
    line = stanza[edge]
    kind, lower = role(line.text), line.text.lower()
    naming = read_heading(line.text, names)
    alone = len(stanza) == 1
    heads = edge == 0 and kind is not Role.LABEL and not naming.rest and (naming.artist or (naming.title and (alone or line.bold)))
    fields = edge == 0 and kind is not Role.LABEL and all(_FIELD.match(other.text) for other in stanza[:8])
    chatter = kind is not Role.LABEL and (CHATTER.search(lower) or (alone and PREVIEW.search(lower)))
    remark = alone and (line.link or kind in (Role.PROSE, Role.ITEM) or (naming.artist and naming.title))
    if heads or (fields and len(stanza) < 6) or chatter or remark or (kind is Role.SYMBOLS and "." not in lower):
        del stanza[edge]
        return True
    return False


def _without_translation(lines: list[Line]) -> list[Line]:
    """Drops an unlabelled translation that alternates with the lines, or repeats their layout beside them."""
    for trait in (_script, lambda line: line.italic):
        traits = [trait(line) for line in lines if role(line.text) is Role.VERSE]
        if len(traits) >= 8 and sum(one != other for one, other in pairwise(traits)) > 0.9 * (len(traits) - 1):
            return [line for line in lines if trait(line) == traits[0] or role(line.text) is not Role.VERSE]
    climb = distance(lines[0].box, lines[-1].box)
    depth = max(lines[0].box.depth, lines[-1].box.depth) - climb + 1
    columns = [list(run) for _, run in groupby(lines, lambda line: _ancestor(line.box, depth))]
    if len(columns) in (2, 3) and all(_is_parallel(columns[0], other) for other in columns[1:]):
        return columns[0]
    return lines


def _script(line: Line) -> str:
    name = unicodedata.name(next(filter(str.isalpha, line.text), "a"), "").partition(" ")[0]
    return "CJK" if name in ("HIRAGANA", "KATAKANA") else name


def _ancestor(box: Box, depth: int) -> Box:
    while box.depth > depth and box.parent:
        box = box.parent
    return box


def _is_parallel(one: list[Line], other: list[Line]) -> bool:
    if abs(len(one) - len(other)) > len(one) / 10 or (len(one) < 10 and len(_stanzas(one)) < 2):
        return False
    first, second = ({*words(" ".join(line.text for line in lines))} for lines in (one, other))
    shared = len(first & second) / (min(len(first), len(second)) or 1)
    # Next to no words in common is another language; nearly all is a second copy, for printing or phones.
    return shared < 0.08 or (shared > 0.98 and len(one) > 12)
