import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import delete

from crawler.sources.base import Query
from extractors.uris import unify
from uristore.documents import StoredDocument
from uristore.rows import save
from uristore.schema.pages import documents
from uristore.search import SearchIndex
from uristore.store import Store
from workers.local import Local

PAGES = {
    "a": ("Motörhead", "They play rock and roll in Köln, in C# and C++.", "1999-05-02"),
    "b": ("Rock", "Roll the rock and then roll it back. NOT title:x", "2004"),
    "c": ("", "私は東京都に住んでいます。AC/DCと+44が好き。", None),
    "d": ("Forty-four", "Route 44 is no band like !!!, and 京 is far from 東.", "2004-12-31T23:59:58"),
}


def add(store, pages):
    rows = [StoredDocument.of(unify(f"http://x.example/{name}"), *page) for name, page in pages.items()]
    with store.write() as connection:
        save(connection, rows)


def names(index, *phrases, **options):
    return [hit.url.rpartition("/")[2] for hit in index.search(phrases, **options).hits]


@pytest.fixture
def sqlite(tmp_path):
    store = Store(f"sqlite:///{tmp_path}/one.sqlite")
    add(store, PAGES)
    return store


def test_queries_are_phrases_and_never_syntax(store, tmp_path):
    add(store, PAGES)
    index = SearchIndex(store, tmp_path / "index")
    for phrases, expected in [
        (["rock and roll"], "a"),
        (["Rock & Roll"], "a"),
        (["rock", "roll"], "ab"),
        (["motorhead", "KOLN"], "a"),
        (["motorhead they"], ""),
        (["roc"], ""),
        (["東京"], "c"),
        (["ac/dc"], "c"),
        (["+44"], "c"),
        (["44"], "cd"),
        (["c++", "C#"], "a"),
        (["C"], ""),
        (["NOT title:x"], "b"),
        (["rock OR 44"], ""),
        (['"roll*'], "ab"),
        (["*"], ""),
        (["!!!"], "d"),
        (["!!!", "rock"], ""),
        (["x" * 70_000], ""),
        (["\ud800\0"], ""),
        ([], ""),
    ]:
        assert "".join(sorted(names(index, *phrases))) == expected, phrases
        assert index.search(phrases, limit=0).total == len(expected)


async def test_the_local_engine_gives_dated_stored_hits(sqlite, tmp_path):
    engine = Local(SearchIndex(sqlite, tmp_path / "index"))
    results = await engine.search(None, Query(words=("roll rock",), year=2004), 10)
    assert results.total == 1
    (hit,) = results.hits
    assert (hit.title, hit.timestamp, hit.document, hit.snippet) == (
        "Rock",
        "20040101000000",
        2,
        PAGES["b"][1],
    )
    assert (await engine.search(None, Query(("route",)), 1)).hits[0].timestamp == "20041231235958"


def test_order_does_not_depend_on_the_order_of_import(tmp_path):
    pages = [(f"p{n}", ("", "the same words", None)) for n in range(60)]
    orders = []
    for n, order in enumerate((pages, pages[::-1])):
        store = Store(f"sqlite:///{tmp_path}/{n}.sqlite")
        index = SearchIndex(store, tmp_path / f"index{n}")
        for half in (order[:25], order[25:]):
            add(store, dict(half))
            index.catch_up()
        assert index.search(["same"], limit=3).total == 60
        orders.append(names(index, "same", limit=3))
    assert orders[0] == orders[1]


def test_sharers_of_a_folder_index_each_document_once(sqlite, tmp_path):
    indexes = [SearchIndex(sqlite, tmp_path / "index") for _ in range(3)]

    def add_and_find(n):
        add(sqlite, {f"new{n}": ("", f"fresh number{n}", None)})
        return names(indexes[n % 3], f"number{n}")

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(add_and_find, range(9))) == [[f"new{n}"] for n in range(9)]
    assert [index.search(["fresh"]).total for index in indexes] == [9, 9, 9]


@pytest.mark.parametrize(
    ("pattern", "content"), [("meta.json", b"{"), ("*.term", b""), ("*.idx", b"junk" * 99), ("*.pos", None)]
)
def test_a_damaged_index_is_rebuilt(sqlite, tmp_path, pattern, content):
    SearchIndex(sqlite, tmp_path / "index").catch_up()
    (path,) = (tmp_path / "index").rglob(pattern)
    path.unlink() if content is None else path.write_bytes(content)
    assert names(SearchIndex(sqlite, tmp_path / "index"), "rock and roll") == ["a"]


def test_an_index_deleted_while_open_is_rebuilt(sqlite, tmp_path):
    index = SearchIndex(sqlite, tmp_path / "index")
    index.catch_up()
    shutil.rmtree(tmp_path / "index")
    add(sqlite, {"e": ("", "more rock", None)})
    assert index.search(["rock"]).total == 3
    assert (tmp_path / "index").stat().st_mode & 0o077 == 0


def test_an_index_of_other_documents_is_rebuilt(sqlite, tmp_path):
    SearchIndex(sqlite, tmp_path / "index").catch_up()
    with sqlite.write() as connection:
        connection.execute(delete(documents).where(documents.c.id == 4))
    add(sqlite, {"e": ("", "takes the same id", None)})
    assert names(SearchIndex(sqlite, tmp_path / "index"), "same id") == ["e"]

    other = Store(f"sqlite:///{tmp_path}/other.sqlite")
    add(other, {"f": ("", "rock", None)})
    assert names(SearchIndex(other, tmp_path / "index"), "rock") == ["f"]
