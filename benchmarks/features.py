"""Start-up, look-ups, search, stats, evaluation and exports, through the command line and the Python API.

The large collection has 50,000 entities; `--scale 32` gives it the published size.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from benchmarks import sample_collection
from benchmarks.common import print_table, read_scale
from entrawl import Entrawl
from entrawl.demo.web import Web
from uristore.store import Store

SMALL, LARGE = 200, 50_000  # Entities.
LOOK_UPS = 500
EXPORTS = [
    *(("uris", form) for form in ("jsonl", "csv", "parquet")),
    ("entities", "csv"),
    ("documents", "parquet"),
    ("lyrics", "csv"),
    ("cooccurrence", "parquet"),
    ("cooccurrence", "graphml"),
    ("warc", "warc.gz"),
]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def command(home: Path, *arguments: object) -> float:
    program = [Path(sys.executable).with_name("entrawl"), *map(str, arguments)]
    variables = {**os.environ, "ENTRAWL_HOME": str(home)}
    return seconds(partial(subprocess.run, program, env=variables, check=True, capture_output=True))


def script(home: Path, code: str) -> float:
    program = [
        sys.executable,
        "-P",
        "-c",
        f"import entrawl; api = entrawl.Entrawl(home={str(home)!r}); {code}",
    ]
    return seconds(partial(subprocess.run, program, check=True))


def start_up(folder: Path, web: Web) -> Iterator[tuple[str, ...]]:
    """Each job starts in a new data folder, with no Redis and no workers running."""
    url = web.page("voss", "/", "Mira Voss", "Mira Voss is a cellist.", years=[2004, 2011])
    web.item("Q1", "Mira Voss", "cellist", website=url)
    yield "`--help`", f"{median(command(folder, '--help') for _ in range(5)):.2f} s", "", "0.3 s"
    for job, given in ("crawl", url), ("entity", "Mira Voss"):
        by_command = median(command(folder / f"{job}-{run}", job, given) for run in range(3))
        by_api = median(
            script(folder / f"{job}-api-{run}", f"api.{job}({given!r}).run()") for run in range(3)
        )
        yield f"`{job}` from cold", f"{by_command:.2f} s", f"{by_api:.2f} s", "3 s"


def reading(home: Path, size: int) -> Iterator[tuple[str, ...]]:
    """The command's figures include its start-up; the API's are those of a running program."""
    home.mkdir()
    store = Store(f"sqlite:///{home}/store.sqlite")
    sample_collection.generate(store, size)
    store.close()
    names = [sample_collection.name(number) for number in random.Random(1).choices(range(size), k=LOOK_UPS)]
    with Entrawl(home=str(home)) as api:
        api.cooccur(sample_collection.mentioned(size), method="dm", sources=["local"]).wait()
        for measure, verb, look_up, asked, target in [
            ("ranked look-up", "uris", api.uris, names, "API 10 ms"),
            ("near names", "uris", api.near, [f"x{name}" for name in names], ""),
            ("search for a name", "search", api.search, sample_collection.mentioned(size)[:LOOK_UPS], ""),
            ("search for a word of every page", "search", api.search, sample_collection.SYLLABLES, ""),
        ]:
            slow = quantiles((seconds(partial(look_up, name)) for name in asked), n=20)[-1]
            yield f"{measure}, p95", f"{command(home, verb, asked[0]):.2f} s", f"{slow * 1000:.1f} ms", target
        for arguments, call, target in [
            (["stats", "--refresh"], partial(api.stats, refresh=True), ""),
            (["stats"], api.stats, "2 s"),
            (["evaluate"], api.evaluate, ""),
        ]:
            yield (
                f"`{' '.join(arguments)}`",
                f"{command(home, *arguments):.2f} s",
                f"{seconds(call):.3f} s",
                target,
            )
        for what, form in EXPORTS:
            output = home / f"{what}.{form}"
            start = time.perf_counter()
            count = api.export(what, output)
            by_api = time.perf_counter() - start
            by_command = command(home, "export", what, "--output", output, "--overwrite")
            output.unlink()
            yield f"export {count:,} {what} as {form}", f"{by_command:.2f} s", f"{by_api:.2f} s", ""


def main() -> None:
    scale = read_scale(__doc__)
    columns = "command line", "Python API", "target"
    with tempfile.TemporaryDirectory() as scratch, Web() as web:
        for name in [name for name in os.environ if name.startswith("ENTRAWL_")]:
            del os.environ[name]
        os.environ.update(web.environment())
        print_table(("start-up", *columns), start_up(Path(scratch), web))
        for label, size in ("small", SMALL), ("large", max(int(LARGE * scale), SMALL)):
            print_table((f"{size:,} entities", *columns), reading(Path(scratch, label), size))


if __name__ == "__main__":
    main()
