"""Batches of entities and songs from sources that answer in 200 ms, against running them one at a time."""

import os
import random
import string
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import Struct, json

from benchmarks.common import print_table, read_scale
from entrawl import Entrawl, Job
from entrawl.demo.web import Web

COUNT = 1000
SAMPLE = 8  # Run one at a time, by workers that are already up: the baseline pays for no start.
PAGES = 5
SITES = 200
DELAY = 0.2  # Seconds, for sources and pages alike.
TARGET = 20


class Workload(Struct):
    command: str
    header: str
    rows: list[tuple[str, ...]]
    submit: Callable[[Entrawl, Sequence[tuple[str, ...]]], Job[Any]]
    is_complete: Callable[[dict[str, Any]], bool]


class Inventor:
    def __init__(self, web: Web) -> None:
        self.web = web
        self.random = random.Random(6)
        self.vocabulary = [self.word() for _ in range(5000)]

    def word(self) -> str:
        return "".join(self.random.choices(string.ascii_lowercase, k=self.random.randint(4, 9)))

    def name(self) -> str:
        return f"{self.word()} {self.word()}".title()

    def line(self, words: int) -> str:
        return " ".join(self.random.choices(self.vocabulary, k=words)).capitalize()

    def sites(self, count: int) -> list[str]:
        return [f"site{number}" for number in self.random.sample(range(SITES), count)]

    def entity(self, number: int) -> tuple[str]:
        """Its article is the fifth page."""
        name, sites = self.name(), self.sites(PAGES - 1)
        home, *links = (
            self.web.page(
                site, f"/{number}", name, f"{name}, the painter. {self.line(150)}.", years=[2008, 2019]
            )
            for site in sites
        )
        site, _, path = links[0].rpartition("/")
        key = f"P{10_000 + int(sites[1].removeprefix('site'))}"
        self.web.formatter(key, f"{site}/$1")
        self.web.item(
            f"Q{number + 1}", name, "painter", website=home, identifiers={key: path}, title=name, links=links
        )
        return (name,)

    def song(self, number: int) -> tuple[str, str]:
        artist, title = self.name(), self.name()
        stanzas = [[self.line(6) for _ in range(4)] for _ in range(5)]
        verses = "<br><br>".join("<br>".join(stanza) for stanza in stanzas)
        heading = f"{artist} - {title} lyrics"
        html = f"<title>{heading}</title><nav><a href=/>Home</a></nav><h1>{heading}</h1><div>{verses}</div>"
        for site in self.sites(PAGES):
            self.web.page(site, f"/lyrics/{number}", heading, stanzas[0][0], html=html)
        return artist, title


def workloads(web: Web, count: int) -> Iterator[Workload]:
    inventor = Inventor(web)
    yield Workload(
        "entity",
        "name",
        [inventor.entity(number) for number in range(count)],
        lambda api, rows: api.entity([name for (name,) in rows]),
        lambda result: (
            [uri["alive"] for uri in result["uris"]] == [True] * PAGES and bool(result["uris"][0]["years"])
        ),
    )
    yield Workload(
        "song",
        "artist,title",
        [inventor.song(number) for number in range(count)],
        lambda api, rows: api.songs(rows),
        lambda result: result["status"] == "found" and len(result["versions"]) == PAGES,
    )


@contextmanager
def fresh_home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["ENTRAWL_HOME"] = home
        yield Path(home)


def one_at_a_time(work: Workload) -> float:
    """Seconds for each."""
    with fresh_home(), Entrawl() as api:
        stop = threading.Event()
        fleet = threading.Thread(target=api.work, kwargs={"stop": stop})
        fleet.start()
        try:
            first, *sample = work.rows[: SAMPLE + 1]
            work.submit(api, [first]).run()
            began = time.perf_counter()
            for row in sample:
                work.submit(api, [row]).run()
            return (time.perf_counter() - began) / len(sample)
        finally:
            stop.set()
            fleet.join()


def command_line(work: Workload, home: Path) -> list[dict[str, Any]]:
    listed = home / "list.csv"
    listed.write_text("\n".join([work.header, *map(",".join, work.rows)]))
    command = [sys.executable, "-m", "entrawl", work.command, "--file", str(listed), "--json"]
    printed = subprocess.run(command, check=True, capture_output=True).stdout
    return [json.decode(line) for line in printed.splitlines()]


def python_api(work: Workload, home: Path) -> list[dict[str, Any]]:
    with Entrawl() as api:
        return json.decode(json.encode(work.submit(api, work.rows).run()))


def measure(work: Workload) -> Iterator[list[str]]:
    alone = one_at_a_time(work)
    for interface, run in (("command line", command_line), ("Python API", python_api)):
        with fresh_home() as home:
            began = time.perf_counter()
            results = run(work, home)
            seconds = time.perf_counter() - began
        count = len(work.rows)
        complete = sum(map(work.is_complete, results))
        yield [
            f"`{work.command}`, {count:,} from cold, {interface}",
            f"{seconds:.1f} s, {complete:,} complete: {alone * count / seconds:.0f}×",
            f"{alone:.2f} s each, one at a time",
            f"{TARGET}×",
        ]


def main() -> None:
    count = max(round(COUNT * read_scale(__doc__)), SAMPLE + 1)
    for name in [name for name in os.environ if name.startswith("ENTRAWL_")]:
        del os.environ[name]
    with Web(DELAY) as web:
        os.environ.update(web.environment())
        rows = (row for work in workloads(web, count) for row in measure(work))
        print_table(("measure", "figure", "peer", "target"), rows)


if __name__ == "__main__":
    main()
