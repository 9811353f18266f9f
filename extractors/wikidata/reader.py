"""One entity's JSON in, an item or a property out."""

from msgspec import Raw, Struct
from msgspec.json import decode

from extractors.wikidata.classes import WIKIMEDIA_PAGES, entity_type
from extractors.wikidata.wire import Described, Entity, Snak, Statement, Terms, Value, entity_decoder

INSTANCE_OF = "P31"
FORMATTER_URL = "P1630"
YEAR_PRECISION = 9  # Lower precisions are decades and centuries.

# Properties below this number predate the datatype `external-id`: old dumps call their identifiers strings.
FIRST_TYPED_IDENTIFIER = 2500
# The commonest strings among them that identify nothing: codes, page numbers, authors' names.
PLAIN_STRINGS = {"P225", "P281", "P304", "P348", "P395", "P433", "P473", "P478", "P528", "P969", "P2093"}

# Editions of Wikipedia whose terms Wikidata files under another code.
TERM_LANGUAGES = {"simple": "en", "no": "nb", "als": "gsw", "zh-yue": "yue", "zh-min-nan": "nan"}


class Claim(Struct, frozen=True, gc=False):
    """A URL or an identifier, and the years in which it held."""

    property: str
    value: str
    preferred: bool = False
    start: int | None = None
    end: int | None = None


class Item(Struct, frozen=True):
    id: str
    label: str  # Empty if it has none in this language, `mul` or English, and no article.
    description: str
    aliases: list[str]
    type: str | None
    title: str | None  # Its article in this language's Wikipedia.
    article: str | None  # That article's address, where the JSON gives one.
    english_title: str | None
    sitelinks: int  # How many wikis have a page on it: a measure of fame.
    urls: list[Claim]
    identifiers: list[Claim]
    is_subject: bool  # False for disambiguation pages, categories, lists and templates.
    titles: dict[str, str] = {}  # Its page on every wiki, by names such as `dewiki`.
    translations: list[str] = []  # Its description in every language, if the reader was asked for them.


class Property(Struct, frozen=True):
    id: str
    formatter: str | None  # `$1` stands for the identifier.


class Reader:
    """Reads entities for one edition of Wikipedia, such as `en`."""

    def __init__(self, lang: str = "en", translations: bool = False) -> None:
        self.language = TERM_LANGUAGES.get(lang, lang)
        self.site = lang.replace("-", "_") + "wiki"
        self._decode = entity_decoder(self.language).decode
        self._translations = translations

    def read(self, data: bytes | memoryview | Raw) -> Item | Property | None:
        """None for a lexeme or a missing entity. Raises `msgspec.DecodeError` for anything but an entity."""
        entity = self._decode(data)
        if entity.type == "item":
            item = self._item(entity)
            if self._translations and (terms := decode(data, type=Described).descriptions):
                item.translations.extend(dict.fromkeys(term.value for term in terms.values()))
            return item
        if entity.type == "property":
            return Property(entity.id, _formatter(entity))
        return None

    def _item(self, entity: Entity) -> Item:
        claims = entity.claims or {}
        sitelinks = entity.sitelinks or {}
        article, english = sitelinks.get(self.site), sitelinks.get("enwiki")
        label = _term(entity.labels or None) or (article.title if article else "")
        terms = [*entity.aliases.own, *entity.aliases.mul] if entity.aliases else []
        if entity.labels and entity.labels.mul:
            terms.append(entity.labels.mul)
        classes = [
            value.number
            for statement in claims.get(INSTANCE_OF, ())
            if isinstance(value := _value(statement), Value)
        ]
        urls, identifiers = _claims(claims)
        return Item(
            entity.id,
            label,
            _term(entity.descriptions or None),
            [alias for alias in dict.fromkeys(term.value for term in terms) if alias != label],
            entity_type(classes, claims),
            article.title if article else None,
            article.url or None if article else None,
            english.title if english else None,
            len(sitelinks),
            urls,
            identifiers,
            WIKIMEDIA_PAGES.isdisjoint(classes),
            {site: link.title for site, link in sitelinks.items()},
        )


def _term(terms: Terms | None) -> str:
    term = terms and (terms.own or terms.mul or terms.english)
    return term.value if term else ""


def _value(statement: Statement) -> str | Value | None:
    datavalue = statement.mainsnak.datavalue
    return datavalue.value if datavalue and statement.rank != "deprecated" else None


def _claims(claims: dict[str, list[Statement]]) -> tuple[list[Claim], list[Claim]]:
    urls: list[Claim] = []
    identifiers: list[Claim] = []
    for key, statements in claims.items():
        if not statements:
            continue
        # In old dumps a snak without a value has no datatype either.
        datatype = statements[0].mainsnak.datatype or statements[-1].mainsnak.datatype
        if datatype == "external-id" or (datatype == "string" and _may_identify(key)):
            found = identifiers
        elif datatype == "url":
            found = urls
        else:
            continue
        for statement in statements:
            if isinstance(value := _value(statement), str):
                period = statement.qualifiers
                years = (_year(period.start), _year(period.end)) if period else ()
                found.append(Claim(key, value, statement.rank == "preferred", *years))
    return urls, identifiers


def _may_identify(key: str) -> bool:
    return key not in PLAIN_STRINGS and int(key[1:]) < FIRST_TYPED_IDENTIFIER


def _year(snaks: tuple[Snak, ...]) -> int | None:
    value = snaks[0].datavalue.value if snaks and snaks[0].datavalue else None
    if isinstance(value, Value) and (value.precision or 0) >= YEAR_PRECISION:
        year = value.time.partition("-")[0].removeprefix("+")  # Empty for years before the common era.
        return int(year) if year.isdecimal() else None
    return None


def _formatter(entity: Entity) -> str | None:
    """The best-ranked formatter URL, and among equals one that has not been retired."""
    usable = [
        (statement.rank != "preferred", bool(statement.qualifiers and statement.qualifiers.end), order, value)
        for order, statement in enumerate((entity.claims or {}).get(FORMATTER_URL, ()))
        if isinstance(value := _value(statement), str)
        and value.startswith(("http://", "https://"))
        and "$1" in value
    ]
    return min(usable)[-1] if usable else None
