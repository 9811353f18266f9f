"""The words around a name that tell whose it is.

Words are compared by their first letters, which carries over endings and often over languages.
"""

import re
from collections import Counter
from itertools import pairwise

from msgspec import Struct

from extractors.nationalities import CALLINGS, NATIONALITIES
from extractors.topics import topic_words, topics_of
from extractors.words import words

STEM = 5  # Letters: "chemist" meets "chemistry" and "Chemiker", but "composer" does not meet "computer".
SHORTEST_WORD = 4  # Letters. Shorter words are mostly articles and prepositions, in any language.
REACH = 300  # Characters on each side of a mention in which words count.
HEADED_REACH = 1500
WEAK = 0.5  # The weight of a nationality, which millions share.
TOPICAL = 0.5  # The weight of a word of the entity's topic, such as "striker" for a footballer.
TOPIC = "#"  # Opens a sign that is a topic, not a stem.

_KANA = re.compile("[\u3040-\u30ff]")
_KATAKANA = re.compile("[\u30a0-\u30ff]{4}")
_FILLERS = """
    from with that this which based known born also other their about former between during into name person
    human nach eine einer eines oder sowie uber dans pour avec entre para como sobre desde della delle degli
    nella voor door oraz fran
"""


def stems(tokens: list[str]) -> set[str]:
    """Where a script has no spaces, each character is a token and each pair of them a stem."""
    pairs = {a + b for a, b in pairwise(tokens) if len(a) == len(b) == 1 and min(a, b) >= "\u0e00"}
    # Kana are syllables, so it takes a whole word of them to mean something.
    pairs = {pair for pair in pairs if not _KANA.search(pair)}.union(_KATAKANA.findall("".join(tokens)))
    return pairs | {token[:STEM] for token in tokens if len(token) >= SHORTEST_WORD}


_FILLER_STEMS = stems(_FILLERS.split())
WEAK_STEMS = stems(words(f"{NATIONALITIES} {CALLINGS}"))


class Clues(Struct):
    stems: set[str]
    topics: Counter[str]  # The number of words of each.

    def weight(self, signs: set[str]) -> float:
        shown = self.stems & signs
        weak = WEAK if shown & WEAK_STEMS else 0
        return len(shown - WEAK_STEMS) + weak + TOPICAL * sum(self.topics[sign] for sign in signs)


def signs_of(description: str) -> set[str]:
    """The stems and topics of a folded description."""
    return stems(description.split()) - _FILLER_STEMS | {TOPIC + topic for topic in topics_of(description)}


def clues_around(heading: str, folded: str, places: list[tuple[int, int]], names: str) -> Clues:
    """`names` are the entity's own, whose words are no clues."""
    nearby = [heading, *(folded[max(0, start - REACH) : end + REACH] for start, end in places)]
    roles = (" ".join(folded[max(0, start - REACH) : start].split()[-1:]) for start, _ in places)
    is_headed = places[0][0] < len(heading)  # Then all of its opening is on the bearer.
    topics: Counter[str] = Counter()
    for text in (
        "".join(nearby) + folded[: HEADED_REACH * is_headed],
        f" {' '.join(roles)} ",
    ):  # "Singer Ada Lark" counts twice.
        topics.update(TOPIC + topic for topic, _ in topic_words(text) - topic_words(names))
    return Clues(set().union(*(stems(text.split()) for text in nearby)), topics)
