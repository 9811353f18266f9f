"""The names of one run, numbered as terms: instances first, then categories, then tags."""

import re
from collections.abc import Iterator

from msgspec import Struct

from extractors.names import fold, split_title

COUNTABLE = re.compile(r"[a-z]{2}[a-rt-z]$")


class Spelling(Struct, frozen=True):
    term: int
    text: str
    qualifier: str = ""  # The "band" of "Air (band)": searched for, but no part of a mention.


class Vocabulary(Struct, frozen=True):
    instances: list[str]
    categories: list[str] = []
    tags: list[str] = []
    synonyms: dict[str, list[str]] = {}  # Searched for, and recognised in pages.
    aliases: dict[str, list[str]] = {}  # Only recognised: an entity may have hundreds.
    common_nouns: bool = False  # The instances are words such as "Lion", whose capital means nothing.

    @property
    def terms(self) -> list[str]:
        return [*self.instances, *self.categories, *self.tags]

    @property
    def first_tag(self) -> int:
        return len(self.instances) + len(self.categories)

    def spellings(self, aliases: bool = False) -> Iterator[Spelling]:
        for term, name in enumerate(self.terms):
            yield from self.spellings_of(term, name, aliases)

    def spellings_of(self, term: int, name: str, aliases: bool) -> Iterator[Spelling]:
        others = [] if term >= self.first_tag and name in self.categories else self.synonyms.get(name, [])
        if aliases:
            others = [*others, *self.aliases.get(name, [])]
        distinct: dict[str, str] = {}
        for text in (name, *others):
            distinct.setdefault(fold(text).replace("-", " "), text)
        return (Spelling(term, *split_title(text)) for text in distinct.values())

    def plurals(self) -> dict[str, list[str]]:
        """The categories and tags with an s: a page on otters may only say that they are "mammals"."""
        instances = set(self.instances)
        words = {
            name: split_title(name)[0] for name in (*self.categories, *self.tags) if name not in instances
        }
        return {name: [f"{word}s"] for name, word in words.items() if COUNTABLE.search(word)}

    def pattern(self, spelling: Spelling) -> str:
        """The spelling as a matcher takes it: in lower case where case does not matter."""
        text = spelling.text
        is_name = spelling.term < len(self.instances) and not self.common_nouns
        return text if is_name or (text.isalpha() and text.isupper() and len(text) <= 2) else text.lower()
