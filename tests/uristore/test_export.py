import csv
import io
import json

import pytest
from pyarrow import parquet

from extractors.errors import EntrawlError, InputError
from extractors.uris import unify
from tests.support.collection import fill, subject, vote
from uristore import entities
from uristore.captures import PageCheck, YearCapture
from uristore.curation import curate
from uristore.documents import StoredDocument
from uristore.export import tables
from uristore.export.files import whole_file
from uristore.export.kinds import Selection, choose_format, export


@pytest.fixture
def exported(store, monkeypatch):
    monkeypatch.setattr(entities, "BATCH", 1)
    monkeypatch.setattr(tables, "BATCH", 2)
    monkeypatch.setattr(tables, "ROW_GROUP_BYTES", 1)
    fill(
        store,
        *subject("Q1", "=Ada", "person", aliases=["+A", "Añа"]),
        *subject("name:cove", "Cove", "place"),
        vote("Q1", "www.a.example", "wikidata", 10, years=[2001], tags="@home"),
        vote("Q1", "b.example", "gwa", 3),
        vote("name:cove", "c.example", "gwa", 3),
        YearCapture("a.example", 2009, "wayback", "20090101000000", "https://archive.example/a"),
        PageCheck("a.example", 1, True, None, " -1+2", 'Say "hi",\nAda'),
        *(StoredDocument.of(unify(f"http://{host}.example/"), host, "Text", "2009") for host in "abcd"),
    )
    with store.write() as connection:
        ada = entities.find(connection, "Q1")
        curate(connection, ada, "a.example", "ann", vote=2)
        curate(connection, ada, "b.example", "bo", hide=True)

    def exported(what, form="jsonl", **selection):
        file = io.BytesIO()
        with store.read() as connection:
            count = export(connection, what, form, Selection(**selection), file)
        file.seek(0)
        if form == "parquet":
            rows = parquet.read_table(file).to_pylist(maps_as_pydicts="strict")
        elif form == "csv":
            rows = list(csv.DictReader(io.TextIOWrapper(file, "utf-8", newline="")))
        else:
            rows = list(map(json.loads, file))
        assert count == len(rows)
        return rows

    return exported


def test_uris_carry_their_rank_and_curators(exported):
    rows = exported("uris")
    assert [(row["entity"], row["rank"], row["uri"], row["votes"], row["hidden"]) for row in rows] == [
        ("Q1", 1, "www.a.example", {"wikidata": 10, "user": 2}, False),
        ("Q1", None, "b.example", {"gwa": 3}, True),
        ("name:cove", 1, "c.example", {"gwa": 3}, False),
    ]
    curators = [[(one["origin"], one["vote"], one["hidden"]) for one in row["curators"]] for row in rows]
    assert curators == [[("ann", 2, False)], [("bo", None, True)], []]


def test_parquet_holds_what_json_lines_does(exported):
    for what in ("uris", "entities", "documents"):
        assert exported(what, "parquet") == exported(what) != []
        assert exported(what, "parquet", kind="work") == []


def test_no_csv_cell_is_a_formula(exported):
    row = exported("uris", "csv")[0]
    assert (row["label"], row["title"], row["tags"]) == ("'=Ada", "' -1+2", "'@home")
    assert (row["snippet"], row["years"]) == ('Say "hi",\nAda', "2001|2009")
    assert json.loads(row["votes"]) == {"wikidata": 10, "user": 2}
    assert exported("entities", "csv")[0]["aliases"] == "'+A|Añа"


def test_names_and_types_confine_an_export(exported):
    assert [row["qid"] for row in exported("entities", names=["cove", "+a", "Q1"])] == [None, "Q1"]
    assert [row["label"] for row in exported("uris", names=["cove"], kind="Place")] == ["Cove"]
    assert exported("uris", names=["Q1"], kind="place") == []
    assert [row["title"] for row in exported("documents")] == list("abcd")
    assert [row["title"] for row in exported("documents", kind="person")] == ["a"]
    with pytest.raises(InputError, match="did you mean 'Cove'"):
        exported("uris", names=["Covy"])


@pytest.mark.parametrize(
    ("what", "form", "name", "chosen"),
    [
        ("uris", None, "", "jsonl"),
        ("uris", None, "all.2027.CSV", "csv"),
        ("uris", None, "all.ndjson", "jsonl"),
        ("uris", "parquet", "all.dat", "parquet"),
        ("warc", None, "pages", "warc.gz"),
        ("warc", None, "pages.warc", "warc"),
    ],
)
def test_formats(what, form, name, chosen):
    assert choose_format(what, form, name) == chosen


@pytest.mark.parametrize(
    ("what", "name"), [("uris", "a.xlsx"), ("uris", "a.csv.gz"), ("warc", "a.json"), ("x", "")]
)
def test_formats_that_do_not_exist(what, name):
    with pytest.raises(InputError, match="cannot"):
        choose_format(what, None, name)


def write(path, meanwhile=lambda: None, **options):
    with whole_file(path, **options) as file:
        file.write(b"new")
        meanwhile()


def test_a_file_is_replaced_only_on_request_and_only_whole(tmp_path):
    def fill_the_disk():
        raise OSError(28, "No space left on device")

    path = tmp_path / "out.csv"
    with pytest.raises(InputError, match="exists"):
        write(path, lambda: path.write_text("old"))
    with pytest.raises(InputError, match="exists"):
        write(path)
    with pytest.raises(EntrawlError, match="No space"):
        write(path, fill_the_disk, overwrite=True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
    write(path, overwrite=True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["new"]
    for place, message in (tmp_path, "a folder"), (tmp_path / "absent/out.csv", "No such file"):
        with pytest.raises(InputError, match=message):
            write(place, overwrite=True)
