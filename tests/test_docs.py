"""The manual is true: its examples run on the demo's web and results, and its references are complete."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import entrawl as public
from crawler.sources.settings import SourceSettings
from entrawl.demo.scenes import cooccur, entity, song
from entrawl.demo.web import Web
from scripts.command_reference import commands, reference
from tests.support.commands import Commands
from workers.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
RUNNABLE = [page for page in PAGES if re.search(r"^```(console|python)$", page.read_text(), re.MULTILINE)]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """A folder with the demo's files and results, and the settings for its web."""
    folder = tmp_path_factory.mktemp("demo")
    with Web() as web, Commands(folder) as entrawl:
        scenes = [scene.build(web, folder) for scene in (entity, song, cooccur)]
        entrawl.env = web.environment() | {"ENTRAWL_HOME": str(folder / "home")}
        for scene in scenes:
            for command in scene.commands:
                entrawl(*command)
        (folder / "crawl").mkdir()
        entrawl("export", "warc", "--output", "crawl/pages.warc.gz")
        yield folder, web.environment()


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_the_examples_run(page, demo, entrawl, monkeypatch):
    folder, variables = demo
    shutil.copytree(folder, entrawl.folder, symlinks=True, dirs_exist_ok=True)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    for language, title, text in BLOCK.findall(page.read_text()):
        if title:
            (entrawl.folder / title).write_text(text)
        elif language == "python":
            subprocess.run([sys.executable, "-c", text], cwd=entrawl.folder, check=True)
        elif language == "console":
            for line in re.findall(r"^\$ entrawl (.+)", text, re.MULTILINE):
                entrawl(*shlex.split(line, comments=True))


def test_every_other_example_is_a_valid_command():
    known = {context.command_path: command for command, context in commands()}
    texts = [
        text for page in PAGES for language, _, text in BLOCK.findall(page.read_text()) if language == "sh"
    ]
    texts += [command.epilog for command in known.values()]
    lines = [line for text in texts for line in re.findall(r"^\s*(entrawl [^|>#\n]+)", text, re.MULTILINE)]
    assert len(lines) > len(known)
    for line in lines:
        [path] = [path for path in known if f"{line} ".startswith(f"{path} ")]
        known[path].make_context(path, shlex.split(line.removeprefix(path)))


def test_every_command_has_help_and_an_example():
    for command, context in commands():
        assert command.help
        assert context.command_path in command.epilog


def test_the_command_reference_is_current():
    assert (ROOT / "docs/commands.md").read_text() == reference(), "run `make docs`"


def test_every_setting_and_public_name_is_documented():
    settings, api = ((ROOT / "docs" / name).read_text() for name in ("settings.md", "python-api.md"))
    names = Settings.__struct_fields__ + SourceSettings.__struct_fields__
    assert [name for name in names if f"| `{name}` |" not in settings] == []
    methods = [name for kind in (public.Entrawl, public.Job) for name in dir(kind) if name[0] != "_"]
    assert [name for name in (*public.__all__, *methods) if not re.search(rf"`{name}\b", api)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text())):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
