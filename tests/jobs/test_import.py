import subprocess
import sys

import pytest

from entrawl.api.collection import Collection
from tests.support import dumps
from tests.support.commands import descendants, eventually, is_running

PAGES = 3000
SCRIPT = """
import sys
from entrawl.api.imports import Imports

with Imports() as api:
    print(api.import_files("entities", sys.argv[1]).run()[0].counts)
"""


def test_a_list_of_names_meets_a_folder_of_archives(entrawl, tmp_path):
    (tmp_path / "workers.py").write_text("raise SystemExit('a stranger')")
    (tmp_path / "names.txt").write_text("Ada Quill\n")
    (tmp_path / "crawl").mkdir()
    page = dumps.linking("http://news.example/", [("/ada", "Ada Quill")], 2003)
    (tmp_path / "crawl/one.warc.gz").write_bytes(dumps.warc_gz(page, page)[:-60])
    assert "No entities are known yet" in entrawl("import", "warc", "crawl", "--dry-run").stderr
    assert "no such file" in entrawl("import", "warc", "missing.warc", status=2).stderr.lower()

    (tmp_path / "own").mkdir()
    (script := tmp_path / "own/script.py").write_text(SCRIPT)  # It has no main guard.
    assert (
        subprocess.check_output([sys.executable, script, "names.txt"], cwd=tmp_path) == b"{'entities': 1}\n"
    )

    assert "the file is cut off" in entrawl("import", "warc", "crawl").stdout
    [found] = entrawl.json("uris", "ada quill")
    assert (found["uri"], found["votes"], found["years"]) == ("news.example/ada", {"gwa": 3}, [2003])
    assert [hit["url"] for hit in entrawl.json("search", "pages that we like")] == ["http://news.example/"]


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_an_import_stops_with_its_command_and_resumes_when_repeated(entrawl, tmp_path, database_url):
    links = "x\n== External links ==\n" + "".join(f"* http://site.example/{n}\n" for n in range(3))
    notes = "".join(f" http://news.example/?id={n}" for n in range(80))  # Slow to read, and quick to store.
    pages = (dumps.wiki_page(f"Town {n}", notes + links) for n in range(PAGES))
    (tmp_path / "dump.xml").write_bytes(dumps.wiki_dump(*pages))
    entrawl.env["ENTRAWL_DATABASE_URL"] = database_url
    command = "import", "wikipedia", "dump.xml"
    with Collection(database_url=database_url) as api:
        job = api.job(entrawl.json(*command, "--detach")[0]["id"])
        running = entrawl.start(*command)
        eventually(lambda: job.progress().steps[0].finished)
        family = [process for process in descendants(running) if "python" in process.name()]
        running.kill()
        eventually(lambda: not any(map(is_running, family)))
        job.cancel()
        assert 0 < api.stats().entities < PAGES

        [report] = entrawl.json(*command)
        assert (report["records"], report["counts"]["links"]) == (PAGES, 3 * PAGES)
        assert (api.stats().uris, [one.state for one in api.jobs()]) == (3 * PAGES, ["done"])
