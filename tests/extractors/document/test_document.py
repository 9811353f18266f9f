import gzip
import json
import random
import unicodedata

import pytest

from extractors.document import Document, read_document
from extractors.page import Page

STORY = [
    "The ferry to Orsholm will run twice a day from April, the harbour board said on Tuesday, after a "
    "winter in which the island's forty households were cut off for nine days.",
    "Islanders have asked for a second crossing since the school closed. Until now, a child who missed the "
    "morning boat missed the whole day, and a visit to the doctor meant a night in town.",
    "The board will pay for the first two years. After that, it expects summer visitors to cover the cost, "
    "though its own forecast shows a small loss until the new pier is finished.",
]
SCRIPTS = {
    "english": STORY,
    "russian": [
        "С апреля паром на остров будет ходить два раза в день, сообщили во вторник в управлении порта.",
        "Жители просили о втором рейсе с тех пор, как закрылась школа, и детям пришлось ездить в город.",
    ],
    "chinese": [
        "港务局周二宣布，从四月起，前往小岛的渡轮将每天开行两班。去年冬天，岛上居民曾与外界隔绝九天。",
        "自从学校关闭以来，居民一直要求增加班次。错过早班船的孩子，就只能缺课一整天。",
    ],
    "japanese": [
        "港湾局は火曜日、四月から島へのフェリーを一日二便に増やすと発表した。",
        "学校が閉校して以来、島の住民は増便を求めてきた。朝の便を逃すと、一日中学校に行けなかった。",
    ],
    "thai": [
        "การท่าเรือประกาศเมื่อวันอังคารว่าเรือข้ามฟากไปยังเกาะจะให้บริการวันละสองเที่ยวตั้งแต่เดือนเมษายนเป็นต้นไป",
        "ชาวเกาะเรียกร้องให้เพิ่มเที่ยวเรือมาตั้งแต่โรงเรียนปิดตัวลง เพราะเด็กที่พลาดเรือเที่ยวเช้าต้องขาดเรียนทั้งวัน",
    ],
    "arabic": [
        "أعلنت هيئة الميناء يوم الثلاثاء أن العبارة ستبحر إلى الجزيرة مرتين في اليوم ابتداء من أبريل.",
        "ويطالب السكان برحلة ثانية منذ إغلاق المدرسة، إذ كان من يفوته قارب الصباح يخسر يومه كله.",
    ],
}
MENU = "".join(f'<li><a href="/{name}">{name}</a></li>' for name in ["Home", "Sport", "Weather", "Contact"])
LEGAL = "Copyright 2024 Coast Courier. All rights reserved."
LAYOUTS = {
    "semantic": f"<header><nav><ul>{MENU}</ul></nav></header><main><article>{{}}</article></main>"
    f"<aside><h3>Most read</h3><ul>{MENU}</ul></aside><footer><p>{LEGAL}</p></footer>",
    "classes": '<div class="cookie-banner">We use cookies to improve your experience. <a href=/>Accept</a>'
    f'</div><ul class="menu">{MENU}</ul><div class="post">{{}}</div><div id="footer">{LEGAL}</div>',
    "table": f"<table><tr><td><ul>{MENU}</ul></td><td>{{}}</td></tr></table><small>{LEGAL}</small>",
    "unclosed nav": f"<nav><ul>{MENU}</ul><article>{{}}</article><footer>{LEGAL}</footer>",
    "form": f"<form><div><ul>{MENU}</ul></div><div>{{}}</div><footer>{LEGAL}</footer></form>",
}


def paragraphs(texts):
    return "".join(f"<p>{text}</p>" for text in texts)


def read(html, url="", extractor="fast"):
    return read_document(Page(html.encode(), url), extractor)


def article(markup):
    return read(f"<article>{paragraphs(STORY[:2])}{markup}{paragraphs(STORY[2:])}</article>").text


@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_keeps_the_story_and_drops_the_frame(layout, script):
    text = read(LAYOUTS[layout].format(paragraphs(SCRIPTS[script]))).text
    assert text == "\n\n".join(SCRIPTS[script])


def test_drops_comments_and_teasers_under_an_article():
    comment = '<li class="comment"><b>Reader {0}</b><p>About time too, I have said so for {0} years.</p></li>'
    teaser = '<div class="teaser"><a href=/{0}><h3>Storm {0} closes the coast road</h3></a></div>'
    text = read(
        f"<title>Second ferry</title><article><h1>Second ferry</h1>{paragraphs(STORY)}</article>"
        f'<div class="related">{"".join(map(teaser.format, range(4)))}</div>'
        f'<div id="comments"><h2>4 comments</h2><ol>{"".join(map(comment.format, range(4)))}</ol></div>'
    ).text
    assert text.endswith("\n\n".join(STORY))


def test_keeps_every_post_of_a_forum():
    post = (
        '<div class="post"><div class="user"><a href=/u>member</a></div><div class="message">{}</div>'
        "<a href=/q>Quote</a></div>"
    )
    text = read(f'<ul>{MENU}</ul><div class="forum thread">{"".join(map(post.format, STORY))}</div>').text
    assert all(paragraph in text for paragraph in STORY)
    assert "Weather" not in text


@pytest.mark.parametrize(
    ("html", "wanted"),
    [
        ("<h1>Ilse Varga</h1><p>Ilse Varga plays the cello.</p>", ["Ilse Varga\n", "plays the cello."]),
        ("<title>Ilse</title><p>She plays jazz.</p><p>She lives in Pécs.</p>", ["jazz.", "Pécs."]),
        ("<h1>渡轮</h1><p>渡轮每天两班。</p>", ["渡轮每天两班。"]),
        ("Hello", ["Hello"]),
        ("<div>one line<br>and another</div>", ["one line\nand another"]),
        ("<h1>Members</h1><ul><li>Ilse Varga<li>Tomas Brandt</ul>", ["- Ilse Varga\n- Tomas Brandt"]),
        ("<p>See <a href=/a>Ilse Varga</a> and <a href=/b>Tomas Brandt</a>.</p>", ["See Ilse Varga and"]),
        ("<ul><li><a href=/a>Ilse Varga</a><li><a href=/b>Tomas Brandt</a></ul>", ["Ilse", "Tomas"]),
        (f"<nav>{MENU}</nav><h1>Page 7</h1><p>Page 7 is about jazz.</p><footer>Imprint</footer>", ["jazz."]),
        (f"<p>{STORY[0]}</p>" * 30, ["\n\n".join([STORY[0]] * 30)]),
    ],
    ids=range(10),
)
def test_plain_pages_keep_their_text(html, wanted):
    text = read(html).text
    assert [part for part in wanted if part not in text] == []


@pytest.mark.parametrize(
    "html", ["", "<script>let a</script>", "<frameset><frame src=a></frameset>", "<p> \u200b</p>", "<img>"]
)
def test_a_page_without_text_is_an_empty_document(html):
    assert read(html) == Document("", "", None, "")


@pytest.mark.parametrize(
    ("markup", "wanted"),
    [
        ("<ul><li>Leaves at 7:10<li>Returns at 18:40</ul>", "\n\n- Leaves at 7:10\n- Returns at 18:40\n\n"),
        (
            "<table><tr><th>Day<th>Out<th>Back<tr><td>Monday<td><td>18:40</table>",
            "\n\nDay | Out | Back\nMonday |  | 18:40\n\n",
        ),
        ("<pre>if late:\n    <b>wait</b>(10)\n</pre>", "\n\nif late:\n    wait(10)\n\n"),
        ("<h2>Who pays for the boat</h2>", "\n\nWho pays for the boat\n\n"),
    ],
)
def test_structure_stays_readable(markup, wanted):
    assert wanted in article(markup)


@pytest.mark.parametrize("extractor", ["fast", "trafilatura"])
def test_text_and_title_hold_no_control_characters(extractor):
    dirt = "\0\x07\x1b&#1;&#xD800;\x9b\xad"
    document = read(f"<title>Fer{dirt}ry</title><p>{STORY[0]}{dirt}</p><pre>a{dirt}</pre>", "", extractor)
    assert STORY[0] in document.text
    assert document.title.replace("\ufffd", "") == "Ferry"
    assert {unicodedata.category(each) for each in document.text.replace("\n", "")}.isdisjoint({"Cc", "Cs"})


def test_plain_text_is_not_read_as_markup():
    page = Page(b"Timetable \r\n\r\n  if a <b then\x00 wait\r\n", content_type="Text/Plain; charset=utf-8")
    assert read_document(page) == Document(
        "Timetable", "Timetable\n\n  if a <b then wait", None, "Timetable if a <b then wait"
    )


def test_the_snippet_opens_with_running_text_and_ends_between_words():
    snippet = read(f"<h1>Second ferry</h1>{paragraphs(STORY)}").snippet
    assert len(snippet) <= 300
    assert " ".join(STORY).startswith(snippet.removesuffix("…") + " ")


def test_a_page_that_scripts_fill_has_its_description_as_snippet():
    assert (
        read('<meta name="description" content="Ferry times"><div id="app"></div>').snippet == "Ferry times"
    )


def test_deep_and_long_pages_are_read_whole():
    lines = [f"Crossing number {number} left the harbour on time, as planned." for number in range(3000)]
    for markup in ("<div>{}", "<p>{}</p>"):
        assert read("".join(map(markup.format, lines))).text == "\n\n".join(lines)
    assert read("<span class=a>" * 20_000 + STORY[0]).text == STORY[0]


def test_a_page_of_links_stays_a_list():
    assert (
        read("<ul><li><a href=a>Ilse  Varga</a><li><a href=b>Tomas</a></ul>").text == "- Ilse Varga\n- Tomas"
    )


def test_any_soup_of_tags_is_read_and_left_unchanged():
    names = "a b br div h1 li nav p pre span svg table td template title tr ul"
    pieces = [form.format(name) for name in names.split() for form in ("<{}>", "</{}>", "<{} class id=x>")]
    pieces += ["word ", "字。", " ", "\0", "<!-- -->", STORY[0]] * 4
    chance = random.Random(1)
    for _ in range(400):
        page = Page("".join(chance.choices(pieces, k=chance.randrange(60))).encode())
        before = page.tree.html
        assert "\0" not in read_document(page).text
        assert page.tree.html == before


def test_real_articles_keep_what_their_labellers_marked(shared):
    folder = shared / "data" / "pages"
    rows = map(json.loads, (folder / "index.jsonl").read_bytes().splitlines())
    found = {"with": [], "without": []}
    for row in [row for row in rows if row["set"] == "traf"][::4]:
        text = " ".join(
            read_document(Page(gzip.decompress((folder / row["file"]).read_bytes()))).text.split()
        )
        for kind, hits in found.items():
            hits += [" ".join(snippet.split()) in text for snippet in row["truth"][kind]]
    assert sum(found["with"]) > 0.93 * len(found["with"])
    assert sum(found["without"]) < 0.1 * len(found["without"])
