"""The walks of life that words belong to. A page on a footballer says "striker" more than "footballer"."""

import tomllib
from functools import cache
from importlib.resources import files

from ahocorasick_rs import AhoCorasick

from extractors.words import fold_each

WORKS = frozenset({"music", "screen", "books", "art", "computing"})
SPORTS = frozenset(
    {"football", "baseball", "basketball", "hockey", "tennis", "cricket", "swimming", "cycling"}
)


def topic_words(folded: str) -> set[tuple[str, str]]:
    """Each topic with each of its words, in a text as `fold_words` gives it."""
    automaton, entries = _lexicon()
    return {entries[at] for at, _, _ in automaton.find_matches_as_indexes(folded, overlapping=True)}


def topics_of(description: str) -> set[str]:
    topics = {topic for topic, _ in topic_words(description)}
    return topics | {"sport"} if topics & SPORTS else topics


@cache
def _lexicon() -> tuple[AhoCorasick, list[tuple[str, str]]]:
    listed = tomllib.loads(files(__package__).joinpath("topics.toml").read_text("utf-8"))
    entries = [(topic, word) for topic, text in listed.items() for word in text.split()]
    keys = fold_each([word for _, word in entries])
    patterns = [
        f" {key}" + " " * (not word.endswith("*")) for key, (_, word) in zip(keys, entries, strict=True)
    ]
    return AhoCorasick(patterns), entries
