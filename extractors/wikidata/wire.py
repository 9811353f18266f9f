"""The parts of Wikidata's JSON that are read. The decoder skips the rest without building it."""

from typing import Any

from msgspec import Struct, defstruct, field
from msgspec.json import Decoder

Empty = tuple[()]  # Old dumps write an empty map as `[]`.


class Value(Struct, gc=False):
    number: int = field(name="numeric-id", default=0)
    time: str = ""
    precision: float | None = None


class DataValue(Struct, gc=False):
    value: str | Value


class Snak(Struct, gc=False):
    datatype: str = ""
    datavalue: DataValue | None = None  # Absent for "no value" and "unknown value".


class Qualifiers(Struct, gc=False):
    start: tuple[Snak, ...] = field(name="P580", default=())
    end: tuple[Snak, ...] = field(name="P582", default=())


class Statement(Struct, gc=False):
    mainsnak: Snak
    rank: str = "normal"
    qualifiers: Qualifiers | Empty = ()


class Term(Struct, gc=False):
    value: str


class Sitelink(Struct, gc=False):
    title: str
    url: str = ""  # Only live replies have it.


class Terms(Struct, gc=False):
    """Subclasses bind `own` to one language's code."""

    own: Term | None = None
    mul: Term | None = None
    english: Term | None = None


class Aliases(Struct, gc=False):
    own: tuple[Term, ...] = ()
    mul: tuple[Term, ...] = ()


class Entity(Struct, gc=False):
    id: str = ""
    type: str = ""  # Absent when the entity is missing.
    labels: Terms | Empty = ()
    descriptions: Terms | Empty = ()
    aliases: Aliases | Empty = ()
    sitelinks: dict[str, Sitelink] | Empty = ()
    claims: dict[str, list[Statement]] | Empty = ()


class Described(Struct, gc=False):
    descriptions: dict[str, Term] | Empty = ()


def entity_decoder(language: str) -> Decoder[Entity]:
    """A decoder that builds the terms of `language`, `mul` and English, out of some hundred."""
    codes = {"own": language, "mul": "mul"} | ({} if language == "en" else {"english": "en"})
    terms: Any = defstruct(
        "Terms",
        [(name, Term | None, field(name=code, default=None)) for name, code in codes.items()],
        bases=(Terms,),
    )
    aliases: Any = defstruct(
        "Aliases", [("own", tuple[Term, ...], field(name=language, default=()))], bases=(Aliases,)
    )
    fields = [
        ("labels", terms | Empty, ()),
        ("descriptions", terms | Empty, ()),
        ("aliases", aliases | Empty, ()),
    ]
    return Decoder(defstruct("Entity", fields, bases=(Entity,)))
