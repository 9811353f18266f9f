"""The same song, laid out in the ways that sites lay out lyrics."""

import html
import json

import pytest

from extractors.lyrics.extract import extract_lyrics, has_verse
from extractors.page import Page
from tests.support.songs import (
    ARTIST,
    BRIDGE,
    CHORUS,
    FIRST,
    HEBREW,
    HINDI,
    JAPANESE,
    LYRICS,
    MENU,
    OTHER,
    SECOND,
    SPANISH,
    THIRD,
    TITLE,
    breaks,
    lrc,
    paragraphs,
    site_page,
)

STANZAS = LYRICS.split("\n\n")
OPENING, ENDING = "\n\n".join(STANZAS[:2]), "\n\n".join(STANZAS[2:])
BR = breaks(LYRICS)
STORY = (
    "<p>"
    + "The song was written in a guest house during a long winter, and recorded in one take. " * 4
    + "</p>"
)
RUSSIAN = """\
На кухне остывает чай с брусникой,
Сосед опять настраивает альт,
А я иду с твоей забытой книгой,
И тополя ложатся на асфальт.

Трамвай до осени, последнее кольцо,
В стекле качается знакомое лицо.
Кондуктор, милая, не надо сдачи мне,
Я просто еду постоять в чужом окне.

У булочной сменили снова вывеску,
И дворник жжёт вчерашние дела.
Я из июля взял на память выписку,
Что ты здесь всё-таки была.

Трамвай до осени, последнее кольцо,
В стекле качается знакомое лицо.
Кондуктор, милая, не надо сдачи мне,
Я просто еду постоять в чужом окне."""
RAP = """\
Had 40 in my PayPal and a 3310
Rode the 46 at 5, then I rode it home again
Got 2 jobs, 1 coat and a YouTube plan
Selling 12 old records from a 90s van

24 on the dash, 24 on the clock
7 days a week we were stuck on the block

24 on the dash, 24 on the clock
7 days a week we were stuck on the block"""
WIDGET = f"<div class='w'><div><h4>You may enjoy</h4></div>{MENU}<div>Get tickets from $20</div></div>"


def each_line(line, stanza="{}", text=LYRICS, between=""):
    return between.join(
        stanza.format("".join(map(line.format, part.split("\n")))) for part in text.split("\n\n")
    )


def side_by_side(row, unit):
    return "".join(
        row.format(breaks(one), breaks(other))
        for one, other in zip(LYRICS.split(unit), SPANISH.split(unit), strict=True)
    )


def script(data, wrapper='<script type="application/json">{}</script>'):
    return '<div id="app"></div>' + wrapper.format(json.dumps(data))


def album(heading, body="{}<br><br>"):
    songs = [("Paper Aeroplanes", OTHER), (TITLE, LYRICS), ("Biscuit Tin", THIRD)]
    return "".join(
        heading.format(n=n, name=name, caps=name.upper()) + body.format(breaks(text))
        for n, (name, text) in enumerate(songs, 1)
    )


LAYOUTS = {
    "breaks": f"<div>{BR}</div>",
    "breaks straight in the body": BR,
    "upper-case tags in a table": f"<TABLE><TR><TD>{MENU}</TD><TD>"
    f"<FONT>{LYRICS.replace(chr(10), '<BR>')}</FONT></TABLE>",
    "pre": f"<pre>{LYRICS}</pre>",
    "pre with a header": f"<pre>Artist: {ARTIST}\nAlbum: Low Tide\nSong: {TITLE}\nTyped by:"
    f" a@b.example\n\n{LYRICS}</pre>",
    "pre with linked words": "<pre>" + LYRICS.replace("harbour", "<a href='/define'>harbour</a>") + "</pre>",
    "chords above the lines": "<pre>" + LYRICS.replace("Keep", "Am   G/B  C7\nKeep") + "</pre>",
    "white-space style": f"<div style='white-space: pre-line'>{LYRICS}</div>",
    "line ends kept by a style sheet": f"<div class='x1'><span>{LYRICS}</span></div>",
    "paragraphs": f"<div>{paragraphs(LYRICS)}</div>",
    "paragraphs between prose": f"<article>{STORY}{paragraphs(LYRICS)}{STORY}</article>",
    "paragraphs after an introduction": f"<div><p>Here are the lyrics of {TITLE} by {ARTIST}."
    f"</p>{paragraphs(LYRICS)}"
    "<p>Share on Facebook</p></div>",
    "chorus with its own class": "<div>"
    + "".join(f"<p class='{'b' if s == CHORUS else 'a'}'>{breaks(s)}</p>" for s in STANZAS)
    + "</div>",
    "chorus in a quotation": "<div>"
    + "".join(f"<blockquote>{breaks(s)}</blockquote>" if s == CHORUS else breaks(s) for s in STANZAS)
    + "</div>",
    "a div a line": "<div>" + each_line("<div>{}</div>", between="<div><br></div>") + "</div>",
    "a paragraph a line": "<div>" + each_line("<p>{}</p>", between="<p>&nbsp;</p>") + "</div>",
    "lines in stanza boxes": "<div>"
    + each_line("<div class='l'>{}</div>", "<div class='s'>{}</div>")
    + "</div>",
    "wrapped lines": each_line(
        "<div class='r-1'><div class='c-2'><span>{}</span></div></div>", "<section>{}</section>"
    ),
    "list items": "<div>" + each_line("<li>{}</li>", "<ul>{}</ul>") + "</div>",
    "spans shown as lines": "<div>" + each_line("<span class='line'>{}</span>", "<p>{}</p>") + "</div>",
    "spans and breaks": "<div>" + each_line("<span class='line'>{}</span><br>", between="<br>") + "</div>",
    "inline tags": "<div>"
    + BR.replace("lantern", "<b>lan</b><i>tern</i>").replace("door", "door<sup>1</sup>")
    + "</div>",
    "character references": "<div>"
    + breaks("".join(c if c == "\n" else f"&#{ord(c)};" for c in LYRICS))
    + "</div>",
    "annotated lines": "<div>"
    + BR.replace(breaks(CHORUS), f"<a href='/note/1'>{breaks(CHORUS)}</a>").replace(
        "Morning finds the fishermen asleep", "<a href='/note/2'>Morning finds the fishermen asleep</a>"
    )
    + "</div>",
    "every line annotated": "<div class='lyrics'>"
    + each_line("<a href='/n/1'>{}</a><br>", between="<br>")
    + "</div>",
    "bold chorus": "<div>" + BR.replace(breaks(CHORUS), f"<b>{breaks(CHORUS)}</b>") + "</div>",
    "advert inside a line": "<div>"
    + BR.replace("are drying", "are <span class='ad'>Cheap flights</span>drying")
    + "</div>",
    "hidden text inside a line": "<div>"
    + BR.replace("are drying", "are <span style='display: none'>copied</span>drying")
    + "</div>",
    "advert inside a stanza": "<div>"
    + BR.replace("wall<br>", "wall<br><div><script>x()</script>Try our app today</div>")
    + "</div>",
    "advert link inside a stanza": "<div>"
    + BR.replace(
        "wall<br>", "wall<br><a href='http://shop.example/' target='_blank'>Win a holiday for two</a><br>"
    )
    + "</div>",
    "watermark": "<div>"
    + BR.replace("wall<br>", "wall<br>[ From: https://songbook.example/1 ]<br>")
    + "</div>",
    "split over containers": f"<div><div class='t'>{breaks(OPENING)}</div>{WIDGET}"
    f"<div class='t'>{breaks(ENDING)}</div></div>",
    "split over distant containers": "".join(
        f"<div class='row'><div><div class='Lyrics-x'>{breaks(part)}</div></div></div>{WIDGET}"
        for part in (OPENING, ENDING)
    ),
    "split with a continuation class": f"<div><div id='lyrics'>{breaks(OPENING)}</div>{WIDGET}"
    f"<div class='more-lyrics'>{breaks(ENDING)}</div></div>",
    "split at two depths": f"<p class='lyrics'>{OPENING}</p><div><p class='lyrics'>{ENDING}</p></div>",
    "a heading for each section": each_line("<div><div>{}</div></div>", "<div><h3>verse</h3>{}</div>"),
    "double spacing": "<div>" + LYRICS.replace("\n", "<br><br>") + "</div>",
    "breaks in pre": f"<pre>{BR}</pre>",
    "table rows": "<table>" + each_line("<tr><td>{}</td></tr>", "{}<tr><td>&nbsp;</td></tr>") + "</table>",
    "invented elements": each_line("<x-line>{}</x-line>", "<x-v>{}</x-v>").replace("rain", "<o:p>rain</o:p>"),
    "a heading for its font": f"<h4>{BR}</h4>",
    "text area": f"<textarea readonly>{LYRICS}</textarea>",
    "misleading classes": f"<div class='has-sidebar no-ads'><div itemprop='description'>{BR}</div></div>",
    "a timed copy below": f"<div>{BR}<br><br>[ti:{TITLE}]<br>{breaks(lrc(LYRICS))}</div>",
    "credits": f"<div><b>{TITLE}</b><br>Words and music by M. Vale<br><br>{BR}<br>"
    f"<br>Writer(s): Mira Vale<br>© Gull Music<br>"
    "Thanks to Sam for these lyrics</div>",
    "credits in an unknown language": f"<div>Sävel: M. Vale<br>Sovitus: K. Gull<br><br>{BR}<br>"
    f"<br>Lähettäjä: Sam</div>",
    "comments that quote another song": f"<div>{BR}</div><h2>Comments</h2><div class='comment'>"
    f"<p>{breaks(OTHER + THIRD + OTHER)}</p></div>",
    "a story before the lyrics": f"<div>{STORY * 3}</div><div>{BR}</div>",
    "a copy for printing": f"<div><div class='t'>{BR}</div><div class='t'>{BR}</div></div>",
    "translation under a heading": f"<div>{paragraphs(LYRICS)}<h2>Traducción</h2>{paragraphs(SPANISH)}</div>",
    "translation first": f"<div><h2>Spanish translation</h2>{paragraphs(SPANISH)}<h2>Original"
    f"</h2>{paragraphs(LYRICS)}</div>",
    "translation after a label": f"<div>{BR}<br><br><b>Traducción:</b><br><br>{breaks(SPANISH)}</div>",
    "translation after a rule": f"<div>{BR}<br><br>------<br><br>{breaks(SPANISH)}</div>",
    "translation in a named column": f"<div><div class='translation'>{breaks(SPANISH)}</div><div>{BR}"
    f"</div></div>",
    "translation in a twin column": f"<div><div class='col'>{BR}</div>"
    f"<div class='col'>{breaks(SPANISH)}</div></div>",
    "translation stanza by stanza": "<table>"
    + side_by_side("<tr><td>{}</td><td>{}</td></tr>", "\n\n")
    + "</table>",
    "translation stanza by stanza in twin boxes": side_by_side(
        "<div class='row'><div class='col'>{}</div><div class='col'>{}</div></div>", "\n\n"
    ),
    "translation line by line": "<div>" + side_by_side("{}<br><i>{}</i><br>", "\n") + "</div>",
    "translation line by line in colour": "<div>"
    + side_by_side("{}<br><span style='color:red'>{}</span><br>", "\n")
    + "</div>",
    "reading and translation line by line": "<div>"
    + each_line("{}<br>訳した言葉<br>читать так<br>", between="<br>")
    + "</div>",
    "chords in the lines": "<div>" + BR.replace("lantern", "[Am7]lantern") + "</div>",
    "tablature": "<pre>[Intro] G7M D/F# Em7(9)\ne|---3---2--|\n\n" + LYRICS + "</pre>",
    "spans as blocks": each_line("<span class='block'>{}</span>", "<div>{}</div>"),
    "spans that touch": "<div class='lyrics'>" + each_line("<span>{}</span>", "<p>{}</p>") + "</div>",
    "timestamps": "<div class='lyrics'>"
    + each_line("<span class='time'>0:12</span>{}<br>", between="<br>")
    + "</div>",
    "folded ending": f"<div class='lyrics'>{breaks(OPENING)}"
    f"<span hidden><br><br>{breaks(ENDING)}</span></div>",
    "page builder": each_line("{}<br>", "<div>" * 5 + "{}" + "</div>" * 5),
    "a wrapper named for its sidebar": f"<div class='content-sidebar'><h1>{TITLE}</h1><div>{BR}</div></div>",
    "ornaments": "<div>"
    + BR.replace("<br><br>", "<br>──♪♫──<br><br>", 1).replace("wall", "wall<br>♪")
    + "</div>",
    "numbered verses": "<div>"
    + "".join(f"<p>{n} {breaks(stanza)}</p>" for n, stanza in enumerate(STANZAS, 1))
    + "</div>",
    "verses numbered with stops": "<div>"
    + "<br><br>".join(f"{n}. {breaks(stanza)}" for n, stanza in enumerate(STANZAS, 1))
    + "</div>",
    "numbers above verses": "<div>"
    + "".join(f"<p>{n}.<br>{breaks(stanza)}</p>" for n, stanza in enumerate(STANZAS, 1))
    + "</div>",
    "a remark before and links after": "<div><p>I heard this on Friday and wrote down what I could.</p>"
    f"{paragraphs(LYRICS)}<p>Next up<br><a href='/1'>Biscuit Tin</a><br><a href='/2'>Low Tide</a></p></div>",
    "after a caption": f"<p>New album out now<br>Follow the band<br><br>Lyrics:<br>{BR}<br>"
    "<br>Directed by Jo Tern<br>#harbour #lantern</p>",
    "wrapped stanzas beside a translation": "<table>"
    + side_by_side("<tr><td><pre><span class='lyrics'>{}</span></pre><td><pre>{}</pre>", "\n\n")
    + "</table>",
    "columns that a header names": "<table><tr><th>Romanization<th>Original<th>Translation<tr>"
    + "".join(f"<td>{paragraphs(text)}" for text in (LYRICS.replace("a", "aa"), LYRICS, SPANISH))
    + "</table>",
    "JSON": script(
        {"props": {"track": {"title": TITLE, "lyrics": LYRICS, "translation": {"lyrics": SPANISH}}}}
    ),
    "JSON-LD": script({"@type": "MusicComposition", "name": TITLE, "lyrics": {"text": LYRICS}}),
    "JSON assigned": script(
        {"song": {"lyrics": {"html": paragraphs(LYRICS)}}}, "<script>window.state = {};</script>"
    ),
    "JSON lines": script({"lyrics": {"lines": [{"time": 1, "words": line} for line in LYRICS.split("\n")]}}),
    "JSON in a string": script(json.dumps({"lyrics": LYRICS}), "<script>s = JSON.parse({})</script>"),
    "JSON streamed": script(
        [1, "5:" + json.dumps(["$", {"lyrics": LYRICS}])], "<script>self.f.push({})</script>"
    ),
    "JSON of an album": script(
        [{"title": "Biscuit Tin", "lyrics": THIRD * 3}, {"title": TITLE, "lyrics": LYRICS}]
    ),
    "JSON in an attribute": f'<div data-page="{html.escape(json.dumps({"lyrics": LYRICS}))}"></div>',
    "JavaScript literal": script(LYRICS, "<script>state = {{id: a, lyrics: {}}}</script>"),
    "preview with the rest in JSON": f"<div class='lyrics'>{breaks(OPENING)}...</div>"
    + script({"lyrics": LYRICS}),
    "title track of an album": album("<h3>{n}. {name}</h3>"),
}

ALBUMS = {
    "headings": album("<h3><a name='{n}'>{n}. {name}</a></h3>"),
    "bold titles": album("<b>{name}</b><br>"),
    "numbered lines": album("{n}. {name}<br><br>"),
    "capitals": "Low Tide<br><br>" + album("{caps}<br><br>"),
    "boxes": album("<div class='song-title'>{name}</div>", "<div class='words'>{}</div>"),
    "linked posts": album("<h2><a href='/{n}'>{name}</a></h2>", "<div><p>{}</p></div>"),
    "titles with times": album("<h4>{n}. {name} 03:1{n}</h4>"),
    "table rows": "<table>"
    + album("<tr><td>{n}.</td><td><a href='/{n}'>{name}</a></td></tr>", "<tr><td><div>{}</div></td></tr>")
    + "</table>",
}


def extract(markup, artist=ARTIST, title=TITLE):
    return extract_lyrics(Page(markup.encode()), artist, title)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_give_the_same_text(layout):
    markup = site_page(LAYOUTS[layout])
    assert extract(markup).lyrics == LYRICS
    assert has_verse(Page(markup.encode()))


@pytest.mark.parametrize("layout", ALBUMS)
@pytest.mark.parametrize(
    ("title", "lyrics"),
    [(TITLE, LYRICS), ("Biscuit Tin", THIRD), ("Salt", None)],
    ids=["middle", "last", "absent"],
)
def test_an_album_page_gives_only_the_titled_song(layout, title, lyrics):
    markup = f"<title>{ARTIST} - Low Tide (2009)</title>{MENU}<div>{ALBUMS[layout]}</div>"
    assert extract(markup, title=title).lyrics == lyrics


@pytest.mark.parametrize(
    ("artist", "title", "heading", "credit", "lyrics"),
    [
        ("海野ミラ", "港の灯り", "海野ミラ「港の灯り」の歌詞", "作詞：海野ミラ", JAPANESE),
        ("海野ミラ", "港の灯り", "港の灯り歌詞_海野ミラ_歌本", "作曲　海野ミラ", JAPANESE),
        ("מירה גל", "הפנס בנמל", "מילים לשיר הפנס בנמל - מירה גל", "מילים: מירה גל", HEBREW),
        ("मीरा", "लौट आओ", "लौट आओ Laut Aao Lyrics in Hindi – मीरा", "Singer: मीरा", HINDI),
        (
            "Mira Valé",
            "Farol del Puerto",
            "Letra de Farol del puerto de Mira Vale",
            "Autor: M. Valé",
            SPANISH,
        ),
    ],
    ids=["japanese", "japanese without spaces", "hebrew", "hindi", "spanish"],
)
def test_other_scripts_and_languages(artist, title, heading, credit, lyrics):
    markup = f"<title>{heading}</title>{MENU}<div>{credit}<br><br>{breaks(lyrics)}</div>"
    assert extract(markup, artist, title).lyrics == lyrics


def test_the_script_of_the_title_picks_the_column():
    markup = site_page(f"<table><tr><td>{BR}</td><td>{breaks(JAPANESE)}</td></tr></table>", title="港の灯り")
    assert extract(markup, title="港の灯り").lyrics == JAPANESE


@pytest.mark.parametrize(
    ("introduction", "lyrics"),
    [
        (f"<p>A song from the film, sung by Jo Tern, {ARTIST} and a choir.</p>", LYRICS),
        (f"<table><tr><td>Singers</td><td>Jo Tern, {ARTIST}</td></tr></table>", LYRICS),
        (
            f"<p>In the long winter after their first tour, {ARTIST} wrote this in an inn by the sea.</p>",
            LYRICS,
        ),
        (f"<p>Author: {ARTIST} (1871)</p>", LYRICS),
        (f"<p>For the song by {ARTIST}, see the other page.</p>", None),
        (f"<p>Low Tide</p><p>Also called so:</p><p>{TITLE} by {ARTIST}</p>", None),
    ],
    ids=["credit", "table", "in passing", "author", "disclaimer", "namesake"],
)
def test_an_artist_outside_the_headings(introduction, lyrics):
    markup = f"<title>{TITLE} - Low Tide</title><h1>{TITLE}</h1>{introduction}<div>{BR}</div>"
    assert extract(markup).lyrics == lyrics


def test_a_line_an_element_needs_no_chorus():
    song = "\n\n".join([FIRST, SECOND, BRIDGE])
    body = each_line("<div>{}</div>", text=song, between="<div><br></div>")
    assert extract(site_page(f"<div>{body}</div>")).lyrics == song


def test_a_few_lines_about_lyrics_are_no_song():
    notice = (
        "Todavía no tenemos la letra de esta canción.<br>¿La conoces?<br>Ayuda a otros fans.<br>¡Gracias!"
    )
    assert extract(site_page(f"<div class='lyrics'>{notice}</div>")).lyrics is None


@pytest.mark.parametrize(("site", "lyrics"), [(ARTIST, LYRICS), ("Jo Tern", None)], ids=["own", "another's"])
def test_a_fan_site_names_the_artist_once(site, lyrics):
    markup = f"<title>The Unofficial {site} Page</title><h2>{TITLE}</h2><div>{BR}</div>"
    assert extract(markup).lyrics == lyrics


def test_readings_above_characters_are_not_sung():
    body = breaks(JAPANESE).replace("港", "<ruby>港<rp>(</rp><rt>みなと</rt><rp>)</rp></ruby>")
    assert extract(site_page(f"<p>{body}</p>")).lyrics == JAPANESE


@pytest.mark.parametrize(
    "lyrics",
    [
        LYRICS.upper(),
        LYRICS.lower(),
        LYRICS.title(),
        f"{FIRST}\n{CHORUS}",
        f"[Verse 1]\n{SECOND}\n\n[Chorus]\n{CHORUS}\n\nBridge:\n{BRIDGE}",
        f"{TITLE}\n{LYRICS}",
        "\n".join(f"{line}." for line in FIRST.split("\n") + BRIDGE.split("\n")),
        f"{FIRST}\n\nOh oh\n\n{SECOND}\n\nLa la la",
        f"{FIRST}\n\n"
        + "\n".join(f"{who}: {line}" for who, line in zip("ABAB", SECOND.split("\n"), strict=True)),
        f"{LYRICS}\n\nHome again.",
        f"1 more night\n{FIRST}\n\n3 more days\n{SECOND}",
        f"Written by the water, signed by the rain\n{LYRICS}\nCopyright on sorrow",
        f"1 little boat\n{FIRST}\n\n2 little boats\n{SECOND}",
        RUSSIAN,
        f"{RAP}\n\n{FIRST}",
    ],
    ids=[
        "upper",
        "lower",
        "title case",
        "no stanzas",
        "labels",
        "opens with its title",
        "full stops",
        "short lines",
        "duet",
        "a last full stop",
        "numbers",
        "like credits",
        "counting",
        "alternate lines are spelled apart",
        "figures and brands",
    ],
)
def test_what_is_sung_stays(lyrics):
    assert extract(site_page(f"<div>{breaks(lyrics)}</div>")).lyrics == lyrics


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"{ARTIST} - {TITLE}\r\n\r\n{LYRICS}\r\n", "found"),
        (f"Title: {TITLE}\nArtist: {ARTIST}\n\n{LYRICS}", "found"),
        (LYRICS, "unnamed"),
        ("".join(f"[00:{n:02}.00]{line}\n" for n, line in enumerate(LYRICS.split("\n"))), "unnamed"),
    ],
    ids=["heading", "fields", "bare", "lrc"],
)
def test_plain_text(text, reason):
    result = extract(text)
    assert (result.lyrics, result.reason) == (LYRICS, reason)


@pytest.mark.parametrize(
    "markup",
    [
        "",
        "\x00\x01",
        "<div>" * 3000 + "deep",
        "<p>" + "la la la<br>" * 20000,
        "<script>x=" + "[" * 50000 + '"lyrics',
    ],
    ids=range(5),
)
def test_odd_pages_have_no_lyrics(markup):
    assert extract(site_page(markup)).lyrics is None
