import gzip
import io
import json
import random
import zipfile

import msgspec
import pytest

from extractors.datasets import compression
from extractors.errors import InputError
from tests.support import dumps
from tests.support.dumps import item, linking, statement, wiki_dump, wiki_page
from tests.support.importing import InProcess, erase, rows, run_import, uris, votes
from uristore import documents, entities, staging
from uristore.listing import listing
from uristore.store import Store
from workers.imports import finishing, reading
from workers.imports.reading import Checkpoint

COLLECTION = ("subjects", "links", "names", "votes", "captures", "staged_rows", "touched_keys")
ARTICLE = """Ada is a poet.<ref>http://news.example/portrait</ref>
== External links ==
* {{Official website|ada.example}}
* {{IMDb name|123}}
"""
NAMING = {
    "list": (
        "entities",
        "Name;QID;Type;Aliases\nAda Quill;;person;The Quill\nAda Q.;Q1;;\nKite Town;;place;\n",
    ),
    "articles": (
        "wikipedia",
        wiki_dump(
            wiki_page("A. Quill", redirect="Ada Quill"),
            wiki_page("Quills", redirect="List of quills"),
            wiki_page("List of quills"),
            wiki_page("Ada Quill", ARTICLE),
            wiki_page("Kites (band)"),
        ),
    ),
    "german": (
        "wikipedia",
        wiki_dump(wiki_page("Ada Feder", "x\n== Weblinks ==\n[http://feder.example/ada A]"), lang="de"),
    ),
    "types": ("dbpedia", dumps.triple("Kites_(band)", "Band") + dumps.triple("Kites_(band)", "Album")),
    "items": (
        "wikidata",
        dumps.wikidata_dump(
            item(
                "Q1",
                "Ada Quill",
                statement("P856", "https://www.ada.example/index.html", "url"),
                statement("P856", "http://old.example/", "url", start=1999, end=2001),
                statement("P856", "http://wrong.example/", "url", rank="deprecated"),
                statement("P345", "nm0000123", "external-id"),
                lang="mul",
                aliases=["Quillon", "AQ"],
                enwiki="Ada Quill",
                dewiki="Ada Feder",
            ),
            item("Q2", "Kites", enwiki="Kites (band)"),
        ),
    ),
    "properties": ("wikidata", dumps.wikidata_dump(dumps.formatter("P345", "https://www.imdb.com/name/$1/"))),
}
EVIDENCE = {
    "bookmarks": (
        "bookmarks",
        "2005-01-01 u1 http://ada.example/ adaquill poetry\n2006-01-01 u2 http://ada.example/ ada-quill\n"
        "2006-01-01 u1 http://fans.example/ AdaQuill\n2006-01-01 u1 http://toys.example/ kites\n"
        "2006-01-01 u1 http://kites.example/ kites band\n2006-01-01 u1 http://water.example/ aq\n",
    ),
    "more users": (
        "bookmarks",
        "2007-01-01 u3 https://www.ada.example quillon\n2007-01-01 u4 http://ada.example/ quillon\n"
        "2007-01-01 u1 http://ada.example/ quillon\n",
    ),
    "pins": (
        "bookmarks",
        json.dumps([{"href": "http://diary.example/", "tags": "ada_quill", "shared": "no"}]),
    ),
    "archive": (
        "warc",
        dumps.warc_gz(
            linking("http://news.example/portrait", [("/ada", "Ada Quill"), ("#top", "Ada Quill")], 2003),
            linking("http://blog.example/", [("http://ada.example", "A. Quill"), ("/k", "Kites")], 2004),
            dumps.warc_record("revisit", "http://ada.example/", dumps.http(""), "2012-01-01T00:00:00Z"),
            dumps.response("http://ada.example/", "Gone", 2013, status=404),
        ),
    ),
    "index": ("cdx", "example,fans)/ 19980101000000 http://www.fans.example:80/ text/html 200 X 1\n"),
}


@pytest.fixture(autouse=True)
def _in_process(monkeypatch):
    monkeypatch.setattr(reading, "Pool", InProcess)
    monkeypatch.setattr(finishing, "Pool", InProcess)


@pytest.fixture
def sqlite(tmp_path):
    store = Store(f"sqlite:///{tmp_path}/only.sqlite")
    yield store
    store.close()


@pytest.fixture
def file(tmp_path):
    def write(content, name=None):
        path = tmp_path / (name or f"file{abs(hash(content))}")
        if not path.exists():
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def load(store, file, inputs):
    return [run_import(store, kind, file(content)) for kind, content in inputs]


def test_every_source_feeds_one_ranking(store, file):
    load(store, file, [*NAMING.values(), *EVIDENCE.values()])
    found = uris(store, "the quill")
    assert {key: (uri.votes, uri.years) for key, uri in found.items()} == {
        "ada.example": (
            {"wikipedia": 10, "wikidata": 10, "bookmarks": 10, "gwa": 3},
            [2004, 2005, 2006, 2007, 2012],
        ),
        "imdb.com/name/nm0000123": ({"wikipedia": 5, "wikidata": 5}, []),
        "old.example": ({"wikidata": 10}, [1999, 2000, 2001]),
        "news.example/ada": ({"gwa": 3, "gww": 3}, [2003]),
        "feder.example/ada": ({"wikipedia": 5}, []),
        "fans.example": ({"bookmarks": 3}, [1998, 2006]),
    }
    assert (found["ada.example"].uri, found["ada.example"].tags) == ("www.ada.example", ["poetry"])
    assert set(uris(store, "Kites")) == {"kites.example", "blog.example/k"}
    with store.read() as connection:
        listed = {(one.label, one.type) for one in listing(connection).entities}
        assert not entities.find(connection, "Quills")
    assert listed == {("Ada Quill", "person"), ("Kites", "organisation"), ("Kite Town", "place")}


def test_order_staging_and_repeats_change_nothing(store, file, monkeypatch):
    inputs = [list(NAMING.values()), list(EVIDENCE.values())]
    load(store, file, inputs[0] + inputs[1])
    expected = rows(store, *COLLECTION)
    load(store, file, inputs[0] + inputs[1])
    assert rows(store, *COLLECTION) == expected
    monkeypatch.setattr(staging, "DIRECT_ROWS", 0)
    monkeypatch.setattr(staging, "PAGE_ROWS", 2)
    monkeypatch.setattr(staging, "MERGED_PAGES", 2)
    for shuffle in (list.reverse, random.Random(1).shuffle):
        erase(store)
        for group in inputs:
            shuffle(group)
            load(store, file, group)
        assert rows(store, *COLLECTION) == expected


def test_pages_that_wikipedia_cites_later_give_gww(sqlite, file):
    load(sqlite, file, [NAMING["list"], EVIDENCE["archive"]])
    assert votes(sqlite, "Ada Quill", "gww") == {}
    load(sqlite, file, [NAMING["articles"]])
    assert votes(sqlite, "Ada Quill", "gww") == {"news.example/ada": 3}


def test_a_repeat_picks_up_newer_entities(sqlite, file):
    load(sqlite, file, [EVIDENCE["bookmarks"], NAMING["list"], EVIDENCE["bookmarks"]])
    assert votes(sqlite, "Ada Quill", "bookmarks") == {"ada.example": 10, "fans.example": 5}


def test_identifiers_wait_for_their_formatter(sqlite, file):
    table = "property\tlabel\tformatter_url\nP345\tIMDb\thttp://films.example/$1\n"
    first, _ = load(sqlite, file, [NAMING["items"], ("wikidata", table)])
    assert first.counts["identifiers that wait for a formatter"] == 1
    assert votes(sqlite, "Q1", "wikidata")["films.example/nm0000123"] == 5


def test_the_ten_uris_that_most_sites_link_to_displace_others(sqlite, file):
    early = linking("http://a.example/", [(f"http://early.example/{n}", "Ada Quill") for n in range(12)])
    links = [(f"http://late.example/{n}", "Ada Quill") for n in range(10)]
    late = linking("http://b.example/", links) + linking("http://c.example/", links)
    load(sqlite, file, [NAMING["list"], ("warc", early)])
    assert len(votes(sqlite, "Ada Quill", "gwa")) == 10
    load(sqlite, file, [("warc", late)])
    assert set(votes(sqlite, "Ada Quill", "gwa")) == {f"late.example/{n}" for n in range(10)}


def test_a_namesake_takes_back_a_join_and_an_anchor(sqlite, file):
    archive = "warc", linking("http://a.example/", [("/k", "Kites")])
    load(sqlite, file, [NAMING["articles"], NAMING["list"], archive])
    assert votes(sqlite, "Kites (band)", "gwa")
    assert votes(sqlite, "The Quill", "wikipedia")
    namesakes = dumps.wikidata_dump(item("Q8", "Ada Quill"), item("Q9", "Kites", enwiki="Kites (film)"))
    load(sqlite, file, [("wikidata", namesakes)])
    assert not votes(sqlite, "Kites (band)", "gwa")
    assert not votes(sqlite, "The Quill", "wikipedia")


def test_a_redirect_to_a_section_finds_an_entity_but_does_not_name_it(sqlite, file):
    pages = wiki_dump(
        wiki_page("Ada Quill", ARTICLE), wiki_page("Tom Quill", "#REDIRECT [[Ada Quill#Family]]")
    )
    load(sqlite, file, [("wikipedia", pages), ("bookmarks", "2005-01-01 u1 http://tom.example/ tomquill\n")])
    assert list(uris(sqlite, "Tom Quill")) == ["ada.example", "imdb.com/name/nm0000123"]


def test_a_label_does_not_make_a_places_region_optional(sqlite, file):
    marks = (
        "2005-01-01 u1 http://louvre.example/ paris france\n2005-01-01 u1 http://tx.example/ paris texas\n"
    )
    items = dumps.wikidata_dump(item("Q1", "Paris", enwiki="Paris, Texas"))
    load(sqlite, file, [("wikidata", items), ("bookmarks", marks)])
    assert list(uris(sqlite, "Q1")) == ["tx.example"]


def test_an_item_with_no_label_in_the_language_keeps_its_articles_title(sqlite, file):
    items = dumps.wikidata_dump(item("Q1", "Ada Feder", lang="de", dewiki="Ada Feder"))
    load(sqlite, file, [NAMING["german"], ("wikidata", items)])
    with sqlite.read() as connection:
        assert entities.require(connection, "Q1").label == "Ada Feder"


def test_a_citations_archived_copy_dates_it_and_a_fragment_is_no_page(sqlite, file):
    copy = "https://web.archive.org/web/20090304050607/http://a.example/x"
    cited = f"{{{{cite web|url=http://a.example/x|archive-url={copy}}}}}"
    items = dumps.wikidata_dump(
        item("Q1", "Ada", statement("P9991", "7", "external-id"), enwiki="Ada"),
        dumps.formatter("P9991", "https://hash.example/#id=$1"),
    )
    pages = wiki_dump(wiki_page("Ada", f"x\n== External links ==\n{cited}"))
    load(sqlite, file, [("wikipedia", pages), ("wikidata", items)])
    assert {key: uri.years for key, uri in uris(sqlite, "Ada").items()} == {"a.example/x": [2009]}


class Pipe(io.BytesIO):
    """A zip writer that cannot seek puts each member's size after it."""

    def seek(self, *_):
        raise io.UnsupportedOperation


@pytest.mark.parametrize("target", [io.BytesIO, Pipe])
@pytest.mark.parametrize(
    ("cut_before", "records", "damage"),
    [(b"PK\x05\x06", 3, []), (b'{"resources"', 3, []), (None, 2, [True])],
    ids=["in the directory", "in a later member", "in the archive"],
)
def test_a_cut_off_wacz_keeps_what_was_readable(sqlite, file, target, cut_before, records, damage):
    members = [gzip.compress(linking(f"http://a.example/{n}", [], 2003)) for n in range(3)]
    with zipfile.ZipFile(written := target(), "w") as wacz:
        wacz.writestr("indexes/index.cdx.gz", gzip.compress(b" CDX N b a"))
        wacz.writestr("archive/data.warc.gz", b"".join(members))
        wacz.writestr("datapackage.json", '{"resources": []}')
    whole = written.getvalue()
    end = whole.index(cut_before) if cut_before else whole.index(members[2]) + 40
    report = run_import(sqlite, "warc", path := file(whole[:end], "crawl.wacz"))
    assert (report.records, [one.cut_off for one in report.damage]) == (records, damage)
    assert report.notes == [f"the end of {path}, which is cut off"]


def test_each_capture_is_a_document_with_its_place(store, file):
    verse = "<br>".join(f"The paper kite number {n} is flying home to you" for n in "abcdefghijkl")
    members = [
        gzip.compress(record)
        for record in (
            linking("http://a.example/", [], 2003),
            dumps.response("http://a.example/", f"<title>Kite lyrics</title><p>{verse}</p>", 2004),
            dumps.warc_record("conversion", "http://a.example/", b"Title\nText\0", content_type="text/plain"),
        )
    ]
    with zipfile.ZipFile(path := file(b"", "crawl.wacz"), "w") as wacz:
        wacz.writestr("archive/data.warc.gz", b"".join(members))
        wacz.writestr("datapackage.json", "{}")
    texts = file(
        '{"url": "http://a.example", "title": "T", "text": "Words", "date": 1969}\n{"url": "x", "text": ""}'
    )
    for _ in range(2):
        assert not run_import(store, "warc", path).notes
        assert [(one.place, one.unit) for one in run_import(store, "documents", texts).damage] == [
            (2, "line")
        ]
    with store.read() as connection:
        found = documents.by_id(connection, documents.versions(connection, "a.example")).values()
    name = f"{path}#archive/data.warc.gz"
    assert [(one.title, one.date, one.file, one.offset, bool(one.packed_html)) for one in found] == [
        ("Links", "2003-05-01T10:00:00Z", name, 0, False),
        ("Kite lyrics", "2004-05-01T10:00:00Z", name, len(members[0]), True),
        ("Title", "2010-05-01T10:00:00Z", name, len(members[0] + members[1]), False),
        ("T", "1969", str(texts), 1, False),
    ]


def test_damage_is_counted_and_located(store, file):
    pages = [wiki_page(title) for title in ("One", "Two", "x" * 600, "Four", "Five")]
    dump = wiki_dump(*pages).replace(b"Two</title>", b"Two")[:-40]
    report = run_import(store, "wikipedia", file(dump))
    assert (report.counts["entities"], report.damaged) == (2, 3)
    assert [(one.place, one.cut_off) for one in report.damage] == [(7, False), (11, False), (19, True)]
    report = run_import(
        store,
        "entities",
        file("id,name,site,qid,type\n1970,One,http://a.example,,\n,Two,,12,\n,Three,,,planet\n"),
    )
    assert [(one.place, one.reason[:12]) for one in report.damage] == [
        (3, "'12' is not "),
        (4, "the type 'pl"),
    ]


def test_reading_resumes_at_any_checkpoint(sqlite, file, monkeypatch):
    monkeypatch.setattr(reading, "CHUNK_RECORDS", 2)
    monkeypatch.setattr(compression, "BLOCK_BYTES", 400)
    monkeypatch.setattr(reading.Batch, "full", True)
    lines = [dumps.triple(f"Town_{n}", "City") for n in range(12)]
    paths = file("".join(lines[:9]) + "junk\n"), file(gzip.compress("".join(lines[9:]).encode()))
    saved = []
    whole = run_import(sqlite, "dbpedia", *paths, advance=lambda _, done, at: saved.append(at))
    assert any('"offset"' in checkpoint for checkpoint in saved)
    for checkpoint in saved:
        erase(sqlite)
        left = len(lines) - json.loads(checkpoint)["report"]["counts"]["types"]
        assert (
            run_import(sqlite, "dbpedia", *paths, at=msgspec.json.decode(checkpoint, type=Checkpoint))
            == whole
        )
        assert len(rows(sqlite, "subjects")["subjects"]) == left


@pytest.mark.parametrize(
    ("kind", "content", "message"),
    [
        ("warc", NAMING["items"][1], "is Wikidata's JSON; use `entrawl import wikidata`"),
        ("entities", EVIDENCE["archive"][1], "is a web archive"),
        ("bookmarks", EVIDENCE["index"][1], "is a CDX index"),
        ("wikipedia", "<!DOCTYPE html><title>404</title>", "is a web page"),
        ("documents", '{"name": "x"}', "JSON with other fields; expected JSON Lines of url"),
        ("cdx", "Ada Quill\n", "is not a CDX"),
        ("dbpedia", "\n", "is empty"),
        ("warc", gzip.compress(b"WARC/1.0", mtime=0)[:11], "cut off"),
        ("warc", b"PK\x03\x04 and no more", "zip file that is cut off"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 10 else "",
)
def test_a_file_of_the_wrong_kind_is_named(file, kind, content, message):
    with pytest.raises(InputError, match=message):
        run_import(None, kind, file(content))


@pytest.mark.parametrize(
    ("kind", "records", "name", "uri"),
    [
        ("wikipedia", 245, "de:Berlin", "berlinbibliographie.zlb.de"),
        ("wikidata", 2640, "Q42", "imdb.com/name/nm0010930"),
        ("dbpedia", 17_085, "!!!", None),
        ("bookmarks", 25_559, "Haskell", "book.realworldhaskell.org/read"),
        ("warc", 1210, "Leonardo da Vinci", "en.wikipedia.org/wiki/Leonardo_da_Vinci"),
    ],
)
def test_real_files_are_read_without_damage(sqlite, file, shared, kind, records, name, uri):
    run_import(sqlite, "entities", file("Haskell\nLeonardo da Vinci\n"))
    report = run_import(sqlite, kind, shared / "data" / kind)
    assert report.records == records
    assert all(one.cut_off and "head49-cut" in one.file for one in report.damage)
    assert any("SOURCES.md" in note for note in report.notes)
    assert uri in (uris(sqlite, name) or [None])
