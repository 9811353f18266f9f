"""Wrong lyrics are worse than none."""

import json
from itertools import pairwise

import pytest

from extractors.lyrics.extract import extract_lyrics, has_verse
from extractors.page import Page
from tests.support.songs import (
    ARTIST,
    CAPTCHA,
    CHORUS,
    FIRST,
    LYRICS,
    MENU,
    OTHER,
    SPANISH,
    THIRD,
    TITLE,
    TRACKS,
    breaks,
    site_page,
    song_page,
)

BR = breaks(LYRICS)
SENTENCE_CASE = [
    "Mi vida loca",
    "El último tren",
    "Nada que perder",
    "Sal",
    "Cuando vuelvas a casa",
    "La marea",
    "Ayer",
    "Luz de puerto",
]
COMMENTS = [
    "i love this song so much",
    "who is still here in winter",
    "my dad used to play this",
    "does anyone have the words",
    "best one on the record",
    "saw her live last week",
    "this made me cry again",
]


def extract(markup, artist=ARTIST, title=TITLE):
    return extract_lyrics(Page(markup.encode()), artist, title)


NOT_LYRICS = {
    "linked track list": MENU,
    "plain track list": "<div>" + "<br>".join(TRACKS) + "</div>",
    "plain track list in a lyrics box": "<div class='lyrics'>" + "<br>".join(TRACKS) + "</div>",
    "track list in sentence case": "<div>" + "<br>".join(SENTENCE_CASE) + "</div>",
    "numbered track list": "<pre>" + "\n".join(f"{n}. {name}" for n, name in enumerate(TRACKS, 1)) + "</pre>",
    "timed track list": "<div>" + "<br>".join(f"{name} 3:20" for name in TRACKS) + "</div>",
    "songs and artists": "<div>" + "<br>".join(f"{ARTIST} - {name}" for name in SENTENCE_CASE) + "</div>",
    "placeholder": "<div class='lyrics'>We do not have the lyrics for this song yet."
    "<br>Be the first to add them!<br>Sign in to your account<br>and earn points for every line</div>",
    "placeholder beside another song": f"<div class='lyrics'>Lyrics not available</div><div>"
    f"<h3>Song of the day</h3>{breaks(OTHER)}</div>",
    "another song under its own heading": f"<div></div><div><h3>Also popular: Biscuit Tin</h3>"
    f"<p>{breaks(THIRD)}</p></div>",
    "comments": "".join(f"<div class='comment'><p>{text}</p></div>" for text in COMMENTS),
    "unmarked comments": "".join(f"<div><p>{text}</p></div>" for text in COMMENTS),
    "verse under comments": f"<div><h3>2 Comments</h3><b>Sam</b><p>{breaks(OTHER)}</p></div>",
    "a random song": f"<div><b>Random lyrics</b><br><a href='/r'>Salt</a><p>{breaks(OTHER)}</p></div>",
    "teasers": "".join(f"<div><p><a href='/s'>{name}</a></p><pre>{OTHER}</pre></div>" for name in TRACKS[:3]),
    "removed": f"<div class='lyrics'>These lyrics were removed.</div><div>{breaks(OTHER)}</div>",
    "a short notice": "<div>" + "<br>".join(COMMENTS) + "</div>",
    "quotations in an article": "".join(
        f"<blockquote>{one}<br>{other}</blockquote><p>{'It is a song about going home. ' * 6}</p>"
        for one, other in pairwise(filter(None, LYRICS.splitlines()))
    ),
    "review": "<p>"
    + "It is a song about going home, and about the people who stay behind in a small town.<br>" * 8
    + "</p>",
    "a video's description": "<div>The official video is here<br>Taken from the new album<br><br>"
    "Shot on the north coast in May<br>Thanks to all who came along<br><br>We are on the road this autumn"
    "<br>Come and see us play<br>Tickets are on sale on Friday<br>Please like and subscribe</div>",
    "address": "<p>Gull Music Ltd<br>12 Harbour Street<br>Port Ellen<br>Phone 555 0100"
    "<br>Open Monday to Friday<br>Closed on holidays</p>",
}


@pytest.mark.parametrize("body", NOT_LYRICS)
def test_a_song_page_without_lyrics_gives_none(body):
    assert extract(site_page(NOT_LYRICS[body])).lyrics is None


@pytest.mark.parametrize(
    ("markup", "reason"),
    [
        (
            f"<title>Search results for {ARTIST} - {TITLE}</title><h2>{TITLE}</h2><p>{breaks(CHORUS)}</p>",
            "listing",
        ),
        (f"<title>Page not found</title><h1>404</h1><p>{breaks(THIRD)}</p>", "not_found"),
        (song_page(OTHER, title="Paper Aeroplanes"), "other_song"),
        (song_page(OTHER, title=f"{TITLE} Blues"), "other_song"),
        (song_page(OTHER, title=f"Goodbye {TITLE}"), "other_song"),
        (song_page(f"{TITLE}\n{OTHER}", title="Paper Aeroplanes"), "other_song"),
        (
            site_page(f"<p>Album: <b>{TITLE}</b></p><div>{breaks(OTHER)}</div>", title="Paper Aeroplanes"),
            "other_song",
        ),
        (site_page(f"<h3>{TITLE}</h3><div>{breaks(OTHER)}</div>", title="Paper Aeroplanes"), "other_song"),
        (f"<title>Salt - {ARTIST} - {TITLE} | Songbook</title><h1>Salt</h1>{breaks(OTHER)}", "other_song"),
        (f"<h1>{ARTIST} - Salt Lyrics</h1><h2>{TITLE}</h2><p>{breaks(OTHER)}</p>", "other_song"),
        (site_page(f"<h3>1. Salt</h3>{breaks(OTHER)}<h3>2. Tin</h3>{breaks(THIRD)}"), "other_song"),
        (f"<h1>{ARTIST} - {TITLE}: review</h1><blockquote>{breaks(OTHER)}</blockquote>", "no_lyrics"),
        (song_page(OTHER, title=f'Salt (From "{TITLE}")'), "other_song"),
        (f"<h1>Salt Lyrics - {TITLE} | {ARTIST}</h1><p>{breaks(OTHER)}</p>", "other_song"),
        (f"<title>{ARTIST} - {TITLE} - Salt Lyrics</title><h2>Salt</h2><p>{breaks(OTHER)}</p>", "other_song"),
        *(
            (song_page(SPANISH, title=f"{TITLE} {label}"), "translation")
            for label in ("(Türkçe Çeviri)", "(Nederlandse Vertaling)", "(letra en español)", "【和訳】")
        ),
        ("<title>Down for maintenance</title><p>We will be back soon.</p>", "unavailable"),
        ("<h1>Error establishing a database connection</h1>", "unavailable"),
        ("", "unavailable"),
        (song_page(OTHER, artist="The Tin Herons"), "other_artist"),
        (song_page(OTHER, artist=f"{ARTIST} Tribute Orchestra"), "other_artist"),
        (
            site_page(f"<a href='/m'>{ARTIST}</a><div>{breaks(OTHER)}</div>", artist="The Tin Herons"),
            "other_artist",
        ),
        (song_page(title=f"{TITLE} (Night Bus Remix)"), "other_version"),
        (song_page(title=f"{TITLE} - Club Mix"), "other_version"),
        (song_page(title=f"{TITLE}, Pt. 2"), "other_version"),
        (song_page(SPANISH, title=f"{TITLE} (Traducción al Español)"), "translation"),
        (f"The Tin Herons - {TITLE}\n\n{OTHER}", "other_song"),
        (f"{ARTIST} - Paper Aeroplanes\n\n{OTHER}", "other_song"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_verse_that_is_not_this_song_is_refused(markup, reason):
    result = extract(markup)
    assert (result.lyrics, result.reason) == (None, reason)


@pytest.mark.parametrize(
    "notice",
    [
        "[Instrumental]",
        "This song is an instrumental.",
        "Música instrumental",
        "Dieses Lied ist ein Instrumentalstück",
        "Brano strumentale",
        "Utwór instrumentalny",
        "Инструментальная композиция",
        "纯音乐，请欣赏",
        "此歌曲为没有填词的纯音乐，请您欣赏",
        "この曲はインストゥルメンタルです",
        "연주곡입니다",
        "Enstrümantal",
        "♪ Instrumental ♪<br>" * 6,
    ],
)
def test_an_instrumental_notice_is_no_text(notice):
    result = extract(site_page(f"<div class='lyrics'>{notice}</div><div><p>{breaks(THIRD)}</p></div>"))
    assert (result.lyrics, result.reason) == (None, "instrumental")


def test_an_instrumental_on_an_album_does_not_get_the_next_song():
    songs = f"<h3>1. Salt</h3>{breaks(OTHER)}<h3>2. {TITLE}</h3><i>[instrumental]</i>"
    songs += f"<h3>3. Tin</h3>{breaks(THIRD)}"
    assert extract(f"<title>{ARTIST} - Low Tide</title><div>{songs}</div>").reason == "instrumental"


def test_a_title_track_is_one_song_of_its_album():
    songs = f"<b>1. Salt</b><br>{breaks(OTHER)}<br><br><b>2. {TITLE}</b><br>{BR}"
    assert extract(site_page(f"<div>{songs}</div>")).lyrics == LYRICS


def test_a_sites_name_in_the_main_heading_is_no_other_song():
    markup = f"<title>{ARTIST} - {TITLE} - Song Book</title><h1>Song Book</h1>"
    markup += f"<p class=lyrics>{breaks(OTHER)}</p>"
    assert extract_lyrics(Page(markup.encode(), "http://songbook.example/1"), ARTIST, TITLE).lyrics == OTHER


def test_a_subtitle_may_hold_the_words_of_a_note():
    assert extract(song_page(title="Run (Back to You)"), title="Run (Away From Me)").reason == "other_version"


@pytest.mark.parametrize(
    ("asked", "shown", "exact"),
    [
        (("The Gulls", "Drift (Live)"), ("Gulls feat. Jo Tern", "Drift (Remastered)"), True),
        (("Ash & The Gulls", "Drift (Away)"), ("Ash and the Gulls", "Drift (Away)"), True),
        (("Ash", "Drift"), ("Ash", "Drift (Into the Dark)"), False),
        (("Ash", "Drift (Into the Dark)"), ("Ash", "Drift"), False),
        (("Ash", "Drift"), ("Ash & The Gulls", "Drift"), False),
        (("Ash & The Gulls", "Drift"), ("Ash", "Drift"), False),
    ],
)
def test_a_subtitle_or_a_partner_on_one_side_is_a_near_name(asked, shown, exact):
    result = extract(song_page(LYRICS, *shown), *asked)
    assert (result.lyrics, result.exact) == (LYRICS, exact)


@pytest.mark.parametrize(
    ("artist", "title", "heading"),
    [
        ("ليلى النجار", "دفتر الخريف", "كلمات أغنية دفتر الخريف لليلى النجار مكتوبة"),
        ("มะลิ จันทร์", "สมุดหน้าหนาว", "เนื้อเพลงสมุดหน้าหนาว - มะลิ จันทร์"),
        (ARTIST, TITLE, f"{TITLE} Lyrics in English - {ARTIST}"),
        (ARTIST, TITLE, f"{TITLE} - {ARTIST} - Songbook (clip, traduction)"),
    ],
    ids=range(4),
)
def test_headings_with_more_words_still_name_the_song(artist, title, heading):
    assert extract(f"<h1>{heading}</h1><p>{BR}</p>", artist, title).lyrics == LYRICS


def test_an_original_stands_between_the_lines_of_its_translation():
    rows = (
        f"<div><div>{line}</div><div class=translate>Строка песни</div></div>"
        for line in LYRICS.splitlines()
        if line
    )
    found = extract(
        f"<h1>{ARTIST} - {TITLE} (перевод)</h1><h2>Фонарь (перевод)</h2><div>{''.join(rows)}</div>"
    )
    assert found.lyrics.split() == LYRICS.split()


def test_chords_are_no_original_beside_a_translation():
    sung = [
        f"Горят маяки у причала номер {word}"
        for word in ["один", "два", "три", "пять", "шесть", "семь", "сто", "ноль"]
    ]
    sheet = "\n".join(f"Am   Dm\n{line}" for line in sung)
    assert extract(site_page(f"<pre class=lyrics>{sheet}</pre>")).lyrics.splitlines() == sung


@pytest.mark.parametrize(
    "body",
    [
        f"<h1 class=site-title>Night Notes</h1><p class=lyrics>{breaks(OTHER)}</p>",
        f"<h1>Night Notes</h1><h2>Sunday: {TITLE} by {ARTIST}</h2><p class=lyrics>{breaks(OTHER)}</p>",
        f"<p id=songLyrics class='large comment-text'>{breaks(OTHER)}</p>",
    ],
    ids=range(3),
)
def test_a_blogs_name_or_a_shared_class_hides_no_song(body):
    assert extract(f"<title>{ARTIST} - {TITLE} - Night Notes</title>{body}").lyrics == OTHER


def test_a_capo_or_a_soundtrack_is_not_sung():
    assert (
        extract(
            site_page(f"<pre>(from “Tides” soundtrack)\nCapo 2\nTuning: E A D G B E\n\n{LYRICS}</pre>")
        ).lyrics
        == LYRICS
    )


@pytest.mark.parametrize(
    "body",
    [
        "<p>Is this song an instrumental?</p>",
        "<p>Mark as instrumental</p>",
        "<a href='/tag'>Instrumental</a>",
        f"<script>s = {json.dumps({'title': 'Salt', 'instrumental': True})}</script>",
    ],
)
def test_a_mention_of_instrumentals_is_no_notice(body):
    assert extract(site_page(body)).reason == "no_lyrics"


def test_an_instrumental_passage_is_part_of_a_song():
    lyrics = f"[Instrumental]\n\n{FIRST}\n\n(Instrumental break)\n\n{CHORUS}"
    assert extract(song_page(lyrics)).lyrics == lyrics


@pytest.mark.parametrize(
    "markup",
    [
        CAPTCHA,
        "<title>Just a moment...</title><noscript>Enable JavaScript</noscript>",
        "<title>songs.example</title><iframe src='/captcha/frame'></iframe>",
        "<title>Making sure you're not a bot!</title><p>Loading...</p>",
        "<body><iframe src='/_Incapsula_Resource'>Request unsuccessful.</iframe></body>",
        "<title>Ой!</title><p>Подтвердите, что вы не робот</p>",
        site_page("<p>Please verify that you are human.</p><p>Instrumental</p><p>Lyrics not found</p>"),
    ],
    ids=range(7),
)
def test_a_captcha_is_blocked(markup):
    assert extract(markup).reason == "blocked"


def test_a_captcha_on_a_comment_form_blocks_nothing():
    form = "<form><p>Enter the captcha</p><div class='g-recaptcha'></div></form>"
    assert extract(site_page(f"<div>{BR}</div>{form}")).lyrics == LYRICS


@pytest.mark.parametrize(
    "title",
    [
        "Not Found",
        "Are You a Robot",
        "Search Results",
        "Back Soon",
        "Translation",
        "Instrumental Love",
        "Live",
        "Remix",
        "1999",
        "?",
        "Song",
    ],
)
def test_a_title_may_sound_like_a_notice(title):
    assert extract(song_page(title=title), title=title).lyrics == LYRICS


@pytest.mark.parametrize("ending", ["...", "<br><a href='/join'>Read the full lyrics</a>"])
def test_a_preview_is_marked(ending):
    assert (
        extract(site_page(f"<div>{breaks(FIRST)}<br><br>{breaks(CHORUS)}{ending}</div>")).reason == "preview"
    )


@pytest.mark.parametrize(
    "body", ["linked track list", "numbered track list", "comments", "review", "address"]
)
def test_ordinary_pages_have_no_verse(body):
    assert not has_verse(Page(site_page(NOT_LYRICS[body]).encode()))
