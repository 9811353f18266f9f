import pytest

from extractors.barriers import is_parked
from extractors.document import read_document
from extractors.lyrics.extract import extract_lyrics
from extractors.page import Page

HOME = "http://www.lark.example/songs"
PROSE = "<p>" + "The ferry leaves at seven and takes the guests across the river to the old mill. " * 12


@pytest.mark.parametrize(
    ("html", "url", "parked"),
    [
        ("<h1>lark.example</h1><p>The domain lark.example may be for sale. Ask here.", HOME, True),
        ("<nav><a href=/offer>Buy this domain</a></nav><h2>Related searches</h2>", HOME, True),
        ("<p>This domain has expired. Its owner can still renew it.", HOME, True),
        ("<p>Diese Domain steht zum Verkauf!", HOME, True),
        ("<p>Ce domaine est à vendre.", HOME, True),
        ("<p>Este dominio está en venta.", HOME, True),
        ('<script>location.href = "/lander"</script>', HOME, True),
        ("<html data-adblockkey='a_b'><script src=/a.js></script>", HOME, True),
        (f"<title>lark.example - This website is for sale!</title>{PROSE}", HOME, True),
        (
            f"<title>Lark.example is for sale | Broker</title>{PROSE}",
            "http://b.example/?d=lark.example",
            True,
        ),
        (f"<title>Lark.example is for sale | News</title>{PROSE}", "http://news.example/lark-example", False),
        (f"<title>Ada Lark</title>{PROSE}<footer>This domain is for sale.</footer>", HOME, False),
        ("<title>My cello is for sale</title><p>The score is in the public domain.", HOME, False),
        ("<p>This domain is for use in examples.", HOME, False),
        ("<p>The van is parked behind the hall.", HOME, False),
        ("<div id=app></div><script src=/a.js></script>", HOME, False),
    ],
)
def test_crawls_and_songs_know_a_parked_domain(html, url, parked):
    page = Page(f"<!doctype html>{html}".encode(), url)
    document = read_document(page)
    assert is_parked(page, document.text) == parked
    assert (extract_lyrics(page, "Ada Lark", "Ferry").reason == "parked") == parked
