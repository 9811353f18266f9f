"""Reads the lists that a run takes."""

import re
from collections.abc import Iterable

from extractors.errors import InputError
from extractors.lists import NAME, Column, read_names, read_table
from extractors.names import name_key

LONGEST_NAME = 400  # Characters.

INSTANCE = Column("instance", (NAME.name, *NAME.synonyms))
CATEGORY = Column("category", ("genre", "class", "label", "name"))
TAG = Column("tag", ("keyword", "name"))
SYNONYMS = (
    Column("name", ("category", "genre", "instance", "tag")),
    Column("synonym", ("alias", "term", "search term"), sparse=True, rest=True),
)
TRUTH = (INSTANCE, Column("category", ("genre", "class", "truth", "label")))


def read_synonyms(data: bytes | str, origin: str) -> dict[str, list[str]]:
    synonyms: dict[str, list[str]] = {}
    for row in read_table(data, SYNONYMS, origin):
        if others := row.several("synonym"):
            synonyms.setdefault(row["name"], []).extend(others)
    if not synonyms:
        raise InputError(
            f"{origin} has no synonym; follow each name with its others, as in: jazz,bebop,swing"
        )
    return synonyms


def read_truth(data: bytes | str, origin: str) -> dict[str, str]:
    truth: dict[str, str] = {}
    for row in read_table(data, TRUTH, origin):
        if (earlier := truth.setdefault(row["instance"], row["category"])) != row["category"]:
            raise InputError(
                f"{origin}, line {row.line}: {row['instance']!r} is both {earlier!r} and "
                f"{row['category']!r}; give each instance one category"
            )
    return truth


def read_patterns(data: bytes | str, origin: str) -> list[str]:
    return read_names(data, origin, Column("pattern"))


def clean_names(names: Iterable[str], kind: str) -> list[str]:
    """Each name once: of those that differ only in case or spacing, the first."""
    distinct: dict[str, str] = {}
    for typed in [names] if isinstance(names, str) else names:
        name = " ".join(re.sub(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", typed).split())
        if len(name) > LONGEST_NAME:
            raise InputError(f"the {kind} {name[:40]!r}… is over {LONGEST_NAME} characters; give one a line")
        if name:
            distinct.setdefault(name.casefold(), name)
    return list(distinct.values())


class Names:
    """Finds a listed name again where another file spells it a little differently."""

    def __init__(self, names: list[str]) -> None:
        self._known = {name_key(name): name for name in reversed(names)} | {name: name for name in names}

    def get(self, typed: str) -> str | None:
        return self._known.get(typed) or self._known.get(name_key(typed))
