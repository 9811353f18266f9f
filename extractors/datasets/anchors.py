"""The names that a link's text may stand for."""

import re
from itertools import groupby

from extractors.names import name_key

LONGEST_ANCHOR = 200  # Characters. Beyond this a link wraps a teaser, whose names are not its subject.
DECORATION = " \t\n\xa0()[]<>«»‹›“”\"'*•·|→←›!?.:;-–—"
# What people write around a name when they link to its site.
FILLER = (
    r"(?:the |die |le |el )?(?:official|offizielle|officiel|oficial|ufficiale|web ?site|web ?page|home ?page|"
    r"fan ?site|fan ?page|site|sitio|sito|page|online|webseite|blog|biography|profile|"
    r"公式サイト|公式ホームページ|官方网站|官网|официальный|сайт)"
)
BEFORE = re.compile(
    rf"^(?:(?:visit|see|read|more|about|{FILLER}(?: (?:of|for|von|der|de|di))?)[\s:–—-]+)+", re.IGNORECASE
)
AFTER = re.compile(rf"(?:['’]s)?(?:[\s:|(–—-]+{FILLER})+$", re.IGNORECASE)
ENDS_IN_FILLER = re.compile(FILLER, re.IGNORECASE)
CLAUSE = re.compile(r"['’]s\b|[,:;!?|()\"“”]| [-–—] ")
# These join the capitalised words of one name, so "Bank of New York" does not name New York.
PARTICLES = frozenset(
    ["of", "the", "&", "de", "del", "da", "di", "du", "la", "le", "van", "von", "der", "den"]
)


def anchor_keys(text: str) -> frozenset[str]:
    """The whole text, the text without "official site" and the like, and each full name in a phrase."""
    if len(text) > LONGEST_ANCHOR:
        return frozenset()
    bare = text.strip(DECORATION)
    names = {text, bare}
    if " " in bare:
        bare = BEFORE.sub("", bare)
        if ENDS_IN_FILLER.fullmatch(bare.rpartition(" ")[2].lstrip("(")):  # Searching every text is slow.
            bare = AFTER.sub("", bare)
        names.update([bare, *_capitalised_runs(bare)])
    return frozenset(map(name_key, names)) - {""}


def _capitalised_runs(text: str) -> list[str]:
    """Single words are left out: too many of them merely start a sentence."""
    runs = []
    for clause in CLAUSE.split(text):
        for in_name, group in groupby(clause.split(), lambda word: word[0].isupper() or word in PARTICLES):
            words = list(group) if in_name else []
            while words and words[-1] in PARTICLES:
                words.pop()
            while len(words) > 1:
                if words[0] == "the" or words[0] not in PARTICLES:
                    runs.append(" ".join(words))
                if words.pop(0) not in PARTICLES:
                    break
    return runs
