"""Turns a block into a text: without credits, adverts and translations, and with its stanzas."""

import re
from collections import Counter
from itertools import pairwise

from msgspec.structs import replace

from extractors.lyrics.headings import read_heading
from extractors.lyrics.lines import Line, distance
from extractors.lyrics.roles import Role, role, without_chords
from extractors.lyrics.titles import Names
from extractors.lyrics.translations import without_translation
from extractors.lyrics.verse import FEWEST_LINES
from extractors.lyrics.vocabulary import CHATTER, LYRICS, PREVIEW

# What a line adds to the claim that the text goes on through it.
_WORTH = {Role.VERSE: 1, Role.CREDIT: -2.5, Role.PROSE: -1.5, Role.ITEM: -0.1, Role.SYMBOLS: -0.1}
_TIMES = re.compile(r"^(?:\[(?:\d+:[\d.:]+|(?:ti|ar|al|by|offset|length):[^\]]*)\] ?)+")
_RULE = re.compile(r"[-=_*~—]{3,}")
_ORNAMENT = re.compile(r"[\s*~=_\u2190-\u2bff-]+")  # Arrows, boxes, stars and notes.
_VERSE_NUMBER = re.compile(r"(\d{1,2})(?:[.)] ?(?!\d)| (?=[^\Wa-z\d])|$)")
_SENTENCE_END = re.compile(r"[^.][.:]$")
_CAPTION = re.compile(rf"\W*(?:{LYRICS}) ?[:：]")
_FIELD = re.compile(r"[^:：]{2,25}[:：] ?\S")

Stanza = list[Line]


def tidy(lines: list[Line], names: Names) -> str:
    lines = without_translation(_without_times(_after_caption(lines)), names.title)
    lines = _best_run(_without_numbers(lines))
    stanzas = [kept for stanza in _stanzas(lines) if (kept := _sung(stanza, names))]
    stanzas = _without_remarks(stanzas)
    while stanzas and _trim(stanzas[0], 0, names):
        stanzas = [stanza for stanza in stanzas if stanza]
    while stanzas and _trim(stanzas[-1], -1, names):
        stanzas = [stanza for stanza in stanzas if stanza]
    return "\n\n".join("\n".join(without_chords(line.text) for line in stanza) for stanza in stanzas)


def _after_caption(lines: list[Line]) -> list[Line]:
    """A description or a post says "Lyrics:" where its own words end."""
    captions = (
        at for at, line in enumerate(lines[: len(lines) // 2]) if _CAPTION.fullmatch(line.text.lower())
    )
    return lines[next(captions, -1) + 1 :]


def _without_times(lines: list[Line]) -> list[Line]:
    """Timed lines are the text if there is no other, and otherwise a second copy of it."""
    untimed = [line for line in lines if not _TIMES.match(line.text)]
    if len(untimed) > len(lines) / 3:
        return untimed
    return [replace(line, text=text) for line in lines if (text := _TIMES.sub("", line.text))] or lines


def _without_numbers(lines: list[Line]) -> list[Line]:
    """Hymnals and songbooks number their verses, in order."""
    rests: dict[int, str] = {}
    for at, line in enumerate(lines):
        number = _VERSE_NUMBER.match(line.text)
        if number and int(number[1]) == len(rests) + 1 and at - 1 not in rests:
            rests[at] = line.text[number.end() :]
    if len(rests) < 2:
        return lines
    # A number on a line of its own leaves that line blank.
    return [
        replace(line, text=text, gap=line.gap + (rests.get(at - 1) == ""))
        for at, line in enumerate(lines)
        if (text := rests.get(at, line.text))
    ]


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
    """A stanza ends where blank lines or the markup part two lines more than they usually do."""
    steps = [(other.gap, distance(one.box, other.box)) for one, other in pairwise(lines)]
    usual = Counter(steps).most_common(1)[0][0] if len(steps) > 4 else (0, 0)
    if steps.count((0, 0)) > len(steps) / 5:
        usual = (0, 0)
    stanzas = [lines[:1]]
    for line, (gap, climb) in zip(lines[1:], steps, strict=True):
        if gap > usual[0] or climb > usual[1]:
            stanzas.append([])
        stanzas[-1].append(line)
    return stanzas


def _sung(stanza: Stanza, names: Names) -> Stanza:
    def is_added(line: Line) -> bool:
        lower = line.text.lower()
        if (
            role(line.text) in (Role.ADVERT, Role.CREDIT)
            or _RULE.fullmatch(lower)
            or _ORNAMENT.fullmatch(lower)
        ):
            return True
        stray = len(stanza) == 1 and role(line.text) is not Role.LABEL and line.box.hint != "lyrics"
        if line.link and (
            stray or (line.link.startswith("http") and sum(bool(other.link) for other in stanza) == 1)
        ):
            return True
        return bool(CHATTER.search(lower)) and (bool(line.link) or _names_song(line.text, names))

    return [line for line in stanza if not is_added(line)]


def _without_remarks(stanzas: list[Stanza]) -> list[Stanza]:
    """Less a first or last stanza that is unlike the others: links, or one long sentence."""
    inner = [line for stanza in stanzas[1:-1] for line in stanza]
    if len(inner) < FEWEST_LINES:
        return stanzas
    has_links, longest = any(line.link for line in inner), max(len(line.text) for line in inner)

    def is_remark(stanza: Stanza) -> bool:
        first = stanza[0]
        if len(stanza) == 1 and len(first.text) > longest and _SENTENCE_END.search(first.text):
            return role(first.text) is not Role.LABEL
        linked = sum(bool(line.link) for line in stanza) >= len(stanza) / 2
        return linked and not has_links and first.box.hint != "lyrics"

    return stanzas[is_remark(stanzas[0]) : len(stanzas) - is_remark(stanzas[-1])]


def _names_song(text: str, names: Names) -> bool:
    naming = read_heading(text, names)
    return naming.title or naming.artist


def _trim(stanza: Stanza, edge: int, names: Names) -> bool:
    """Removes the first or last line if it is not sung."""
    line = stanza[edge]
    kind, lower = role(line.text), line.text.lower()
    naming = read_heading(line.text, names)
    alone = len(stanza) == 1
    heads = (
        edge == 0
        and kind is not Role.LABEL
        and not naming.rest
        and (naming.artist or (naming.title and (alone or line.bold)))
    )
    fields = (
        (edge == 0 or alone)
        and kind is not Role.LABEL
        and all(_FIELD.match(other.text) for other in stanza[:8])
    )
    chatter = kind is not Role.LABEL and (CHATTER.search(lower) or (alone and PREVIEW.search(lower)))
    remark = alone and (line.link or kind in (Role.PROSE, Role.ITEM) or (naming.artist and naming.title))
    if (
        heads
        or (fields and len(stanza) < 6)
        or chatter
        or remark
        or (kind is Role.SYMBOLS and "." not in lower)
    ):
        del stanza[edge]
        return True
    return False
