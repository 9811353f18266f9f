"""The mistakes that people make at the command line, and how commands end."""

import re
import subprocess
from pathlib import Path

import pytest

from scripts.command_reference import commands
from tests.support.commands import PROGRAM


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("uris Mira Voss", "Put quotes round"),
        ("song The Tin Herons Slack Water", "Put quotes round"),
        ("entity list.txt --dry-run", "put --file before it"),
        ("crawl list.txt --dry-run", "put --file before it"),
        ("export uris out.csv", "--output"),
        ("extract document list.txt --extractor slow", "choose fast or trafilatura"),
    ],
)
def test_a_mistake_is_told_its_fix(entrawl, arguments, advice):
    (entrawl.folder / "list.txt").write_text("Mira Voss\n")
    result = entrawl(*arguments.split(), status=2)
    assert advice in result.stderr
    assert not result.stdout


def test_words_without_quotes_are_said_to_be_several_names(entrawl):
    assert "2 names" in entrawl("entity", "Mira", "Voss", "--dry-run").stderr


def test_a_filter_without_matches_lists_what_there_is(entrawl):
    (entrawl.folder / "names.txt").write_text("Mira Voss\n")
    entrawl("import", "entities", "names.txt")
    entrawl("vote", "Mira Voss", "voss.example", "--tag", "home", "--curator", "ann")
    assert "Years: none. Sources: user. Tags: home." in entrawl("uris", "Mira Voss", "--tag", "hom").stderr
    assert "Nothing has failed" in entrawl("jobs", 1).stderr
    assert entrawl.json("cancel", 1) == [{"id": 1, "state": "done"}]


def test_a_search_limit_of_zero_lists_all(entrawl):
    lines = (f'{{"url": "http://a.example/{n}", "text": "harbour number {n}"}}\n' for n in range(12))
    (entrawl.folder / "docs.jsonl").write_text("".join(lines))
    entrawl("import", "documents", "docs.jsonl")
    assert len(entrawl.json("search", "harbour", "--limit", 0)) == 12


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_ends_a_command_quietly(entrawl, unbuffered):
    process = entrawl.start("extract", "fingerprint", "-", PYTHONUNBUFFERED=unbuffered)
    process.stdout.close()
    process.stdin.write("some words")
    process.stdin.close()
    assert (process.stderr.read(), process.wait()) == ("", 141)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no /dev/full")
def test_a_full_disk_is_named():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(
            [PROGRAM, "extract", "fingerprint", "-"],
            input=b"words",
            stdout=full,
            stderr=subprocess.PIPE,
            check=False,
        )
    assert (result.returncode, result.stderr.count(b"\n")) == (1, 1)
    assert b"disk is full" in result.stderr


def test_help_shows_no_python_types_or_doubled_brackets():
    for command, context in commands():
        assert not re.search(r"<list|<int|x>=|\[\[|[{}]", command.get_help(context))
