import pytest

from extractors.document import read_document
from extractors.page import Page

SITE = '<meta property="og:site_name" content="The Coast Courier">'


@pytest.mark.parametrize(
    ("html", "title"),
    [
        ("<title>Second ferry</title>", "Second ferry"),
        ("<title>Second ferry | News | Some Paper</title>", "Second ferry"),
        ("<title>A second ferry for Orsholm - Some Paper</title>", "A second ferry for Orsholm"),
        (f"{SITE}<title>Ferry – The Coast Courier</title>", "Ferry"),
        (f"{SITE}<title>Coast Courier » Second ferry</title>", "Second ferry"),
        ("<title>Harbour News - Ferry</title>", "Ferry"),
        ("<title>Ilse Varga - Songs of the harbour</title>", "Ilse Varga - Songs of the harbour"),
        ("<title>Second ferry - at last</title><h1>Second ferry - at last</h1>", "Second ferry - at last"),
        ("<title>Second ferry. Some Paper</title><h1>Menu</h1><h1>Second ferry</h1>", "Second ferry"),
        (f"{SITE}<title>The Coast Courier</title><h1>Second ferry</h1>", "Second ferry"),
        (f"{SITE}<title>Second ferry</title><h1>The Coast Courier</h1>", "Second ferry"),
        (f"{SITE}<title>The Coast Courier</title>", "The Coast Courier"),
        ('<meta property="og:title" content="Second ferry"><title>News</title>', "Second ferry"),
        ("<title>渡轮每天两班_海岸报</title>", "渡轮每天两班"),
        ("<h1>Second<br>ferry</h1>", "Second ferry"),
        ("<svg><title>Logo</title></svg><p>text</p>", ""),
    ],
)
def test_titles(html, title):
    assert read_document(Page(html.encode(), "https://www.harbour-news.example/a")).title == title
