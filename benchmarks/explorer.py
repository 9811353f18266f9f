"""Time each page of `entrawl serve` on a data folder, such as the one that `scale --keep DIR` leaves."""

import argparse
import os
import random
import re
import statistics
import string
import subprocess
import sys
import time
from collections.abc import Sequence
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote

from benchmarks.common import print_table
from entrawl import Entity, Entrawl
from entrawl.web.rendering import entity_path
from uristore.entities import TYPES

PROGRAM = Path(sys.executable).with_name("entrawl")
REQUESTS = 200  # For each page, one after another.
SURVEYED = 25  # Entities for each request, among which the largest are looked for.


def draw(api: Entrawl, count: int) -> list[Entity]:
    """Runs of entities from all over the order of keys."""
    chance, drawn = random.Random(8), set()
    for _ in range(count):
        letters = "".join(chance.choices(string.ascii_lowercase, k=3)).title()
        after = chance.choice([f"Q{chance.randrange(10**7)}", f"en:{letters}", f"name:{letters.lower()}"])
        drawn.update(
            api.listing(after=after, limit=SURVEYED).entities or api.listing(limit=SURVEYED).entities
        )
    return chance.sample(sorted(drawn, key=lambda entity: entity.key), len(drawn))


def addresses(api: Entrawl, count: int) -> dict[str, list[str]]:
    if not (surveyed := draw(api, count)):
        sys.exit("the collection is empty; fill it with `python -m benchmarks.scale --keep DIR`")
    # Only the others' votes are read here, so that each entity's page is timed on its first visit.
    some, others = surveyed[:count], surveyed[count:] or surveyed
    sizes = {entity: len(api.uris(entity)) for entity in others}
    largest = max(sizes, key=sizes.__getitem__)
    stored = "evaluation" if api.last_evaluation() else "summary only"
    pages = {
        "entity": [entity_path(one.key) for one in some],
        "entity, one year": [f"{entity_path(one.key)}?year=2010" for one in some],
        f"entity with {sizes[largest]:,} URIs, the most of {len(sizes):,}": [entity_path(largest.key)]
        * count,
        "search": [f"/search?q={quote(one.label)}" for one in some],
        "search, misspelt": [f"/search?q={quote(one.label[:2] + 'q' + one.label[3:])}" for one in some],
        "suggestions": [f"/api/suggestions?q={quote(one.label[: 1 + n % 6])}" for n, one in enumerate(some)],
        "entities by type": [
            f"/entities?kind={TYPES[n % 4]}&after={quote(one.key)}" for n, one in enumerate(some)
        ],
        "all entities": [f"/entities?after={quote(one.key)}" for one in some],
        "URIs as JSON": [f"/api{entity_path(one.key)}/uris" for one in some],
        f"collection ({stored})": ["/collection"] * count,
    }
    fixed = {
        "front page": "/",
        "songs": "/songs",
        "runs": "/categories",
        "jobs": "/jobs",
        "new job": "/new/entity",
    }
    for job in api.jobs(1):
        fixed["newest job"] = f"/jobs/{job.id}"
    for run in api.runs(1):
        fixed["heat map"] = f"/categories/{run.id}"
        name = next(api.answers(run.id)).instance
        fixed["snippets of a pair"] = f"/categories/{run.id}/name?name={quote(name)}"
    for song in api.stored_songs(limit=1):
        fixed["song"] = f"/lyrics?artist={quote(song.artist)}&title={quote(song.title)}"
    return pages | {name: [path] * count for name, path in fixed.items()}


def milliseconds(connection: HTTPConnection, paths: Sequence[str]) -> list[str]:
    times = []
    for path in paths:
        started = time.perf_counter()
        connection.request("GET", path)
        reply = connection.getresponse()
        reply.read()
        times.append(1000 * (time.perf_counter() - started))
        if reply.status != 200:
            sys.exit(f"{path} answered {reply.status}")
    percentile = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return [f"{figure:.1f} ms" for figure in (statistics.median(times), percentile, max(times))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, required=True, metavar="DIR", help="the data folder")
    parser.add_argument("--scale", type=float, default=1, help="share of the full number of requests")
    arguments = parser.parse_args()
    for name in [name for name in os.environ if name.startswith("ENTRAWL_")]:
        del os.environ[name]
    os.environ["ENTRAWL_HOME"] = str(arguments.home)
    with Entrawl() as api:
        counted = api.stats()
        pages = addresses(api, max(round(REQUESTS * arguments.scale), 2))
    print(f"{counted.entities:,} entities and {counted.uris:,} URIs\n")
    command = [PROGRAM, "serve", "--port", "0", "--no-workers"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            greeting = server.stderr.readline()
            connection = HTTPConnection((re.search(r"http://([^/]+)", greeting) or sys.exit(greeting))[1])
            rows = ((name, *milliseconds(connection, paths), "under 100 ms") for name, paths in pages.items())
            print_table(("page", "median", "95th percentile", "slowest", "target"), rows)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
