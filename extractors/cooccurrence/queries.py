"""The queries that each method asks."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from extractors.cooccurrence.results import Method
from extractors.cooccurrence.vocabulary import Spelling, Vocabulary
from extractors.errors import InputError
from extractors.words import words

PATTERNS = (
    "[category] artists such as [instance]",
    "[instance] and other [category] artists",
    "[category] such as [instance]",
    "[instance] and other [category]",
    "[instance] is a [category]",
    "[instance] is an [category]",
    "[instance] and [instance]",
)
SLOT = re.compile(r"[\[{]([^\]}]*)[\]}]")
SLOTS = {"instance": "instance", "artist": "instance", "category": "category", "genre": "category"}


class Question(Struct, frozen=True, gc=False, array_like=True):
    term: int
    phrases: tuple[str, ...]
    words: tuple[str, ...] = ()
    other: int | None = None  # The second term of a page count.


def questions(method: Method, vocabulary: Vocabulary, patterns: Sequence[str]) -> Iterator[Question]:
    spellings = list(vocabulary.spellings())
    instances = len(vocabulary.instances)
    for n, one in enumerate(spellings):
        is_instance = one.term < instances
        if method == "pm":
            # A phrase cannot hold a name such as "!!!": the engine would find the bare pattern.
            filled = _fill(
                patterns if words(one.text) else (), "instance" if is_instance else "category", one.text
            )
            yield from (Question(one.term, phrases, _qualifiers(one)) for phrases in filled)
        elif method == "pcm" and is_instance:
            for other in spellings[n + 1 :]:
                if other.term != one.term:
                    yield Question(one.term, (one.text, other.text), _qualifiers(one, other), other.term)
        elif method == "dm" or is_instance:
            yield Question(one.term, (one.text,), _qualifiers(one))


def count_questions(method: Method, vocabulary: Vocabulary, patterns: Sequence[str]) -> int:
    """Without listing the page counts, which are quadratic."""
    if method != "pcm":
        return sum(1 for _ in questions(method, vocabulary, patterns))
    sizes = [len(list(vocabulary.spellings_of(*term, aliases=False))) for term in enumerate(vocabulary.terms)]
    own = sizes[: len(vocabulary.instances)]
    return sum(own) * (sum(sizes) - sum(own)) + (sum(own) ** 2 - sum(size**2 for size in own)) // 2


def check_pattern(pattern: str) -> None:
    slots = [SLOTS.get(slot.strip().lower()) for slot in SLOT.findall(pattern)]
    if len(slots) != 2 or None in slots or "instance" not in slots:
        raise InputError(
            f"the pattern {pattern!r} needs two slots, [instance] and either [category] or [instance]; "
            f"write it like {PATTERNS[0]!r}"
        )


def _fill(patterns: Sequence[str], kind: str, name: str) -> list[tuple[str, ...]]:
    """The distinct queries with the name in one slot. The open slot cuts a pattern into phrases."""
    filled = []
    for pattern in patterns:
        before, first, between, second, after = SLOT.split(pattern)
        if SLOTS[first.strip().lower()] == kind:
            filled.append((before + name + between, after))
        if SLOTS[second.strip().lower()] == kind:
            filled.append((before, between + name + after))
    return list(dict.fromkeys(tuple(part.strip() for part in parts if part.strip()) for parts in filled))


def _qualifiers(*spellings: Spelling) -> tuple[str, ...]:
    return tuple(spelling.qualifier for spelling in spellings if spelling.qualifier)
