"""Whether a page names a song exactly, or only nearly: with a subtitle or a partner more or less."""

from extractors.lyrics.headings import is_subtitle, spans
from extractors.lyrics.titles import BREAK, Names, key, name_tokens, without_article

_PARTNERS = frozenset({",", "and", "x", "y", "e", "et", "und", "и"})


def is_exact(headings: list[str], names: Names) -> bool:
    tokens = [BREAK, *name_tokens(f" {BREAK} ".join(headings)), BREAK]
    titles = list(spans(tokens, frozenset({key(names.title)})))
    if not titles or any(is_subtitle(tokens, end) for _, end in titles):
        return False
    for start, end in titles:
        tokens[start:end] = [BREAK] * (end - start)
    artists = list(spans(tokens, frozenset({key(without_article(names.artist))} - {""})))
    if not artists:  # A byline names it then.
        return not any(spans(tokens, names.artists))
    return not any(_has_partner(tokens, start, end) for start, end in artists)


def _has_partner(tokens: list[str], start: int, end: int) -> bool:
    return (tokens[start - 1] in _PARTNERS and tokens[start - 2] != BREAK) or (
        tokens[end] in _PARTNERS and tokens[end + 1] != BREAK
    )
