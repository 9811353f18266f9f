from math import log2

import pytest
from msgspec.structs import astuple

from tests.support.collection import fill, subject, vote
from uristore import entities, evaluation, statistics, summaries
from uristore.curation import curate, undo
from uristore.entities import find
from uristore.evaluation import Agreement, BookmarkOverlap, Comparison

#  Ada (person)  wikipedia  wikidata  bookmarks  gwa       Bo (person)  wikipedia  wikidata  bookmarks
#  a             10         10        4                    e            5          5
#  b             5                    10         3         f                                 4
#  c                                  7
#  d                                             3         Cove (place) has no URIs.
PAPER = [
    *subject("Q1", "Ada", "person"),
    *subject("en:Ada", "Ada", of="Q1"),
    *subject("Q2", "Bo", "person"),
    *subject("Q3", "Cove", "place"),
    *(
        vote(key, f"{name}.example", source, value)
        for key, source, votes in [
            ("en:Ada", "wikipedia", {"a": 10, "b": 5}),
            ("Q1", "wikidata", {"a": 10}),
            ("Q1", "bookmarks", {"a": 4, "b": 10, "c": 7}),
            ("en:Ada", "bookmarks", {"c": 2}),
            ("Q1", "gwa", {"b": 3, "d": 3}),
            ("Q2", "wikipedia", {"e": 5}),
            ("Q2", "wikidata", {"e": 5}),
            ("Q2", "bookmarks", {"f": 4}),
        ]
        for name, value in votes.items()
    ),
]


def cells(rows, kind):
    return {row.source: astuple(row)[2:] for row in rows if row.type == kind}


def test_coverage_as_worked_on_paper(store):
    fill(store, *PAPER)
    counted = statistics.statistics(store)
    assert (counted.entities, counted.uris, counted.stale) == (3, 6, False)
    assert cells(counted.coverage, "person") == {
        "all": (2, 6, 3, 1, 0.5),
        "bookmarks": (2, 4, 2, 1, 0.5),
        "gwa": (2, 2, 1, 0.5, 0.5),
        "wikidata": (2, 2, 1, 1, 0.5),
        "wikipedia": (2, 3, 1.5, 1, 0.5),
    }
    assert cells(counted.coverage, "place") == {"all": (1, 0, 0, 0, 0)}
    assert astuple(counted.coverage[0]) == ("all", "all", 3, 6, 2, 2 / 3, 1 / 3)


def test_overlap_and_rank_metrics_as_worked_on_paper(store):
    fill(store, *PAPER)
    result = evaluation.evaluate(store)
    assert cells(result.coverage, "person")["wiki"] == (2, 3, 1.5, 1, 0.5)
    assert {(row.source, row.other): row.share for row in result.overlap if row.type == "all"} == {
        ("bookmarks", "gwa"): 1 / 4,
        ("bookmarks", "wiki"): 2 / 4,
        ("gwa", "bookmarks"): 1 / 2,
        ("gwa", "wiki"): 1 / 2,
        ("wiki", "bookmarks"): 2 / 3,
        ("wiki", "gwa"): 1 / 3,
    }
    assert result.bookmark_overlap == [
        BookmarkOverlap(10, 1, {"gwa": 1, "wiki": 1}),
        BookmarkOverlap(7, 1, {"gwa": 0, "wiki": 0}),
        BookmarkOverlap(4, 2, {"gwa": 0, "wiki": 0.5}),
    ]
    # Ada's URIs without wiki: b 13, c 7, a 4, d 3. Without bookmarks: a 10, b 8, d 3.
    # Without gwa: b 15, a 14, c 7.
    assert cells(result.quality, "all") == {
        "wiki": pytest.approx((((1 / 3 + 1) / 2 + 0) / 2, (1 / log2(4) + 1) / 2)),
        "bookmarks": pytest.approx((((1 + 1 / 2 + 0) / 3 + 0) / 2, (1 + 1 / log2(3)) / 2)),
        "gwa": pytest.approx(((1 + 0) / 2, 1)),
    }


def test_an_engine_is_compared_without_its_own_votes(store):
    fill(store, *PAPER, vote("Q1", "x.example", "mwmbl", 5), vote("Q1", "b.example", "mwmbl", 10))
    urls = ["http://x.example", "http://b.example", "https://b.example/", "https://www.a.example/"]
    with store.read() as connection:
        ada, cove = (
            evaluation.agreement(connection, find(connection, n), "mwmbl", urls) for n in ("Ada", "Cove")
        )
    assert (ada, cove) == (Agreement(3, 3, 2), Agreement(None, 3, 0))
    assert evaluation.compare("mwmbl", [ada, cove, Agreement(1, 4, 1)]) == Comparison(
        "mwmbl", 3, 2 / 3, 2, 0.3
    )


def test_an_empty_collection(store):
    assert statistics.statistics(store).uris == 0
    assert evaluation.latest(store).quality == []


def test_a_large_collection_gives_kept_figures_that_say_when_they_are_stale(store, monkeypatch):
    def state():
        counted = statistics.statistics(store)
        return counted.uris, counted.stale

    monkeypatch.setattr(summaries, "SMALL", 2)
    monkeypatch.setattr(statistics, "RECOUNTED", 2)
    monkeypatch.setattr(entities, "BATCH", 2)
    fill(store, *PAPER)
    assert evaluation.latest(store) is statistics.latest(store) is None
    assert state() == state() == (6, False)
    fill(store, vote("Q3", "g.example", "gwa", 3))
    evaluation.evaluate(store)
    assert state() == (6, True)
    assert not evaluation.latest(store).stale
    for action, options, uris in (curate, {"hide": True}, 6), (undo, {}, 7):
        with store.write() as connection:
            action(connection, find(connection, "Ada"), "d.example", "ann", **options)
        assert state()[1]
        statistics.refresh(store)
        assert state() == (uris, False)
    monkeypatch.setattr(statistics, "RECOUNTED", 100)
    fill(store, vote("Q3", "h.example", "gwa", 3))
    assert state() == (8, False)


def test_a_write_during_the_count_leaves_it_stale(store):
    def count(_connection):
        fill(store, *PAPER)
        return summaries.Summary()

    assert summaries.refresh(store, count).stale
