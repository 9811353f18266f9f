import gzip
import json

import pytest

from crawler.messages import Reply, SourceError
from crawler.sources import cdx, wayback
from extractors.packing import pack
from tests.support.services import recorded, source_at, synthetic

URL = "http://lark.example/"
INDEX = "/cdx/search/cdx"


def table(*rows, resume=""):
    """A synthetic reply of Wayback's index."""
    lines = [
        f"example,lark)/ {time} {URL} {'warc/revisit' if status == '-' else 'unk'} {status} {digest} -\n"
        for time, status, digest in rows
    ]
    return synthetic("".join(lines) + (f"\n{resume}\n" if resume else ""))


def objects(*rows):
    """A synthetic reply of a pywb index."""
    return synthetic("".join(json.dumps({"url": URL, "status": "200", **row}) + "\n" for row in rows))


async def latest(archive, client):
    return await anext(archive.copies(client, URL), None)


def years(captures):
    return [int(capture.timestamp[:4]) for capture in captures]


@pytest.mark.parametrize(
    ("recordings", "expected"),
    [
        (["cdx_small"], [1996]),
        (["cdx_bad_timestamp"], [2000, 2001]),
        (["cdx_no_length"], [2010]),
        (["cdx_revisits"], []),  # They all repeat redirects.
        (["cdx_blocked_403"], []),
        ([f"cdx_resume_page{number}" for number in (1, 2, 3, 4)] + ["cdx_small"], [1996, 2001]),
        (["cdx_many_years", "cdx_blocked_403"], [*range(1997, 2015), *range(2016, 2023)]),
    ],
)
async def test_wayback_recordings(shared, web, client, recordings, expected):
    web.add(INDEX, *(recorded(shared, f"wayback/{name}") for name in recordings))
    assert years(await source_at(web, "wayback").captures(client, URL)) == expected
    assert len(web.arrivals) == len(recordings)


async def test_wayback_keeps_one_good_capture_a_year(web, client):
    first = table(("20000800241623", "200", "A"), ("20010101000000", "200", "A"), resume="a%2C+1")
    second = table(
        ("20010601000000", "200", "B"),
        ("20020101000000", "-", "B"),
        ("20030101000000", "301", "C"),
        ("20040101000000", "-", "C"),
        ("29990101000000", "200", "D"),
    )
    web.add(INDEX, first, second)
    captures = await source_at(web, "wayback").captures(client, URL + "*")
    assert years(captures) == [2001, 2002]
    assert captures[0].link == web.url(f"/web/20010101000000/{URL}")
    assert (web.arrivals[1].query["resumeKey"], web.arrivals[1].query["url"]) == ("a%2C+1", URL + "%2A")


def test_wayback_pauses_everyone_for_a_minute_when_throttled():
    with pytest.raises(SourceError) as raised:
        wayback._read_page(Reply(URL, 429, {}, pack(b""), 0))
    assert raised.value.pause == 60


@pytest.mark.parametrize("name", ["wayback", "cdx", "arquivo"])
async def test_no_captures_is_an_answer_and_an_error_page_is_not(web, client, name):
    archive = source_at(web, name)
    web.fallback = synthetic("")
    assert await archive.captures(client, URL) == []
    assert await latest(archive, client) is None
    for answer in (synthetic("<html>Down for maintenance</html>"), synthetic("No such collection", 404)):
        web.fallback = answer
        with pytest.raises(SourceError):
            await archive.captures(client, URL + "other")


@pytest.mark.parametrize(
    ("recording", "found"),
    [
        ("replay_id_200", True),
        ("replay_archived_429", False),
        ("replay_archived_301", False),  # It points to another host than this stand-in.
        ("replay_not_archived_404", False),
    ],
)
async def test_wayback_replay_recordings(shared, web, client, recording, found):
    web.add(INDEX, table(("20080328041443", "200", "A")))
    web.fallback = recorded(shared, f"wayback/{recording}")
    reply = await latest(source_at(web, "wayback"), client)
    assert (reply is not None and b"CommonCrawl" in reply.body.replace(b" ", b"")) == found
    assert len(web.arrivals) == (2 if found else 3)  # The third looks for an older capture.


async def test_replay_follows_redirects_within_the_archive(web, client):
    web.add(INDEX, table(("20080101000000", "200", "A")))
    web.add(f"/web/20080101000000id_/{URL}", synthetic("", 302, Location=f"/web/20080202000000id_/{URL}"))
    web.add(f"/web/20080202000000id_/{URL}", "<p>Ada</p>")
    reply = await latest(source_at(web, "wayback"), client)
    assert (reply.url, reply.body) == (URL, b"<p>Ada</p>")


@pytest.mark.parametrize(
    ("first", "expected"),
    [(2024, [2024]), (2021, [2024, 2023, 2022, 2021]), (2000, [2024, 2023, 2022, 2020, 2016, 2008])],
)
async def test_copies_go_back_in_growing_steps(web, client, first, expected):
    rows = [(f"{year}0101000000", "200", year) for year in range(first, 2025)]
    web.add(INDEX, table(rows[-1]), table(*rows))
    for time, _, year in rows:
        web.add(f"/web/{time}id_/{URL}", str(year))
    assert [int(copy.body) async for copy in source_at(web, "wayback").copies(client, URL)] == expected


async def test_pywb_pages_by_year_and_drops_fuzzy_matches(web, client, monkeypatch):
    monkeypatch.setattr(cdx, "PAGE_ROWS", 2)
    full = objects({"timestamp": "20010101000000"}, {"timestamp": "20010202000000"})
    web.add("/cdx", full, objects({"timestamp": "20050101000000"}), objects({"timestamp": "20090101000000"}))
    archive = source_at(web, "cdx")
    assert years(await archive.captures(client, "https://www.lark.example")) == [2001, 2005]
    assert web.arrivals[1].query["from"] == "2002"
    assert await archive.captures(client, URL + "?page=2") == []


async def test_arquivo_is_an_archive_too(web, client):
    web.add("/wayback/cdx", objects({"timestamp": "20010101000000"}))
    web.add(f"/noFrame/replay/20010101000000id_/{URL}", "<p>Ada</p>")
    arquivo = source_at(web, "arquivo")
    assert (await arquivo.captures(client, URL))[0].link == web.url(f"/wayback/20010101000000/{URL}")
    assert (await latest(arquivo, client)).body == b"<p>Ada</p>"


async def test_common_crawl_recordings(shared, web, client):
    web.add("/collinfo.json", recorded(shared, "commoncrawl/collinfo"))
    web.add("/CC-MAIN-2025-33-index", recorded(shared, "commoncrawl/index_example"))
    web.fallback = recorded(shared, "commoncrawl/index_empty_404")
    archive = source_at(web, "commoncrawl")
    assert years(await archive.captures(client, URL)) == [2025]
    assert len(web.arrivals) == 1 + archive.requests_per_url

    web.fallback = recorded(shared, "commoncrawl/range_example_206")
    assert b"<h1>Example Domain</h1>" in (await latest(archive, client)).body
    assert web.arrivals[-1].headers["Range"] == "bytes=34323482-34324700"


async def test_common_crawl_reads_only_a_record_in_a_byte_range(web, client):
    content = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<p>Ada</p>"
    head = (
        f"WARC/1.0\r\nWARC-Type: response\r\nContent-Type: application/http\r\nContent-Length: {len(content)}"
    )
    record = gzip.compress(head.encode() + b"\r\n\r\n" + content + b"\r\n\r\n")
    web.add("/collinfo.json", synthetic([{"id": "CC-MAIN-2020-05"}]))
    row = {"timestamp": "20200101000000", "filename": "a.warc.gz", "offset": "5", "length": "9"}
    web.add("/CC-MAIN-2020-05-index", objects(row))
    web.add("/a.warc.gz", synthetic(record), synthetic("junk", 206), synthetic(record, 206))
    archive = source_at(web, "commoncrawl")
    assert years(await archive.captures(client, URL)) == [2020]
    for message in ("ignored the byte range", "no WARC response"):
        with pytest.raises(SourceError, match=message):
            await latest(archive, client)
    reply = await latest(archive, client)
    assert (reply.body, reply.content_type) == (b"<p>Ada</p>", "text/html")
