"""Song jobs through the command line, on an invented web."""

import gzip

import pytest

from entrawl.demo.web import Web
from tests.support.commands import Commands
from tests.support.parking import PARKED, archive
from tests.support.songs import (
    ARTIST,
    CAPTCHA,
    CHORUS,
    FIRST,
    LYRICS,
    OTHER,
    THIRD,
    TITLE,
    TRACKS,
    WORKED_EXAMPLE,
    breaks,
    lrc,
    serve_lady_madonna,
    site_page,
    song_page,
    write_flac,
)
from tests.support.web import Web as Archive

SOURCES = ("searxng", "lrclib", "cdx", "wikipedia")
MISHEARD = LYRICS.replace("candle", "sandal")


@pytest.fixture
def web(entrawl):
    with Web() as web:
        entrawl.env |= web.environment(*SOURCES)
        yield web


def publish(web, title, sites, html=None, words="lyrics", **options):
    """Pages that the engine gives for this title. By default they hold the song."""
    for number, site in enumerate(sites):
        path = f"/{title.replace(' ', '-')}/{number}"
        web.page(site, path, f"{ARTIST} {title} {words}", html=html or song_page(title=title), **options)


def fill(web):
    publish(web, "Clear", "a", song_page(MISHEARD, title="Clear"))
    publish(web, "Clear", "bc")
    publish(web, "Clear", "d", words="letra")
    publish(web, "Foreign", "ab", words="letra")
    publish(web, "Listed", "abc", site_page("<div>" + "<br>".join(TRACKS) + "</div>", title="Listed"))
    publish(web, "Sibling", "abc", song_page(OTHER, title="Paper Aeroplanes"))
    publish(web, "Sibling", "d")
    publish(web, "Namesake", "abc", song_page(OTHER, "The Tin Herons", "Namesake"))
    publish(web, "Namesake", "d")
    publish(web, "Original", "abc", song_page(OTHER, title="Original (Gull Remix)"))
    web.track(ARTIST, "Original (Gull Remix)", OTHER)
    publish(web, "Wordless", "a", site_page("<p>Música instrumental</p>", title="Wordless"))
    publish(web, "Wordless", "b", song_page(THIRD, title="Wordless"))
    web.track(ARTIST, "Wordless", None)
    web.track(ARTIST, "Notice", "[Instrumental]")
    publish(web, "Guarded", "a", CAPTCHA, years=[2020])
    publish(web, "Guarded", "b", CAPTCHA, status=403, years=[2020])
    publish(web, "Forbidden", "a", status=403, years=[2020])
    publish(web, "Cafe", "ab", song_page(title="Café"))
    publish(web, "Stuffed", "aaa", song_page(MISHEARD, title="Stuffed"))
    publish(web, "Stuffed", "bc")
    for album in "wxyz":
        web.track(ARTIST, "Uploaded", MISHEARD + "!" * (album == "z"), album)
    publish(web, "Uploaded", "ab")
    publish(web, "Dead", "a", status=404, years=[2009])
    publish(web, "Drift", "abc", song_page(OTHER, title="Drift (Into the Dark)"))
    publish(web, "Drift", "d")
    publish(web, "Mistagged", "ab", song_page(title="Mistagged (Again)"))
    web.track(ARTIST, "Mistagged", OTHER)
    publish(web, "Resting", "a", "<title>Down for maintenance</title>")
    for site in "ab":
        replay = "/web/20150101000000/http://songs.example/copied"
        web.page(site, replay, f"{ARTIST} Copied lyrics", html=song_page(title="Copied"))
    publish(web, "Gone", "a", status=404)
    publish(web, "Broken", "e", status=500)
    publish(
        web,
        "Teaser",
        "a",
        site_page(f"<div>{breaks(FIRST)}<br><br>{breaks(CHORUS)}...</div>", title="Teaser"),
    )
    web.track(ARTIST, "Timed", lrc(MISHEARD))
    publish(web, "Timed", "ab")


OUTCOMES = {
    "Clear": ("found", LYRICS, 3),
    "Foreign": ("found", LYRICS, 2),
    "Listed": ("not_found", None, 0),
    "Sibling": ("found", LYRICS, 1),
    "Namesake": ("found", LYRICS, 1),
    "Original": ("not_found", None, 0),
    "Wordless": ("instrumental", None, 2),
    "Notice": ("instrumental", None, 1),
    "Clear (Instrumental)": ("instrumental", None, 0),
    "Guarded": ("blocked", None, 0),
    "Forbidden": ("blocked", None, 0),
    "Café (feat. Jo Tern) - Remastered 2009": ("found", LYRICS, 2),
    "Cafe (Live)": ("found", LYRICS, 2),
    "Stuffed": ("found", LYRICS, 3),
    "Uploaded": ("found", LYRICS, 3),
    "Dead": ("found", LYRICS, 1),
    "Drift": ("found", LYRICS, 1),
    "Mistagged": ("found", LYRICS, 2),
    "Resting": ("failed", None, 0),
    "Copied": ("found", LYRICS, 1),
    "Gone": ("not_found", None, 0),
    "Broken": ("failed", None, 0),
    "Teaser": ("found", f"{FIRST}\n\n{CHORUS}...", 1),
    "Timed": ("found", LYRICS, 3),
    "Unheard Of": ("not_found", None, 0),
}


@pytest.fixture(scope="module")
def playlist(tmp_path_factory):
    """One job for all of the cases: its results by title, its requests, and its data folder."""
    folder = tmp_path_factory.mktemp("songs")
    with Web() as web, Commands(folder) as entrawl:
        fill(web)
        entrawl.env |= web.environment(*SOURCES) | {"ENTRAWL_HOME": str(folder)}
        rows = "".join(f'"{title}",{ARTIST}\r\n' for title in OUTCOMES)
        (folder / "list.csv").write_text(f"Track Name,Artist Name(s)\r\n{rows}", "utf-8-sig")
        results = entrawl.json("song", "--file", "list.csv")
        assert [result["title"] for result in results] == list(OUTCOMES)
        yield dict(zip(OUTCOMES, results, strict=True)), web.requests, entrawl


@pytest.mark.parametrize("title", OUTCOMES)
def test_each_song_gets_the_right_answer(playlist, title):
    result = playlist[0][title]
    kept = sum(version["kept"] for version in result["versions"])
    assert (result["status"], result["lyrics"], kept) == OUTCOMES[title]
    assert bool(result["problems"]) == (result["status"] in ("blocked", "failed"))


def test_only_what_is_needed_is_asked(playlist):
    results, requests, _ = playlist
    queries = [query["q"] for name, query in requests if name == "searxng" and query["pageno"] == "1"]
    assert [
        sum(title.lower() in query.lower() for query in queries) for title in ("Clear", "Unheard Of")
    ] == [1, 3]
    assert "wikipedia" not in {name for name, _ in requests}
    archived = " ".join(query.get("url", "") for name, query in requests if name == "cdx")
    assert [title for title in ("Dead", "Guarded", "Forbidden") if title in archived] == ["Dead"]
    assert results["Dead"]["versions"][0]["archive"] == "cdx"


def test_a_parked_page_is_read_from_before_it_lapsed(entrawl, web):
    url = web.page("a", "/song", f"{ARTIST} {TITLE} lyrics", html=PARKED)
    with Archive() as old:
        entrawl.env |= archive(old, {url: [song_page(), "<title>Down for maintenance</title>", PARKED]})
        [result] = entrawl.json("song", ARTIST, TITLE)
    assert (result["lyrics"], result["versions"][0]["archive"]) == (LYRICS, "cdx")


def test_weak_answers_say_so(playlist):
    results, _, entrawl = playlist
    assert results["Teaser"]["partial"]
    assert (
        results["Teaser"]["confidence"]
        < results["Sibling"]["confidence"]
        < 0.4
        < results["Clear"]["confidence"]
    )
    printed = entrawl("lyrics", "mira vale", "SIBLING - 2011 Remaster")
    assert printed.stdout == LYRICS + "\n"
    assert "ENTRAWL_SOURCES__SEARXNG__URL" in printed.stderr


def test_explain_shows_where_versions_disagree(playlist):
    printed = playlist[2]("lyrics", ARTIST, "Clear", "--explain").stdout
    assert printed.splitlines()[-1].split() == ["23", "candle", "67%", "sandal", "(1)"]
    assert "wandering" in printed.partition("fingerprint")[2]


def test_timed_lines_are_corrected_by_the_consensus(playlist):
    assert "\n".join(line["text"] for line in playlist[0]["Timed"]["timed"]) == LYRICS


def test_a_rerun_asks_again_for_all_but_the_found_and_never_loses_them(entrawl, web):
    publish(web, TITLE, "a")
    wanted = f"{ARTIST} - {TITLE}\n{ARTIST} - Salt\n"
    assert "1 found, 1 not found" in entrawl("song", "--file", "-", stdin=wanted).stderr
    web.track(ARTIST, "Salt", OTHER)
    web.requests.clear()
    assert [song["lyrics"] for song in entrawl.json("song", "--file", "-", stdin=wanted)] == [LYRICS, OTHER]
    assert "Lantern" not in str(web.requests)
    web.down = {"searxng"}
    [outage] = entrawl.json("song", ARTIST, TITLE, "--refresh", status=1)
    assert (outage["status"], outage["problems"][0]["source"]) == ("failed", "searxng")
    assert entrawl.json("lyrics", ARTIST, TITLE)[0]["lyrics"] == LYRICS


def test_a_library_is_read_by_its_tags_and_gets_lyrics_beside_its_tracks(entrawl, web, tmp_path):
    music = tmp_path / "Music"
    tagged = write_flac(music / "Low Tide/01.flac", artist=ARTIST, title=TITLE, album="Low Tide")
    longer = write_flac(music / "Pier/01.flac", 260, artist=ARTIST, title=TITLE)
    named = write_flac(music / f"02. {ARTIST} - Salt.flac")
    (broken := music / "noise.mp3").write_bytes(b"not audio")
    (mine := named.with_suffix(".txt")).write_text("my own notes")
    web.track(ARTIST, TITLE, lrc(LYRICS), "Low Tide")
    web.track(ARTIST, "Salt", OTHER)
    results = {song["path"]: song for song in entrawl.json("song", "--library", "Music")}
    assert [results[str(path)]["lyrics"] for path in (tagged, longer, named, broken)] == [
        LYRICS,
        LYRICS,
        OTHER,
        None,
    ]
    assert results[str(broken)]["problems"][0]["reason"] == "no_tags"
    asked = {"track_name": TITLE, "artist_name": ARTIST, "album_name": "Low Tide", "duration": "180"}
    assert ("lrclib", asked) in web.requests
    entrawl("export", "lyrics", "--beside-tracks")
    assert tagged.with_suffix(".lrc").read_text() == lrc(LYRICS)
    assert longer.with_suffix(".txt").read_text() == LYRICS + "\n"
    assert not longer.with_suffix(".lrc").exists()
    assert mine.read_text() == "my own notes"


def test_the_users_own_pages_are_a_source(entrawl, web):
    entrawl.env["ENTRAWL_SOURCES__LOCAL__ENABLED"] = "true"
    texts = {"a": LYRICS, "b": MISHEARD, "c": LYRICS}
    entrawl("crawl", *(web.page(site, "/", "", html=song_page(text)) for site, text in texts.items()))
    web.requests.clear()
    [song] = entrawl.json("song", ARTIST, TITLE, "--source", "local")
    assert (song["lyrics"], len(song["versions"]), web.requests) == (LYRICS, 3, [])


def test_real_pages_of_one_song_form_the_cluster(entrawl, web, shared):
    right = serve_lady_madonna(web, shared)
    [song] = entrawl.json("song", "The Beatles", "Lady Madonna")
    reasons = {version["url"]: version["reason"] for version in song["versions"]}
    assert {url for url, reason in reasons.items() if reason in ("agrees", "same_site")} == set(right)
    assert [list(reasons.values()).count(reason) for reason in ("agrees", "blocked")] == [8, 3]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([ARTIST], "the artist and the title apart"),
        (["--library", "absent"], "cannot read the folder"),
        ([ARTIST, TITLE, "--source", "wikipedia"], "none of these sources finds lyrics"),
    ],
)
def test_wrong_usage_is_explained(entrawl, web, arguments, message):
    assert message in entrawl("song", *arguments, status=2).stderr


def test_saved_files_need_no_job(entrawl, tmp_path):
    (tmp_path / "song.html.gz").write_bytes(gzip.compress(song_page().encode()))
    (tmp_path / "captcha.html").write_text(CAPTCHA)
    (tmp_path / "words.txt").write_text(f"so {WORKED_EXAMPLE[0].upper()} again")
    results = entrawl.json(
        "extract", "lyrics", "song.html.gz", "captcha.html", "--artist", ARTIST, "--title", TITLE
    )
    assert results == [
        {"path": "song.html.gz", "lyrics": LYRICS, "reason": "found"},
        {"path": "captcha.html", "lyrics": None, "reason": "blocked"},
    ]
    page, text = entrawl.json("extract", "fingerprint", "song.html.gz", "words.txt")
    assert page["fingerprint"] == ["lighthouse", "yesterday", "wandering", "remembers", "fishermen"]
    assert text["fingerprint"] == WORKED_EXAMPLE[0].split()
