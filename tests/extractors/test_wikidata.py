import bz2
import gzip
import json
from collections import Counter

import msgspec
import pytest

from extractors.priors import brand, prior
from extractors.wikidata import Claim, Item, Property, Reader, direct_links, identifier_url, indirect_links


def snak(value, datatype="string"):
    return {"datatype": datatype, "datavalue": {"value": value}}


def claim(value, datatype="url", rank="normal", **years):
    qualifiers = {
        key: [snak({"time": f"{year:+05}-00-00T00:00:00Z", "precision": 9})] for key, year in years.items()
    }
    return {"mainsnak": snak(value, datatype), "rank": rank, "qualifiers": qualifiers}


def instance(number):
    return [claim({"numeric-id": number}, "wikibase-item")]


def read(lang="en", **parts):
    return Reader(lang).read(json.dumps({"type": "item", "id": "Q1", **parts}).encode())


def terms(**values):
    return {language: {"value": value} for language, value in values.items()}


def best(item, formatters, lang="en"):
    links = direct_links(item, lang) + indirect_links(item.identifiers, formatters, lang)
    return [link.url for link in sorted(links, key=lambda link: (-link.vote, -link.prior))]


@pytest.mark.parametrize(
    ("lang", "labels", "label", "aliases"),
    [
        ("de", terms(de="Köln", en="Cologne"), "Köln", []),
        ("de", terms(en="Cologne", mul="Colonia"), "Colonia", []),
        ("en", terms(en="Cologne", mul="Colonia"), "Cologne", ["Colonia"]),
        ("fr", terms(en="Cologne", de="Köln"), "Cologne", []),
        ("no", terms(nb="Køln"), "Køln", []),
        ("en", [], "", []),
    ],
)
def test_label(lang, labels, label, aliases):
    item = read(lang, labels=labels, aliases=[], claims=[], sitelinks=[], descriptions=[])
    assert (item.label, item.aliases) == (label, aliases)


def test_aliases_and_sitelinks():
    aliases = {"de": [{"value": "Kölle"}], "mul": [{"value": "CGN"}], "fr": [{"value": "Cologne"}]}
    item = read(
        "de", aliases=aliases, sitelinks={"dewiki": {"title": "Köln"}, "enwiki": {"title": "Cologne"}}
    )
    assert (item.label, item.aliases, item.english_title, item.sitelinks) == (
        "Köln",
        ["Kölle", "CGN"],
        "Cologne",
        2,
    )
    assert item.titles == {"dewiki": "Köln", "enwiki": "Cologne"}
    assert best(item, {}, "de") == ["https://de.wikipedia.org/wiki/K%C3%B6ln"]


@pytest.mark.parametrize(
    ("claims", "kind"),
    [
        ({"P31": instance(5)}, "person"),
        ({"P31": instance(215380)}, "organisation"),
        ({"P31": instance(1), "P625": []}, "place"),
        ({"P31": instance(1), "P625": [], "P159": []}, "organisation"),
        ({"P31": instance(1), "P577": []}, "work"),
        ({"P31": instance(1), "P625": [], "P585": []}, None),
        ({"P31": [claim({"numeric-id": 5}, "wikibase-item", "deprecated")]}, None),
    ],
)
def test_type(claims, kind):
    assert read(claims=claims).type == kind


def test_disambiguation_page_is_no_subject():
    assert not read(claims={"P31": instance(4167410)}).is_subject


def test_ranks_and_dates():
    sites = [
        claim("http://old.example/", P580=1999, P582=2008),
        claim("http://wrong.example/", rank="deprecated"),
        {"mainsnak": {"snaktype": "novalue"}},
        claim("http://new.example/", rank="preferred", P580=-44),
    ]
    item = read(claims={"P856": sites, "P1613": [claim("irc://chat.example/")]})
    links = [(link.url, link.vote, link.start, link.end) for link in direct_links(item, "en")]
    assert links == [("http://new.example/", 10, None, None), ("http://old.example/", 10, 1999, 2008)]


def test_a_company_does_not_fill_the_list_with_its_own_sites():
    sites = [claim(f"https://www.acme.{country}/") for country in ("com", "de", "fr", "it", "co.uk", "pl")]
    claims = {"P856": sites, "P7101": [claim("https://legal.example/")], "P1": [claim("Acme", "external-id")]}
    found = best(read(claims=claims), {"P1": "https://www.britannica.com/$1"})
    assert found[:3] == ["https://www.acme.com/", "https://www.acme.de/", "https://www.britannica.com/Acme"]
    assert len(found) == 8


def test_old_dumps_call_identifiers_strings():
    claims = {"P214": [claim("12", "string")], "P2093": [claim("A. N. Other", "string")]}
    assert read(claims=claims).identifiers == [Claim("P214", "12")]


def test_formatter_is_the_best_ranked_web_address():
    formatters = [
        claim("urn:x:$1", "string", "preferred"),
        claim("http://retired.example/$1", "string", P582=2010),
        claim("http://db.example/$1", "string"),
    ]
    assert read(type="property", claims={"P1630": formatters}) == Property("Q1", "http://db.example/$1")
    assert read(type="property").formatter is None


def test_what_is_no_item():
    assert read(type="lexeme") is None
    with pytest.raises(msgspec.DecodeError):
        Reader().read(b'{"type": "item", "claims": 3}')


REDIRECTOR = "https://wikidata-externalid-url.toolforge.org/?p=345&url_prefix=https://www.imdb.com/&id=$1"


@pytest.mark.parametrize(
    ("formatter", "identifier", "url"),
    [
        ("http://db.example/$1", "a/b c?d#é", "http://db.example/a/b%20c%3Fd%23%C3%A9"),
        ("http://$1.blog.example/", "ada", "http://ada.blog.example/"),
        (REDIRECTOR, "tt01", "https://www.imdb.com/title/tt01/"),
    ],
)
def test_identifier_url(formatter, identifier, url):
    assert identifier_url(formatter, identifier) == url


@pytest.mark.parametrize(
    ("lang", "better", "worse"),
    [
        ("en", "https://www.britannica.com/x", "https://www.imdb.com/x"),
        ("en", "https://www.imdb.com/x", "https://unknown.example/x"),
        ("en", "https://unknown.example/x", "https://viaf.org/x"),
        ("en", "https://unknown.example/x", "https://opac.library.example/x"),
        ("en", "https://www.britannica.com/x", "https://www.universalis.fr/x"),
        ("fr", "https://www.universalis.fr/x", "https://www.britannica.com/x"),
        ("sv", "https://okand.se/x", "https://unbekannt.de/x"),
        ("cs", "https://encyklopedie.mesto.cz/x", "https://mesto.cz/x"),
    ],
)
def test_prior(lang, better, worse):
    assert prior(better, lang) > prior(worse, lang)


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("wikidata-20151109-head1000.json.bz2", {Item: 542, Property: 458}),
        ("wikidata-places-orgs-100.json.bz2", {Item: 100}),
        ("wikidata-stream-635.ndjson.bz2", {Item: 635}),
        ("wikidata-head49-cut.json.gz", {Item: 49}),
    ],
)
def test_real_dumps(shared, name, kinds):
    reader = Reader()
    with (bz2 if name.endswith("bz2") else gzip).open(shared / "data/wikidata" / name) as lines:
        entities = [reader.read(line.strip().rstrip(b",")) for line in lines if len(line) > 3]
    assert Counter(map(type, entities)) == kinds


def test_first_ten_of_a_famous_person(shared):
    rows = (shared / "data/wikidata/formatter-urls.tsv").read_text().splitlines()
    formatters = {row.split("\t")[0]: row.split("\t")[3] for row in rows}
    entity = json.loads((shared / "data/services/wikidata/entitydata_Q42_mul.json").read_bytes())
    item = Reader().read(json.dumps(entity.get("entities", {}).get("Q42", entity)).encode())
    first = [brand(url) for url in best(item, formatters)[:10]]
    assert (item.label, item.type) == ("Douglas Adams", "person")
    assert first[:2] == ["douglasadams", "wikipedia"]
    assert len(set(first)) == 10
    assert {"britannica", "imdb", "openlibrary"} < set(first)
    assert not {"viaf", "loc", "d-nb", "bnf", "isni"} & set(first)
