"""Aligns copies of a text word by word, and takes the majority in each column."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct
from rapidfuzz.distance import Levenshtein

from extractors.lyrics.tokens import Token, read_tokens, uncensors

PASSAGE = 3  # Words. A copy that lacks so many in a row has skipped a line rather than disputed a word.
SKIPPED_WEIGHT = 0.4  # Of such a copy's vote: lines are left out far more often than they are invented.
TRUNCATED = 0.25  # Share of the text. A copy that lacks as much at its end has no say there.


class Reading(Struct, frozen=True):
    """What some versions have in place of a word."""

    text: str  # Empty if they leave it out.
    versions: list[int]


class Word(Struct, frozen=True, omit_defaults=True):
    """A word of the consensus. `before + text`, word after word, is the whole text."""

    text: str
    before: str
    support: float  # Share of the voting versions that have it.
    alternatives: list[Reading] = []


class _Row(Struct):
    """One copy, laid against the reference."""

    cells: list[Token | None]
    against: list[float]  # The weight of its vote against each word that it lacks.
    extra: dict[int, list[Token]]  # What it has before a column, and the reference lacks.


def vote(texts: Mapping[int, str]) -> list[Word]:
    """The consensus of versions, which are keyed by the numbers that alternatives cite."""
    copies = [read_tokens(text) for text in texts.values()]
    frequency = Counter(token.key for copy in copies for token in copy)
    reference = [token.key for token in max(copies, key=len)]
    # The longest copy has gaps and slips of its own, so it is mended before the vote that counts.
    for _ in range(2):
        reference = _mended(reference, [_align(copy, reference) for copy in copies], frequency)
    rows = [_align(copy, reference) for copy in copies]
    words: list[Word] = []
    previous = None
    for column, cells in enumerate(zip(*(row.cells for row in rows), strict=True)):
        if winner := _winner(cells, [row.against[column] for row in rows], frequency):
            against = [row.against[column] for row in rows]
            words.append(_word(winner, cells, previous, dict(zip(texts, against, strict=True))))
            previous = cells
    return words


def _align(copy: list[Token], reference: list[str]) -> _Row:
    row = _Row([], [], {})
    keys = [token.key for token in copy]
    for kind, start, end, first, last in Levenshtein.opcodes(reference, keys):
        size = end - start
        if kind == "insert":
            row.extra[start] = copy[first:last]
        elif kind == "delete":
            row.cells += [None] * size
            row.against += [SKIPPED_WEIGHT if size >= PASSAGE else 1] * size
        else:
            row.cells += copy[first:last]
            row.against += [0] * size
    # Alignment may scatter a preview's last words over later choruses, so its end is found first.
    cut = len(copy) + len(copy) // 10
    if len(reference) - cut > TRUNCATED * len(reference) and _is_opening(keys, reference[:cut], reference):
        row = _align(copy, reference[:cut])
        while row.cells and row.cells[-1] is None:
            del row.cells[-1], row.against[-1]
        missing = len(reference) - len(row.cells)
        row.cells += [None] * missing
        row.against += [0] * missing
    return row


def _is_opening(keys: list[str], opening: list[str], reference: list[str]) -> bool:
    def slips(part: list[str]) -> int:
        return Levenshtein.distance(keys, part) - (len(part) - len(keys))

    return slips(opening) <= slips(reference) + len(keys) / 10


def _mended(reference: list[str], rows: list[_Row], frequency: Counter[str]) -> list[str]:
    extras = defaultdict(list)
    for row in rows:
        for column, tokens in row.extra.items():
            extras[column].append([token.key for token in tokens])
    mended = []
    for column, cells in enumerate([*zip(*(row.cells for row in rows), strict=True), ()]):
        offers = extras.get(column, [])
        passages = [offer for offer in offers if len(offer) >= PASSAGE]
        if len(passages) > len(rows) / 10:
            mended += sorted(passages, key=len)[len(passages) // 2]
        elif len(offers) > max(1, len(rows) / 4):
            mended += Counter(map(tuple, offers)).most_common(1)[0][0]
        if cells and (winner := _winner(cells, [row.against[column] for row in rows], frequency)):
            mended.append(winner)
    return mended


def _winner(cells: Sequence[Token | None], against: list[float], frequency: Counter[str]) -> str | None:
    keys = [cell.key for cell in cells if cell]
    if not keys or len(keys) < sum(against) or (len(keys) == 1 and len(against) - against.count(0) > 1):
        return None
    if keys.count(keys[0]) == len(keys):
        return keys[0]
    counts = Counter(keys)
    # In a tie, a slip is the spelling that occurs nowhere else.
    return max(
        counts,
        key=lambda key: (
            sum(counts[other] for other in counts if _backs(other, key)),
            "*" not in key,
            frequency[key],
        ),
    )


def _backs(key: str, winner: str) -> bool:
    return key == winner or ("*" in key and uncensors(winner, key))


def _word(
    winner: str,
    cells: Sequence[Token | None],
    previous: Sequence[Token | None] | None,
    against: dict[int, float],
) -> Word:
    # Only a copy that also has the word before this one knows what stands between them.
    following = [cell.before for cell, last in zip(cells, previous or cells, strict=True) if cell and last]
    spaces = following or [cell.before for cell in cells if cell]
    breaks = [space for space in spaces if "\n" in space]
    if 2 * len(breaks) >= len(spaces):
        # Some sites drop every blank line, and none invents them.
        before = "\n\n" if 3 * breaks.count("\n\n") > len(breaks) else "\n"
    else:
        before = max((" ", ""), key=spaces.count)
    spellings = [cell for cell in cells if cell and cell.key == winner]
    alike = [cell.text for cell in spellings if ("\n" in cell.before) == ("\n" in before)]
    text = Counter(alike or [cell.text for cell in spellings]).most_common(1)[0][0]
    others = defaultdict(list)
    backers = 0
    for (version, weight), cell in zip(against.items(), cells, strict=True):
        if cell and _backs(cell.key, winner):
            backers += 1
        elif cell or weight:
            others[cell.text if cell else ""].append(version)
    alternatives = [Reading(other, versions) for other, versions in others.items()]
    return Word(text, before if previous else "", round(backers / len(cells), 2), alternatives)
