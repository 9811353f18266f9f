"""Wikidata, Wikipedia's links, DBpedia and LRCLIB."""

import json

import pytest

from crawler.messages import Reply, SourceError
from crawler.sources.wikimedia import Envelope, read_answer
from extractors.packing import pack
from tests.support.services import recorded, source_at, synthetic

API = "/w/api.php"


async def test_wikidata_recordings(shared, web, client):
    names = "wbsearchentities wbsearchentities_empty entitydata_Q1299 entitydata_P434 wbgetentities_by_title"
    names += " wbgetentities_missing_title error_no_such_entity"
    web.add(API, *(recorded(shared, f"wikidata/{name}") for name in names.split()))
    wikidata = source_at(web, "wikidata")

    first = (await wikidata.candidates(client, "abc", "en"))[0]
    assert (first.id, first.match.text) == ("Q169889", "ABC")
    assert await wikidata.candidates(client, "nobody", "en") == []
    beatles = (await wikidata.items(client, ["Q1299"], "en"))["Q1299"]
    assert (beatles.label, beatles.type, beatles.title) == ("The Beatles", "organisation", "The Beatles")
    assert len(beatles.translations) > 5
    formatters = await wikidata.formatters(client, ["P434", "P1"])
    assert formatters == {"P434": "https://musicbrainz.org/artist/$1", "P1": None}
    assert (await wikidata.item_by_title(client, "Douglas Adams", "en")).id == "Q42"
    assert await wikidata.item_by_title(client, "1234567890", "de") is None
    assert await wikidata.items(client, ["Q0"], "en") == {}


def test_lag_pauses_the_service(shared):
    body = (shared / "data/services/wikidata/error_maxlag.json").read_bytes()
    with pytest.raises(SourceError) as raised:
        read_answer(Reply("", 200, {"retry-after": "7"}, pack(body), 0), Envelope)
    assert (raised.value.pause, raised.value.failure.passing) == (7, True)


async def test_wikidata_asks_fifty_at_a_time_and_survives_an_impossible_id(web, client):
    async def answer(request):
        ids = request.query["ids"].split("|")
        entities = {"entities": {key: {"type": "item", "id": key} for key in ids}}
        return await synthetic({"error": {"code": "no-such-entity"}} if "Q0" in ids else entities)(request)

    web.add(API, answer)
    wikidata = source_at(web, "wikidata")
    assert len(await wikidata.items(client, [f"Q{number}" for number in range(1, 101)], "en")) == 100
    assert len(web.arrivals) == 2
    assert set(await wikidata.items(client, ["Q1", "Q0", "Q2"], "en")) == {"Q1", "Q2"}


@pytest.mark.parametrize("body", [{}, {"error": {"code": "readonly"}}, {"entities": {"Q1": {"claims": 1}}}])
async def test_wikidata_errors_are_not_absence(web, client, body):
    web.add(API, synthetic(body))
    with pytest.raises(SourceError):
        await source_at(web, "wikidata").items(client, ["Q1"], "en")


async def test_external_links_recording(shared, web, client):
    links = synthetic({"parse": {"externallinks": ["//storm.example/"]}})
    web.add(API, recorded(shared, "mediawiki/parse_sections"), links)
    assert await source_at(web, "wikipedia").external_links(client, "Ten", "en") == ["https://storm.example/"]
    assert web.arrivals[1].query["section"] == "5"


@pytest.mark.parametrize(
    ("first", "links"),
    [
        ({"parse": {"sections": [{"line": "<i>Weblinks</i>", "index": "3"}]}}, ["http://lark.example/"]),
        ({"parse": {"sections": [{"line": "Einzelnachweise", "index": "3"}]}}, []),
        ({"error": {"code": "missingtitle"}}, []),
    ],
)
async def test_external_links_under_the_local_heading(web, client, first, links):
    web.add(API, synthetic(first), synthetic({"parse": {"externallinks": ["http://lark.example/"]}}))
    assert await source_at(web, "wikipedia").external_links(client, "Ada Lark", "de") == links


@pytest.mark.parametrize(("lang", "kept"), [("en", 1), ("fr", 2)])
async def test_the_authority_box_is_no_editors_choice(web, client, lang, kept):
    chosen = ["http://lark.example/", "http://fans.example/"]
    box = [
        "https://d-nb.info/gnd/1",
        "https://viaf.org/viaf/1",
        "http://nb.example/1",
        "https://id.loc.gov/1",
    ]
    links = ["https://www.wikidata.org/wiki/Q1#P856", chosen[0], *box, chosen[1]]
    sections = [{"line": "External links", "index": "3"}]
    web.add(API, synthetic({"parse": {"sections": sections, "externallinks": links}}))
    assert await source_at(web, "wikipedia").external_links(client, "Ada Lark", lang) == chosen[:kept]


async def test_a_reply_without_sections_is_no_empty_article(web, client):
    web.add(API, synthetic({"parse": {"tocdata": {}}}))
    with pytest.raises(SourceError, match="no sections"):
        await source_at(web, "wikipedia").external_links(client, "Ada Lark", "en")


@pytest.mark.parametrize(
    ("classes", "kind"),
    [(["Band", "Organisation"], "organisation"), (["Person", "Place"], None), ([], None)],
)
async def test_dbpedia(web, client, classes, kind):
    rows = [{"type": {"type": "uri", "value": f"http://dbpedia.org/ontology/{name}"}} for name in classes]
    web.add("/sparql", synthetic({"results": {"bindings": rows}}))
    assert await source_at(web, "dbpedia").entity_type(client, 'Mötley "> }') == kind
    assert "<http://dbpedia.org/resource/Mötley_%22%3E_%7D>" in web.arrivals[0].query["query"]


async def test_lrclib_recordings(shared, web, client):
    web.add("/api/search", recorded(shared, "lrclib/search_fields"))
    web.add("/api/get", recorded(shared, "lrclib/get"), recorded(shared, "lrclib/get_404"))
    lrclib = source_at(web, "lrclib")
    uploads = json.loads((shared / "data/services/lrclib/search_fields.json").read_bytes())
    assert (await lrclib.tracks(client, "A", "T", "Album", 233.4))[0].id == 3396226
    assert len(await lrclib.tracks(client, "A", "T", "Other", None)) == len(uploads)


async def test_lrclib_asks_for_the_recording_only_when_it_can_help(web, client):
    web.add("/api/search", synthetic([{"id": 1, "plainLyrics": None}, {"id": 2}]))
    web.add("/api/get", synthetic({"id": 2, "instrumental": True}))
    lrclib = source_at(web, "lrclib")
    assert [track.id for track in await lrclib.tracks(client, "A", "T", None, 9999)] == [1, 2]
    assert web.paths() == ["/api/search"]
    assert [track.id for track in await lrclib.tracks(client, "A", "T", None, 200.4)] == [2, 1]
    assert web.arrivals[-1].query["duration"] == "200"
