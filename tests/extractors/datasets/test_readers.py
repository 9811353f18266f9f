import gzip
import io
import json
import random
import zlib
from contextlib import suppress

import brotli
import pytest
from backports import zstd

from extractors.datasets import bookmarks, cdx, dbpedia, documents, formats, warc, wikidata, wikipedia
from extractors.datasets.anchors import anchor_keys
from extractors.datasets.compression import read_blocks
from extractors.datasets.dates import read_date
from extractors.datasets.wikipedia import Edition, Redirect
from extractors.links import Link
from extractors.wikipedia import subject_key
from tests.support import dumps

ENGLISH = Edition("en", frozenset({"Talk"}))
URL = "http://ada.example/"


def page(*arguments, edition=ENGLISH, **more):
    return wikipedia.read_page(dumps.wiki_page(*arguments, **more).partition("<page>")[2].encode(), edition)


@pytest.mark.parametrize(
    ("line", "links"),
    [
        ("* [http://a.example/x?a=1&amp;b=2 Site]", ["http://a.example/x?a=1&b=2"]),
        ("* http://a.example/x, (http://b.example/y).", ["http://a.example/x", "http://b.example/y"]),
        ("* [http://a.example/Jr. Site]", ["http://a.example/Jr."]),
        ("* [http://a.example/x''Site'']", ["http://a.example/x"]),
        ("* [//a.example/x Site]", ["https://a.example/x"]),
        ("* {{Official website|www.a.example}}", ["http://www.a.example"]),
        ("* {{official|1=http://a.example/?p=1|name=A}}", ["http://a.example/?p=1"]),
        ("* {{Official website}}", []),
        ("* {{IMDb name|1789|Ada}}", ["https://www.imdb.com/name/nm0001789/"]),
        ("* {{IMDb_title | id = tt0371475 }}", ["https://www.imdb.com/title/tt0371475/"]),
        ("* {{IMDb|nm0000123}}", ["https://www.imdb.com/name/nm0000123/"]),
        ("* {{YouTube|user=ada|[[A|B]]}}", ["https://www.youtube.com/user/ada"]),
        ("{{refbegin|\n* {{Twitter|ada}}\n}}", ["https://twitter.com/ada"]),
        ("* {{cite web|url=http://a.example|archive-url=http://copy.example/a}}", ["http://a.example"]),
        ("<!-- http://a.example --><nowiki>http://b.example</nowiki><ref>http://c.example</ref>", []),
        ("=== Interviews ===\n* http://a.example\n== Notes ==\nhttp://b.example", ["http://a.example"]),
    ],
)
def test_external_links(line, links):
    assert page("Ada", f"Text http://early.example\n==External links==\n{line}\n").links == links


def test_every_other_address_is_cited():
    text = "<ref>{{cite|url=http://a.example/}}</ref>\n== Weblinks ==\nhttp://b.example <ref>http://c.example</ref>"
    article = page("Ada", text, edition=Edition("de", frozenset()))
    assert (article.links, article.cited) == (["http://b.example"], {"http://a.example/", "http://c.example"})


@pytest.mark.parametrize(
    ("title", "text", "more", "expected"),
    [
        ("Talk:Ada", "", {"ns": 1}, None),
        ("List of quills", "", {}, None),
        ("Liste der Federn", "", {}, None),
        ("Ada (disambiguation)", "", {}, None),
        ("Ada", "{{Place name disambiguation|geo}}", {}, None),
        ("Ada", "{{Begriffsklärung}}", {}, None),
        ("A. Quill", "#REDIRECT [[ada Quill#Life]]", {}, Redirect("A. Quill", "ada Quill", to_section=True)),
        ("A. Quill", "#WEITERLEITUNG [[x]]", {"redirect": "Ada Quill"}, Redirect("A. Quill", "Ada Quill")),
    ],
)
def test_pages_that_are_no_entities(title, text, more, expected):
    assert page(title, text, **more) == expected


@pytest.mark.parametrize(
    "text", ["{{About|x|Ada (disambiguation)}}", "{{disambiguation needed}}", "# [[Item]]"]
)
def test_articles_that_only_resemble_them(text):
    assert page("Star Quill: A Hope", text).links == []


def test_the_language_is_given_declared_or_seen():
    french = dumps.wiki_dump(dumps.wiki_page("Ada", "x\n=== Liens externes ===\n"))
    found = [wikipedia.read_edition(*given).lang for given in [(french, None), (french, "de"), (b"", None)]]
    assert [*found, wikipedia.read_edition(dumps.wiki_dump(lang="ja"), None).lang] == ["fr", "de", "en", "ja"]
    assert subject_key("the_ Quills", "en") == "en:The_Quills"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (dumps.triple("%21%21%21", "Band"), ("!!!", "en", "organisation")),
        (dumps.triple("K\\u00F6ln", "City", "de.dbpedia.org"), ("Köln", "de", "place")),
        (dumps.triple("AC/DC_Live", "Album"), ("AC/DC Live", "en", "work")),
        (dumps.triple("Ada_Quill", "SoccerPlayer"), ("Ada Quill", "en", "person")),
        (dumps.triple("Ada__1", "Person"), None),
        (dumps.triple("Cat", "Animal"), None),
    ],
)
def test_instances(line, expected):
    assert dbpedia.read_instance(line.encode()) == (expected and dbpedia.Instance(*expected))


@pytest.mark.parametrize(
    "line",
    [
        f"2008-03-04T10:00:00Z\tu1\t{URL}\tAda\tpoetry",
        f"2008-03-04 10:00:00 u1 {URL} ada  poetry",
        f"20080304\tu1\t{URL}\tada poetry",
        f'"2008-03-04","u1","{URL}","ada,poetry"',
        f"04.03.2008;u1;{URL};ada;poetry;;",
        f"{'0' * 32}\tu1\t{URL}\t1204624800\tada,\tpoetry",
    ],
)
def test_bookmark_rows(line):
    found = bookmarks.read_row(line.encode())
    assert (found.user, found.url, found.time.year, found.tags) == ("u1", URL, 2008, ["ada", "poetry"])


def test_folders_are_tags():
    export = (
        '<DL><p><DT><H3 PERSONAL_TOOLBAR_FOLDER="true">Bar</H3><DL><p><DT><H3>Ada Quill</H3><DL><p>\n'
        f'<DT><A HREF="{URL}?a=1&copy=2" ADD_DATE="1204624800" TAGS="Café">A</A></DL></DL>\n'
        f'<DT><a href="{URL}" private="1">B</a></DL>'
    )
    found = bookmarks.split_netscape(read_blocks(io.BytesIO(export.encode("cp1252"))))
    one, other = (bookmarks.read_netscape(data, "me", "cp1252") for _, data in found)
    assert (one.url, one.tags, one.time.year) == (f"{URL}?a=1&copy=2", ["café", "ada_quill"], 2008)
    assert (other.tags, other.time, other.private) == ([], None, True)


@pytest.mark.parametrize(
    ("head", "line", "dated"),
    [
        ("", f"example,ada)/ 20080304100000 {URL} text/html 200 X 1", True),
        ("", f"example,ada)/ 20080304100000 {URL} warc/revisit - X 1", True),
        ("", f"example,ada)/ 20080304100000 {URL} text/html 404 X 1", False),
        (" CDX b s a\n", f"20080304100000 200 {URL}", True),
        ("", f'example,ada)/ 20080304100000 {{"url": "{URL}", "status": "200"}}', True),
        ("", f'example,ada)/ 20080304100000 {{"url": "{URL}", "status": 302}}', False),
        ("", f'{{"urlkey": "example,ada)/", "timestamp": "20080304100000", "url": "{URL}"}}', True),
    ],
)
def test_captures(head, line, dated):
    expected = cdx.Capture(URL, read_date("2008-03-04T11:00:00+01:00")) if dated else None
    assert cdx.read_capture(line.encode(), cdx.read_legend(head.encode())) == expected


@pytest.mark.parametrize(
    ("date", "iso"),
    [(1969, "1969"), ("1969-07", "1969-07"), ("1969/7/20", "1969-07-20"), ("01/02/1969", "1969"), ("", None)],
)
def test_a_document_date_keeps_its_precision(date, iso):
    assert documents.iso_date(documents.Text(URL, "", date=date)) == iso


BODY = b"<p>Ada Quill writes.</p>"


@pytest.mark.parametrize(
    ("header", "body"),
    [
        ("Transfer-Encoding: chunked", b"3\r\n%b\r\n15;x\r\n%b\r\n0\r\n\r\n" % (BODY[:3], BODY[3:])),
        ("Transfer-Encoding: chunked", b"ff\r\n" + BODY),
        ("Transfer-Encoding: chunked", BODY),
        ("Content-Encoding: x-gzip", gzip.compress(BODY, mtime=0)),
        ("Content-Encoding: gzip", BODY),
        ("Content-Encoding: deflate", zlib.compress(BODY)),
        ("Content-Encoding: deflate", zlib.compress(BODY)[2:-4]),
        ("Content-Encoding: br", brotli.compress(BODY)),
        ("Content-Encoding: br", BODY),
        ("Content-Encoding: zstd", zstd.compress(BODY)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bodies_are_decoded(header, body):
    record = dumps.response(f"<{URL}>", body, headers=f"Content-Type: text/html\r\n{header}\r\n")
    found = warc.read_record(record[:-4])
    assert (found.url, found.page.html) == (URL, BODY.decode())


@pytest.mark.parametrize("compress", [gzip.compress, zstd.compress])
def test_a_body_that_unpacks_past_the_limit_is_refused(compress):
    with pytest.raises(ValueError, match="larger than 10 MB"):
        warc.read_record(dumps.response(URL, compress(b"a" * 11 * 2**20)))


def wat_record():
    html = {
        "Head": {"Base": "/sub/"},
        "Links": [{"path": "A@/href", "url": "x", "text": "A &amp; B"}, {"url": "i"}],
    }
    described = {"HTTP-Response-Metadata": {"Response-Message": {"Status": "200"}, "HTML-Metadata": html}}
    envelope = {"WARC-Header-Metadata": {"WARC-Date": "2004-01-01T00:00:00Z"}, "Payload-Metadata": described}
    content = json.dumps({"Envelope": envelope}).encode()
    return dumps.warc_record("metadata", URL, content, content_type="application/json")


def test_a_wat_record_gives_links_and_the_date_of_the_capture():
    found = warc.read_record(wat_record())
    assert (found.time.year, found.links) == (2004, [Link(f"{URL}sub/x", "A & B")])


@pytest.mark.parametrize(
    ("text", "key", "named"),
    [
        ("ADA QUILL »", "ada quill", True),
        ("Ada Quill's Official Website", "ada quill", True),
        ("the official site of Quillon", "quillon", True),
        ("an interview with Ada Quill (2004)", "ada quill", True),
        ("songs by the Paper Kites", "the paper kites", True),
        ("Quillon Bridge", "quillon", False),
        ("New Quillon Times", "new quillon", False),
        ("Bank of New Quillon", "new quillon", False),
        ("Air travel tips", "air", False),
    ],
)
def test_anchor_texts(text, key, named):
    assert (key in anchor_keys(text)) == named


ITEM = dumps.item("Q1", "Ada", dumps.statement("P856", URL, "url"), enwiki="Ada")
SAMPLES = [
    (formats.WARC, dumps.linking(URL, [("/a", "Ada")]) + wat_record(), warc.read_record),
    (
        formats.WARC,
        b"filedesc://x 0 20080304100000 - 1\nx\nhttp://a.example/ 0 20080304100000 - 6\n<html>\n",
        warc.read_record,
    ),
    (
        formats.WIKIPEDIA,
        dumps.wiki_dump(
            dumps.wiki_page("A", "x\n==External links==\n{{IMDb name|1}} [http://a.example b]") * 2
        ),
        lambda data: wikipedia.read_page(data, ENGLISH),
    ),
    (
        formats.WIKIDATA,
        dumps.wikidata_dump(ITEM, ITEM),
        lambda data: list(wikidata.read_entities(data, "en")),
    ),
    (formats.FORMATTERS, b"property\turl\nP1\thttp://a.example/$1\n", wikidata.read_formatter),
    (formats.DBPEDIA, dumps.triple("K\\u00F6ln", "City").encode() * 2, dbpedia.read_instance),
    (formats.BOOKMARKS, f'2008-03-04,u,"{URL}",a\n'.encode() * 2, bookmarks.read_row),
    (
        formats.NETSCAPE,
        f'<DL><DT><H3>F</H3><DL><DT><A HREF="{URL}" ADD_DATE="1204624800">A</A></DL></DL>'.encode(),
        lambda data: bookmarks.read_netscape(data, "", "utf-8"),
    ),
    (
        formats.PINBOARD,
        json.dumps([{"href": URL, "time": "2008"}] * 2).encode(),
        lambda d: bookmarks.read_pin(d, ""),
    ),
    (
        formats.CDX,
        f"k 20080304100000 {URL} text/html 200 X\n".encode() * 2,
        lambda d: cdx.read_capture(d, "Nbams"),
    ),
    (
        formats.DOCUMENTS,
        json.dumps({"url": URL, "text": "x", "date": "2008-03-04"}).encode(),
        lambda data: documents.iso_date(documents.read_text(data)),
    ),
]


@pytest.mark.parametrize(("expected", "sample", "read"), SAMPLES, ids=[sample[0].name for sample in SAMPLES])
def test_formats_are_told_apart_and_mangled_files_raise_only_value_errors(expected, sample, read):
    assert formats.identify(sample) is expected
    chance, readable = random.Random(1), 0
    for _ in range(400):
        data = bytearray(chance.choice([bytes, gzip.compress])(sample))
        for _ in range(chance.randint(1, 3)):
            at, other = chance.randrange(len(data) + 1), chance.randrange(len(sample))
            data[at : at + chance.choice([0, 1, 9])] = chance.choice(
                [chance.randbytes(1), sample[other : other + 9], b""]
            )
        for record in expected.split(read_blocks(io.BytesIO(data))):
            with suppress(ValueError):
                readable += isinstance(record, tuple) and read(record[1]) is not None
    assert readable
