from itertools import permutations

from sqlalchemy import select

from extractors.uris import unify
from uristore import documents
from uristore.captures import PageCheck, SubjectReading, YearCapture
from uristore.documents import StoredDocument
from uristore.rows import save
from uristore.subjects import Name, Subject, name_rows
from uristore.votes import Vote, year_bits, years_of


def merged(store, *rows):
    kind = type(rows[0])
    with store.write() as connection:
        connection.execute(kind.table.delete())
        save(connection, rows)
        return [kind(*row) for row in connection.execute(select(kind.table))]


def test_votes_merge_alike_in_any_order_and_when_repeated(store):
    key = ("Q1", "zoo.example", "wikidata")
    votes = [
        Vote(*key, "https://zoo.example/", 5, 20, 20, "P1", 9, year_bits([2001])),
        Vote(*key, "http://www.zoo.example/", 10, 10, 10, "P856", 3, year_bits([2052])),
        Vote(*key, "http://www.zoo.example/index.html", 5, 30, 30, "P2"),
    ]
    expected = Vote(*key, "http://www.zoo.example/", 10, 10, 30, "P856", 3, year_bits([2001, 2052]))
    for order in permutations(votes):
        assert merged(store, *order, *order) == [expected]


def test_impossible_years_are_dropped():
    assert years_of(year_bits([1066, 1990, 2004, 2004, 9999])) == [1990, 2004]


def test_a_subject_keeps_what_a_later_source_does_not_know(store):
    rows = Subject("Q1", "Zoo", "place", "a zoo\0", 7), Subject("Q1", "The Zoo")
    assert merged(store, *rows) == [Subject("Q1", "The Zoo", "place", "a zoo", 7)]


def test_a_title_outranks_an_alias_with_the_same_key(store):
    for order in permutations(name_rows("Q1", ["Zoo"], ["ZOO", "x" * 1000])):
        assert merged(store, *order) == [Name("zoo", "Q1", "Zoo", 0)]


def test_the_earliest_capture_of_a_year_is_kept_with_its_link(store):
    early = YearCapture("zoo.example", 2004, "wayback", "20040101000000", "https://archive.example/1")
    late = YearCapture("zoo.example", 2004, "wayback", "20041231000000", "https://archive.example/2")
    assert merged(store, early, late) == merged(store, late, early) == [early]


def test_a_dead_page_keeps_its_text(store):
    alive, dead = (
        PageCheck("zoo.example", 1, True, None, "Zoo"),
        PageCheck("zoo.example", 2, False, "http_404"),
    )
    expected = [PageCheck("zoo.example", 2, False, "http_404", "Zoo")]
    assert merged(store, alive, dead) == merged(store, dead, alive) == expected


def test_reading_a_page_adds_to_its_search_hit(store):
    rows = (
        SubjectReading("Q1", "zoo.example", snippet="lions"),
        SubjectReading("Q1", "zoo.example", about=True),
    )
    assert merged(store, *rows) == [SubjectReading("Q1", "zoo.example", True, None, "lions")]


def test_a_later_search_hit_does_not_replace_what_the_page_said(store):
    read = SubjectReading("Q1", "zoo.example", True, "Zoo", "lions")
    assert merged(store, read, SubjectReading("Q1", "zoo.example", None, "Hit", "tickets")) == [read]


def test_each_capture_is_a_document_but_an_unchanged_live_page_is_one(store):
    uri = unify("https://zoo.example/")
    rows = [
        StoredDocument.of(uri, "Zoo", "Löwen", date, file)
        for date in ("2004", "2005")
        for file in ("a", None)
    ]
    with store.write() as connection:
        save(connection, rows + rows)
        stored = documents.after(connection, 0, 10).values()
    assert [(row.date, row.file, row.text) for row in stored] == [
        ("2004", "a", "Löwen"),
        ("2004", None, "Löwen"),
        ("2005", "a", "Löwen"),
    ]


def test_of_two_copies_with_one_date_the_later_stored_is_the_latest(store):
    uri = unify("https://zoo.example/")
    copies = [("first", "2005"), ("edited", "2005"), ("undated", None), ("old", "2004")]
    with store.write() as connection:
        assert documents.latest(connection, uri.key) is None
        save(connection, [StoredDocument.of(uri, "Zoo", *copy) for copy in copies])
        assert list(documents.versions(connection, uri.key).values()) == [None, "2004", "2005", "2005"]
        assert documents.latest(connection, uri.key).text == "edited"


def test_more_documents_can_be_asked_for_than_a_query_takes_parameters(store):
    with store.write() as connection:
        save(connection, [StoredDocument.of(unify("https://zoo.example/"), "Zoo", "lions", None)])
        assert list(documents.by_id(connection, range(70_000, 0, -1))) == [1]
