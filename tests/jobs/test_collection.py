import json
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest
from warcio import ArchiveIterator

from entrawl import Entrawl, InputError
from tests.support import pywb
from tests.support.collection import fill, subject, vote
from tests.support.services import synthetic
from tests.support.web import Web, page, redirect, status
from uristore import summaries
from uristore.captures import PageCheck, YearCapture
from uristore.songs import SongResult, StoredSong


@pytest.fixture
def api():
    with Entrawl() as api:
        fill(
            api._workspace.store,
            *subject("Q1", "Mira Voss", "person", fame=9, aliases=["Voss"]),
            *subject("Q2", "Voss", "place"),
            vote("Q1", "www.voss.example", "wikidata", 10, origin="P856"),
            vote("Q1", "voss.example", "bookmarks", 4, years=[2004, 2005], tags="cello"),
            vote("Q1", "zine.example/voss", "wikipedia", 5),
            YearCapture("voss.example", 2011, "wayback", "20110101000000", "https://archive.example/2011"),
            PageCheck("zine.example/voss", 1, False, "http_404", "\x1b[2JAn interview"),
        )
        yield api


def test_looking_up(api, entrawl):
    found = entrawl("uris", "VOSS", "--explain")
    assert "Chose Mira Voss (Q1, person)" in found.stderr
    assert "Voss (Q2, place)" in found.stderr
    assert "score 14: wikidata 10, bookmarks 4 | 2004-2005, 2011 | #cello" in found.stdout
    assert "- wikidata (P856): 10, for Q1" in found.stdout
    assert "\x1b" not in found.stdout
    assert "https://archive.example/2011" in entrawl("uris", "q1", "--year", 2011).stdout
    [best] = entrawl.json("uris", "Mira Voss", "--limit", 1)
    assert {name: best[name] for name in ("uri", "url", "score", "votes", "years", "tags")} == {
        "uri": "www.voss.example",
        "url": "http://www.voss.example/",
        "score": 14,
        "votes": {"wikidata": 10, "bookmarks": 4},
        "years": [2004, 2005, 2011],
        "tags": ["cello"],
    }
    missed = entrawl("uris", "Mira Foss", "--json")
    assert (missed.stdout, "did you mean 'Mira Voss'" in missed.stderr) == ("", True)


def test_voting_and_exporting(api, entrawl, tmp_path):
    added = entrawl("vote", "Q1", "fans.example", 9, "--tag", "fans", "--curator", "ann")
    assert "fans.example is number 2 for Mira Voss" in added.stdout
    assert "hidden" in entrawl("vote", "Q1", "zine.example/voss", "--hide", "--curator", "bo").stdout
    assert "from 1 to 10" in entrawl("vote", "Q1", "fans.example", 11, status=2).stderr
    entrawl("export", "uris", "--file", "-", "-o", "voss.csv", stdin="NAME\r\nmira voss\r\n")
    assert '""origin"":""ann""' in (tmp_path / "voss.csv").read_text()
    assert "exists" in entrawl("export", "uris", "-o", "voss.csv", status=2).stderr
    entrawl("vote", "Q1", "zine.example/voss", "--undo", "--curator", "bo")
    assert [uri.score for uri in api.uris("Q1")] == [14, 9, 5]
    assert json.loads(entrawl("export", "entities", "--type", "place").stdout)["label"] == "Voss"


def test_lyrics_export_as_records_or_files(api, entrawl, tmp_path):
    song = SongResult("The Tin Herons", "Slack Water", "found", lyrics="The tide is out")
    fill(api._workspace.store, StoredSong.of(song, 1))
    [record] = entrawl.json(
        "export", "lyrics", "--file", "-", stdin="Title,Artist\nSlack Water,the tin herons"
    )
    assert record["lyrics"] == "The tide is out"
    entrawl("export", "lyrics", "--folder", "words")
    assert (tmp_path / "words/The Tin Herons - Slack Water.txt").read_text() == "The tide is out\n"
    with pytest.raises(InputError, match="only entities have a type"):
        api.export("lyrics", tmp_path / "lyrics.csv", kind="person")


def test_stats_and_evaluation(api, entrawl):
    assert "2 entities and 2 URIs" in entrawl("stats").stdout
    tables = [line.split() for line in entrawl("evaluate").stdout.splitlines()]
    assert ["person", "wiki", "0.500", "1.000"] in tables
    assert ["4", "1", "1.000"] in tables


def test_the_python_api(api, tmp_path, monkeypatch):
    monkeypatch.setattr(summaries, "SMALL", 1)
    assert api.find("voss") == api.suggest("vo") == api.listing().entities
    assert api.aliases("Q1") == ["Voss"]
    assert (api.stats().uris, api.last_evaluation()) == (2, None)
    api.vote(api.near("Mira Vos")[0], "fans.example", curator="ann", tags="fans")
    assert [uri.key for uri in api.uris("Q1", tag="fans")] == ["fans.example"]
    assert (api.last_stats().stale, api.stats().uris) == (True, 3)
    assert api.evaluate() == api.last_evaluation()
    api.unvote("Q1", "fans.example", curator="ann")
    assert api.export("uris", tmp_path / "uris.parquet", names="Q1") == 2
    with pytest.raises(InputError, match="no entity is called"):
        api.export("uris", tmp_path / "none.csv", names=["Nobody"])
    assert not (tmp_path / "none.csv").exists()


def test_comparing_with_an_engine(api, entrawl):
    hits = [{"url": url, "title": "Voss"} for url in ("http://other.example/", "https://voss.example/")]
    with Web() as web:
        web.add("/search", synthetic({"results": hits}), synthetic({"results": []}))
        settings = {"URL": web.url(), "ENABLED": "true", "RATE": "0"}
        entrawl.env = {f"ENTRAWL_SOURCES__SEARXNG__{name}": value for name, value in settings.items()}
        compared = entrawl.json("evaluate", "--engine", "searxng")
    assert compared == [
        {"engine": "searxng", "entities": 1, "top_found": 1, "mean_position": 2, "recall": 0.5}
    ]
    assert web.arrivals[0].query["q"].lower() == "mira voss"


def test_fetched_pages_export_as_a_warc_that_pywb_replays(api, entrawl, tmp_path):
    latin = "<title>Café</title><p>Mira Voss plays at the café.</p>".encode("latin-1")
    with Web() as web:
        home = web.add(
            "/home", page(latin, "text/html; charset=latin-1", headers={"Set-Cookie": "id=secret"})
        )
        moved, gone = (
            web.add("/old", redirect(web.add("/new", "<p>Moved</p>"))),
            web.add("/gone", status(404)),
        )
        entrawl("crawl", home, moved, gone)
    api.vote("Q1", moved, curator="ann")
    warc = tmp_path / "pages.warc.gz"
    assert "3 records" in entrawl("export", "warc", "-o", warc).stderr
    checked = subprocess.check_output(
        [Path(sys.executable).with_name("warcio"), "check", "-v", warc], text=True
    )
    assert checked.count("digest pass") == 4
    (tmp_path / "pywb").mkdir()
    with pywb.serve(tmp_path / "pywb", [warc]) as archive:
        with urlopen(f"{archive}/2030id_/{home}") as reply:
            assert (reply.read(), reply.headers.get_content_charset()) == (latin, "latin-1")
        with urlopen(f"{archive}/2030mp_/{moved}") as reply:
            assert b"<p>Moved</p>" in reply.read()
    api.export("warc", tmp_path / "voss.warc", names="Q1")
    with (tmp_path / "voss.warc").open("rb") as file:
        targets = [record.rec_headers.get("WARC-Target-URI") for record in ArchiveIterator(file)]
    assert targets == [None, web.url("/new"), moved]
