import pytest

from crawler.messages import SourceError
from crawler.sources.base import Hit, Query, Results
from crawler.sources.search import write_query
from tests.support.services import KEY, recorded, source_at, synthetic

ADA = Query(("Ada Lark",))
URL = "http://lark.example/"
ENGINES = ["wikipedia", "arquivo", "mwmbl", "searxng", "marginalia", "mojeek", "serper"]


def reply(name, urls, more=False):
    """A synthetic page of results."""
    shapes = {
        "wikipedia": {"query": {"search": [{"title": url} for url in urls]}}
        | ({"continue": {}} if more else {}),
        "arquivo": {"response_items": [{"originalURL": url} for url in urls], "next_page": "always"},
        "mwmbl": [{"url": url} for url in urls],
        "searxng": {"results": [{"url": url} for url in urls]},
        "marginalia": {"results": [{"url": url} for url in urls], "pages": 2},
        "mojeek": {
            "response": {"status": "OK", "head": {"results": 13}, "results": [{"url": u} for u in urls]}
        },
        "serper": {"organic": [{"link": url} for url in urls]},
    }
    return synthetic(shapes[name])


async def search(web, client, name, *answers, query=ADA, limit=10):
    engine = source_at(web, name)
    web.add(engine.path, *answers)
    return await engine.search(client, query, limit)


@pytest.mark.parametrize(
    ("query", "quoted", "plain"),
    [
        (Query(("Ada Lark",), ("lyrics",)), '"Ada Lark" lyrics', "ada lark lyrics"),
        (Query(("will.i.am", "P!nk")), '"will.i.am" "P!nk"', "will i am p nk"),
        (Query(('The "Band" !g :fr <3',)), '"The Band g fr 3"', "the band g fr 3"),
        (Query(words=("-M-", "OR", "site:x.pt", "don't")), "m or site x pt don't", "m or site x pt don't"),
        (Query(("insource:/a*/",), ("हिन्दी",)), '"insource /a /" हिन्दी', "insource a हिन्दी"),
        (Query(("!!!",)), "", ""),
    ],
)
def test_names_are_never_operators(query, quoted, plain):
    assert (write_query(query, quotes=True), write_query(query, quotes=False)) == (quoted, plain)


@pytest.mark.parametrize(
    ("name", "recording", "count", "total", "url", "snippet"),
    [
        (
            "wikipedia",
            "mediawiki/search",
            10,
            6045,
            "/wiki/Python_(programming_language)",
            "Python is a high",
        ),
        ("wikipedia", "mediawiki/search_last_page", 1, None, "/wiki/Python_programming", ""),
        (
            "arquivo",
            "arquivo/textsearch_doc_example",
            2,
            None,
            "/wiki/Albert_Einstein",
            "Albert Einstein - W",
        ),
        ("mwmbl", "mwmbl/search_v1", 3, None, "https://tokio.rs/", "Tokio is a runtime for"),
        ("searxng", "searxng/search", 10, None, "https://www.python.org/", "Python is a versatile"),
        ("serper", "serper/search", 8, None, "https://www.apple.com/", "Discover the innovative"),
    ],
)
async def test_recordings(shared, web, client, name, recording, count, total, url, snippet):
    results = await search(web, client, name, recorded(shared, recording))
    assert (len(results.hits), results.total, len(web.arrivals)) == (count, total, 1)
    assert results.hits[0].url.endswith(url)
    assert results.hits[0].snippet.startswith(snippet)


async def test_recorded_oddities_of_wikipedia(shared, web, client):
    async def ask(recording):
        answer = recorded(shared, f"mediawiki/{recording}")
        return await search(web, client, "wikipedia", answer, query=Query((recording,)))

    assert (await ask("search_empty")).hits == []
    assert len((await ask("search_limit_warning")).hits) == 10
    with pytest.raises(SourceError, match="search-title-disabled"):
        await ask("error_200")


@pytest.mark.parametrize("name", ENGINES)
async def test_empty_is_an_answer_and_garbage_is_not(web, client, name):
    assert (await search(web, client, name, reply(name, []))).hits == []
    for garbage, reason in [("<html>", "bad_reply"), ({"other": 1}, "bad_reply"), (None, "http_401")]:
        answer = synthetic(garbage, 200 if garbage else 401)
        with pytest.raises(SourceError) as raised:
            await search(web, client, name, answer, query=Query(("Nils Orn",)))
        assert raised.value.failure.reason == reason


@pytest.mark.parametrize(
    ("name", "size", "cursor"),
    [
        ("wikipedia", 500, {"sroffset": "500"}),
        ("searxng", 10, {"pageno": "2"}),
        ("marginalia", 100, {"page": "2"}),
        ("mojeek", 10, {"s": "11"}),
        ("serper", 10, {}),
    ],
)
async def test_paging(web, client, name, size, cursor):
    urls = [f"{URL}{number}" for number in range(size + 3)]
    pages = reply(name, urls[:size], more=True), reply(name, urls[size:])
    results = await search(web, client, name, *pages, limit=size * 2 + 1)
    assert (len(results.hits), len(web.arrivals)) == (size + 3, 2)
    assert cursor.items() <= dict(web.arrivals[1].query).items()


async def test_paging_stops_when_pages_repeat(web, client):
    page = reply("searxng", [f"{URL}{number}" for number in range(10)])
    assert len((await search(web, client, "searxng", page, limit=100)).hits) == 10
    assert len(web.arrivals) == 2


async def test_arquivo_counts_and_dates(web, client):
    item = {
        "originalURL": URL,
        "title": "A &amp; B",
        "snippet": "<em>Ada</em> &lt;3",
        "tstamp": "20040102030405",
    }
    answer = synthetic({"response_items": [item], "estimated_nr_results": "71"})
    results = await search(web, client, "arquivo", answer, query=Query(("Ada",), year=2004))
    assert results == Results([Hit(URL, "A & B", "Ada <3", "20040102030405")], 71)
    assert web.arrivals[0].query["to"] == "20041231235959"


async def test_a_count_alone(web, client):
    assert await search(web, client, "mojeek", reply("mojeek", [URL]), limit=0) == Results([], 13)
    assert await search(web, client, "mwmbl", reply("mwmbl", [URL]), limit=0) == Results([], None)
    assert [arrival.query["t"] for arrival in web.arrivals] == ["1"]


@pytest.mark.parametrize(
    ("name", "place"), [("marginalia", "API-Key"), ("serper", "X-API-KEY"), ("mojeek", "api_key")]
)
async def test_keys_are_sent(web, client, name, place):
    await search(web, client, name, reply(name, [URL]))
    [arrival] = web.arrivals
    assert arrival.headers.get(place, arrival.query.get(place)) == KEY


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("searxng", synthetic("Forbidden", 403), "search.formats"),
        ("searxng", synthetic("", 302, Location=URL), "302"),
        (
            "searxng",
            synthetic({"results": [], "unresponsive_engines": [["bing", "CAPTCHA"]]}),
            "bing: CAPTCHA",
        ),
        ("marginalia", synthetic("Daily Limit Exceeded", 429), "daily limit"),
        ("mojeek", synthetic({"response": {"status": f"ERROR: bad key {KEY}"}}), r"bad key \(key\)"),
    ],
)
async def test_errors(web, client, name, answer, message):
    with pytest.raises(SourceError, match=message):
        await search(web, client, name, answer)
