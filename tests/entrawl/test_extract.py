import gzip
import json

import pytest

from entrawl.api.extract import Extracts
from entrawl.cli.saved import MANY_FILES

TEXT = "Die Fähre nach Orsholm fährt ab April zweimal am Tag, teilte der Hafen am Dienstag mit."
HTML = f'<meta charset="windows-1252"><title>Fähre | Kurier</title><p>{TEXT}</p>'


def save(folder, files):
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return list(files)


@pytest.mark.parametrize("extractor", ["fast", "trafilatura"])
def test_files_as_people_save_them_read_alike(entrawl, tmp_path, extractor):
    files = {f"{name}.html": HTML.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252")}
    names = save(tmp_path, files | {"packed": gzip.compress(HTML.encode())})
    found = entrawl.json("extract", "document", *names, "-", "--extractor", extractor, stdin=HTML)
    assert [(row["path"], row["title"], row["text"]) for row in found] == [
        (name, "Fähre", TEXT) for name in [*names, "-"]
    ]


def test_a_text_file_is_not_read_as_markup(entrawl, tmp_path):
    save(tmp_path, {"notes.TXT.gz": gzip.compress(b"Notes\n\nif a <b then\x1b[2J")})
    assert (
        entrawl("extract", "document", "notes.TXT.gz").stdout == "Notes\nnotes.TXT.gz\n\nif a <b then[2J\n\n"
    )


def test_many_files_keep_their_order(entrawl, tmp_path):
    files = {f"{number}.html": f"<p>Crossing {number} left.".encode() for number in range(MANY_FILES)}
    found = entrawl.json("extract", "document", *save(tmp_path, files))
    assert [row["text"] for row in found] == [f"Crossing {number} left." for number in range(MANY_FILES)]


def test_bad_files_are_named_and_the_rest_are_read(entrawl, tmp_path):
    bad = {
        "cut.gz": gzip.compress(HTML.encode())[:40],
        "bomb.gz": gzip.compress(b" " * 2000),
        "paper.html": b"%PDF-1.7",
        "crawl.gz": gzip.compress(b"WARC/1.1\r\n"),
    }
    names = save(tmp_path, bad | {"good.html": HTML.encode()})
    run = entrawl("extract", "document", *names, "--json", status=2, ENTRAWL_PAGE_BYTES="1000")
    rows = [json.loads(line) for line in run.stdout.splitlines()]
    assert [(row["path"], row["text"]) for row in rows] == [("good.html", TEXT)]
    for cause in ("cut.gz is a damaged", "bomb.gz is over the limit", "paper.html is neither", "import warc"):
        assert cause in run.stderr


def test_a_missing_file_stops_the_command_before_it_starts(entrawl, tmp_path):
    run = entrawl("extract", "document", *save(tmp_path, {"a.html": b"a"}), "b.html", status=2)
    assert (run.stdout, "b.html" in run.stderr) == ("", True)


@pytest.mark.parametrize("body", [HTML, HTML.encode("cp1252")])
def test_the_api_takes_text_or_bytes(body):
    with Extracts() as api:
        assert api.extract_document(body).text == TEXT
