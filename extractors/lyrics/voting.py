"""Takes the majority in each column of aligned copies."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from extractors.lyrics.alignment import PASSAGE, SKIPPED_WEIGHT, Row, Text, align
from extractors.lyrics.tokens import Token, join_tokens, read_tokens, uncensors
from extractors.lyrics.values import Reading, Word

MENDINGS = 2  # Rounds. The second finds little, and a third nothing.
DONORS = 12  # Copies that may add lines. A line that all of them lack would lose the vote.

Cells = Sequence[Token | None]


def vote(texts: Mapping[int, str]) -> list[Word]:
    """The consensus of versions, which are keyed by the numbers that alternatives cite."""
    copies = [Text(read_tokens(text)) for text in texts.values()]
    frequency = Counter(key for copy in copies for key in copy.keys)
    reference = max(copies, key=lambda copy: len(copy.keys))
    # The longest copy has gaps and slips of its own, so it is mended before the vote that counts.
    for _ in range(MENDINGS):
        for copy in copies[:DONORS]:
            reference = _filled(reference, align(copy, reference))
        reference = Text(_mended([align(copy, reference) for copy in copies], frequency))
    return _words(dict(zip(texts, (align(copy, reference) for copy in copies), strict=True)), frequency)


def _words(rows: dict[int, Row], frequency: Counter[str]) -> list[Word]:
    words: list[Word] = []
    previous = None
    # Words that the consensus lacks are shown with the next word that it has.
    spare: defaultdict[int, list[Token]] = defaultdict(list)
    for column, (cells, against) in enumerate(_columns(list(rows.values()))):
        winner = _winner(cells, against, frequency)
        others = defaultdict(list)
        for (version, row), cell in zip(rows.items(), cells, strict=True):
            spare[version] += row.extra.get(column, [])
            if not winner:
                spare[version] += [cell] if cell else []
            elif spare[version] or (not _backs(cell.key, winner.key) if cell else row.against[column]):
                others[join_tokens([*spare.pop(version), *([cell] if cell else [])])].append(version)
        if winner:
            words.append(_word(winner.key, cells, previous, [Reading(*other) for other in others.items()]))
            previous = cells
    return words


def _columns(rows: list[Row]) -> Iterator[tuple[Cells, Sequence[float]]]:
    cells = zip(*(row.cells for row in rows), strict=True)
    return zip(cells, zip(*(row.against for row in rows), strict=True), strict=True)


def _filled(reference: Text, row: Row) -> Text:
    """The reference with the passages of one copy. Adding several at once would add some twice."""
    tokens = list(reference.tokens)
    for column, extra in reversed(row.extra.items()):
        if len(extra) >= PASSAGE:
            tokens[column:column] = extra
    return Text(tokens) if len(tokens) > len(reference.tokens) else reference


def _mended(rows: list[Row], frequency: Counter[str]) -> list[Token]:
    extras = defaultdict(list)
    for row in rows:
        for column, tokens in row.extra.items():
            if len(tokens) < PASSAGE:
                extras[column].append(tokens)
    mended: list[Token] = []
    for column, (cells, against) in enumerate([*_columns(rows), ((), ())]):
        offers = extras.get(column, [])
        if len(offers) > max(1, len(rows) / 4):
            mended += Counter(map(tuple, offers)).most_common(1)[0][0]
        if winner := _winner(cells, against, frequency):
            mended.append(winner)
    return mended


def _winner(cells: Cells, against: Sequence[float], frequency: Counter[str]) -> Token | None:
    tokens = [cell for cell in cells if cell]
    # Copies that skip the whole line vote on the line; those that have it vote on its words.
    skipping, omitting = against.count(SKIPPED_WEIGHT), against.count(1)
    if not tokens or len(tokens) + omitting < SKIPPED_WEIGHT * skipping or len(tokens) == 1 < skipping:
        return None
    # Two copies that differ on a word keep it. Among more, an even split is a slip of the alignment.
    if len(tokens) < omitting or (len(tokens) == omitting and skipping):
        return None
    keys = [token.key for token in tokens]
    if 2 * keys.count(keys[0]) > len(keys) and "*" not in keys[0]:
        return tokens[0]

    def standing(key: str) -> tuple[int, bool, int]:
        # In a tie, a slip is the spelling that occurs nowhere else.
        return sum(_backs(other, key) for other in keys), "*" not in key, frequency[key]

    return tokens[keys.index(max(dict.fromkeys(keys), key=standing))]


def _backs(key: str, winner: str) -> bool:
    return key == winner or ("*" in key and uncensors(winner, key))


def _word(winner: str, cells: Cells, previous: Cells | None, alternatives: list[Reading]) -> Word:
    before = _space_before(cells, previous or cells)
    spellings = [cell for cell in cells if cell and cell.key == winner]
    # Where a line starts decides a word's capital.
    alike = [cell.text for cell in spellings if ("\n" in cell.before) == ("\n" in before)]
    text = Counter(alike or [cell.text for cell in spellings]).most_common(1)[0][0]
    backers = sum(_backs(cell.key, winner) for cell in cells if cell)
    return Word(text, before if previous else "", round(backers / len(cells), 2), alternatives)


def _space_before(cells: Cells, previous: Cells) -> str:
    # Only a copy that also has the word before this one knows what stands between them.
    following = [cell.before for cell, last in zip(cells, previous, strict=True) if cell and last]
    spaces = following or [cell.before for cell in cells if cell]
    breaks = [space for space in spaces if "\n" in space]
    if 2 * len(breaks) < len(spaces):
        return max((" ", ""), key=spaces.count)
    # Some sites drop every blank line, and none invents them.
    return "\n\n" if 3 * breaks.count("\n\n") > len(breaks) else "\n"
