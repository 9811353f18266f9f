import random

import pytest

from extractors.links import Link, read_links, resolve
from extractors.page import Page

URL = "https://band.example/tour/2024"


@pytest.mark.parametrize(
    ("html", "links"),
    [
        ('<a href="dates"> All\n <b>dates</b></a>', [Link("https://band.example/tour/dates", "All dates")]),
        ('<a href=" //label.example "><img alt="Label"></a>', [Link("https://label.example/", "Label")]),
        ('<base href="/en/"><a href="a b">x</a>', [Link("https://band.example/en/a%20b", "x")]),
        ('<base href="javascript:"><a href="a">x</a>', [Link("https://band.example/tour/a", "x")]),
        ('<map><area href="/north" alt="North"></map>', [Link("https://band.example/north", "North")]),
        ('<a href="mailto:a@b.example">a</a><a href="javascript:go()">b</a><a href="http://[">c</a>', []),
    ],
)
def test_links(html, links):
    assert read_links(Page(html.encode(), URL)) == links


def test_a_page_without_an_address_keeps_its_absolute_links():
    page = Page(b'<a href="/a">a</a><a href="http://band.example/b">b</a>')
    assert read_links(page) == [Link("http://band.example/b", "b")]


def test_the_short_cut_agrees_with_the_url_standard():
    pieces = ["http://", "https://a.example", "xn--", "/", "/", "/", ".", "..", "a", "B", "1", *"?#%:@'é\\"]
    chance = random.Random(1)
    hrefs = ["".join(chance.choices(pieces, k=chance.randint(1, 6))) for _ in range(20_000)]
    page = Page("".join(f'<a href="{href}"></a>' for href in hrefs).encode(), URL)
    assert [link.url for link in read_links(page)] == [url for href in hrefs if (url := resolve(URL, href))]


def test_plain_text_has_no_links():
    assert read_links(Page(b'<a href="/a">a</a>', URL, "text/plain")) == []
