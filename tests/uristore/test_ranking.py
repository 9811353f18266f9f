import pytest

from extractors.errors import InputError
from tests.support.collection import fill, subject, vote
from uristore.captures import PageCheck, SubjectReading, YearCapture
from uristore.curation import curate, undo
from uristore.entities import find
from uristore.ranking import ranked

BAND = [
    *subject("Q1", "The Motleys"),
    *subject("en:M", "Motleys", of="Q1"),
    vote("Q1", "https://band.example/", "wikidata", 10, origin="P856"),
    vote("Q1", "band.example/index.html", "wikipedia", 5),
    vote("en:M", "www.band.example", "wikipedia", 10),
    vote("en:M", "fans.example", "bookmarks", 7, years=[2005], tags="new-wave fans"),
]


def uris(store, **options):
    with store.read() as connection:
        return ranked(connection, find(connection, "Q1"), **options)


def scores(store, **options):
    return [(uri.key, uri.score) for uri in uris(store, **options)]


def act(store, action, *arguments, **options):
    with store.write() as connection:
        action(connection, find(connection, "Q1"), *arguments, **options)


def test_a_score_sums_each_sources_best_vote_over_linked_subjects(store):
    fill(store, *BAND)
    best = uris(store, explain=True)[0]
    assert (best.uri, best.url, best.score) == ("www.band.example", "http://www.band.example/", 20)
    assert best.votes == {"wikidata": 10, "wikipedia": 10}
    assert [(reason.source, reason.vote, reason.origin, reason.subject) for reason in best.explanation] == [
        ("wikidata", 10, "P856", "Q1"),
        ("wikipedia", 10, "", "en:M"),
        ("wikipedia", 5, "", "Q1"),
    ]


def test_ties_break_by_evidence(store):
    order = ["z-alive", "y-about", "x-prior", "w-dated", "a", "b", "a-namesake", "a-dead"]
    fill(
        store,
        *subject("Q1", "The Motleys"),
        *(vote("Q1", f"{name}.example", "wikidata", 5, prior=int("prior" in name)) for name in order),
        PageCheck("z-alive.example", 1, True),
        PageCheck("a-dead.example", 1, False, "http_404"),
        SubjectReading("Q1", "y-about.example", True),
        SubjectReading("Q1", "a-namesake.example", False),
        SubjectReading("Q2", "b.example", True),
        YearCapture("w-dated.example", 2001, "wayback", "20010101000000"),
    )
    assert [uri.key.removesuffix(".example") for uri in uris(store)] == order


def test_years_captures_texts_and_filters(store):
    fill(
        store,
        *BAND,
        YearCapture("fans.example", 2009, "local", "20090101000000"),
        YearCapture("fans.example", 2009, "wayback", "20090601000000", "https://archive.example/2009"),
        PageCheck("fans.example", 1, False, "http_404", "Fans", "Welcome"),
        SubjectReading("en:M", "fans.example", True, "Fans ...", "The Motleys play"),
    )
    [fans] = uris(store, year=2009)
    assert (fans.years, fans.tags, fans.alive) == ([2005, 2009], ["new-wave", "fans"], False)
    assert (fans.title, fans.snippet) == ("Fans", "The Motleys play")
    assert fans.archived(2009) == "https://archive.example/2009"
    assert fans.archived(2005) == "https://web.archive.org/web/20050701/http://fans.example/"
    assert uris(store, year=2005) == uris(store, tag="New Wave") == uris(store, source="Bookmarks") == [fans]
    assert uris(store, year=2006) == []
    assert scores(store, source="wikidata") == scores(store, limit=1) == [("band.example", 20)]


def test_curators_add_rate_and_tag_as_one_source(store):
    fill(store, *BAND)
    act(store, curate, "zine.example/1", "ann")
    act(store, curate, "https://www.fans.example/", "ann", vote=9)
    act(store, curate, "fans.example", "ann", vote=2)
    act(store, curate, "fans.example", "bo", vote=4)
    act(store, curate, "band.example", "bo", tags=["Official Site"])
    act(store, curate, "band.example", "bo", tags=["tour"])
    fill(store, *BAND)
    assert scores(store) == [("band.example", 20), ("fans.example", 11), ("zine.example/1", 5)]
    assert uris(store)[0].tags == ["official-site", "tour"]
    act(store, undo, "fans.example", "bo")
    act(store, undo, "zine.example/1", "ann")
    assert scores(store) == [("band.example", 20), ("fans.example", 9)]


def test_the_latest_verdict_decides_whether_a_uri_shows(store):
    fill(store, *BAND)
    act(store, curate, "band.example", "ann", hide=True)
    act(store, curate, "band.example", "bo", tags=["spam"])
    fill(store, *BAND)
    assert scores(store) == [("fans.example", 7)]
    assert [uri.hidden for uri in uris(store, explain=True)] == [False, True]
    act(store, curate, "band.example", "bo", vote=1)
    assert scores(store)[0] == ("band.example", 21)


def test_a_vote_can_be_changed_after_its_subject_is_linked(store):
    fill(store, *subject("name:m", "M"))
    with store.write() as connection:
        curate(connection, find(connection, "M"), "zine.example", "ann", vote=9)
    fill(store, *subject("Q1", "The Motleys"), *subject("name:m", "M", of="Q1"))
    assert scores(store) == [("zine.example", 9)]
    act(store, curate, "zine.example", "ann", vote=1)
    assert scores(store) == [("zine.example", 1)]


def test_votes_that_make_no_sense_are_refused(store):
    fill(store, *BAND)
    for action, url, curator, options, message in [
        (curate, "band.example", "ann", {"vote": 11}, "from 1 to 10"),
        (curate, "band.example", "ann", {"vote": 1, "hide": True}, "either"),
        (curate, "javascript:go()", "ann", {}, "no http"),
        (curate, "band.example", " ", {}, "curator's name"),
        (curate, "band.example", "ann", {"tags": ["\x1b[2J"]}, "a tag"),
        (curate, "bnad.example", "ann", {"hide": True}, "no URI bnad.example"),
        (undo, "band.example", "ann", {}, "has not voted"),
    ]:
        with pytest.raises(InputError, match=message):
            act(store, action, url, curator, **options)
