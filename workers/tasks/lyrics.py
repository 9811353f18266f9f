"""Reading lyrics, and voting on them."""

from html import escape

from msgspec.structs import replace

from crawler.messages import Reply
from extractors.lyrics.consensus import find_consensus
from extractors.lyrics.extract import extract_lyrics
from extractors.lyrics.titles import song_names
from extractors.lyrics.uploads import Upload, read_uploads, with_times
from extractors.lyrics.values import Consensus, Song, Version
from extractors.lyrics.visible import Extraction
from extractors.packing import unpack
from extractors.page import Page
from uristore.documents import StoredDocument
from workers.tasks import Task
from workers.tasks.pages import page_of


@Task
def read(reply: Reply, song: Song) -> Extraction:
    return extract_lyrics(page_of(reply), song.artist, song.title)


@Task
def read_stored(document: StoredDocument, song: Song) -> Extraction:
    if document.packed_html:
        body = unpack(document.packed_html)
    else:
        body = f"<title>{escape(document.title)}</title><pre>{escape(document.text)}</pre>".encode()
    return extract_lyrics(Page(body, document.url), song.artist, song.title)


@Task
def agree(song: Song, uploads: list[Upload], pages: list[Version]) -> Consensus:
    title = song_names(song.artist, song.title).title
    uploaded = read_uploads(uploads, song)
    if not any(page.text and page.exact for page in pages):
        # Uploads are named after a file's tags, whatever their text, so an exact name alone proves little.
        uploaded = [replace(version, exact=False) for version in uploaded]
    return with_times(find_consensus([*uploaded, *pages], title), uploads, song)
