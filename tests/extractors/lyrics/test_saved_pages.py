from extractors.barriers import is_bot_check
from extractors.document import read_document
from extractors.lyrics.extract import extract_lyrics, has_verse
from extractors.page import Page
from tests.support.songs import saved_pages, word_error_rate


def test_real_pages_give_their_song_and_no_other(shared):
    for row, body, expected in saved_pages(shared):
        page = Page(body)
        found = extract_lyrics(page, row["artist"], row["title"])
        assert (row["id"], bool(found.lyrics)) == (row["id"], row["has_lyrics"])
        assert (found.reason == "blocked") == (row["kind"] == "captcha")
        assert (found.reason == "instrumental") == (row["kind"] == "instrumental")
        if found.lyrics:
            errors = word_error_rate(found.lyrics, expected)
            assert errors < 0.1
            assert has_verse(page)
            assert not extract_lyrics(page, row["artist"], "Harbour Lantern").lyrics
            assert not extract_lyrics(page, "Mira Vale", row["title"]).lyrics


def test_a_crawl_knows_the_captchas_without_knowing_the_song(shared):
    for row, body, _ in saved_pages(shared):
        document = read_document(page := Page(body))
        assert is_bot_check(page, document.title, document.text) == (row["kind"] == "captcha")
