"""Import 1.6 million entities and 22.8 million URIs, then look them up and browse them."""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.common import print_table, write_lines
from benchmarks.published_scale import write_dumps
from benchmarks.sample_collection import name
from entrawl import Entrawl
from entrawl.api.collection import Collection
from tests.support.songs import ARTIST, TITLE, damage, invent_song

PROGRAM = Path(sys.executable).with_name("entrawl")
INSTANCES, CATEGORIES = 2000, 40
VERSIONS, WORDS = 12, 500  # Of the song.


def run(home: Path, *arguments: object) -> tuple[float, int]:
    """A command's seconds, and the most bytes that it or any one process under it held."""
    started, peak = time.perf_counter(), 0
    environment = os.environ | {"ENTRAWL_HOME": str(home)}
    process = psutil.Popen([PROGRAM, *map(str, arguments)], env=environment, stdout=subprocess.DEVNULL)
    while True:
        with suppress(psutil.Error, OSError, IndexError):
            peak = max(peak, *map(peak_memory, [process, *process.children(recursive=True)]))
        with suppress(psutil.TimeoutExpired):
            if process.wait(0.2):
                sys.exit(f"entrawl {arguments[0]} failed")
            return time.perf_counter() - started, peak


def peak_memory(process: psutil.Process) -> int:
    """Linux keeps the high-water mark, so no peak falls between two looks."""
    if sys.platform != "linux":
        return process.memory_info().rss
    return 1024 * int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0])


def measure(folder: Path, home: Path, scale: float) -> list[tuple[str, str, str]]:
    started = time.perf_counter()
    dumps = write_dumps(folder, scale)
    rows = [("generating the files, not counted", f"{time.perf_counter() - started:.0f} s", "")]
    imports = {kind: run(home, "import", kind, file) for kind, file in dumps.files.items()}
    for kind, (seconds, peak) in imports.items():
        size = dumps.files[kind].stat().st_size
        rows.append((f"import {kind}, {size / 1e6:,.0f} MB", f"{seconds:.0f} s, {peak / 1e6:.0f} MB", ""))
    times = []
    with Collection(home=home) as collection:
        counted = collection.stats()
        for title in dumps.titles:
            started = time.perf_counter()
            collection.uris(title)
            times.append(time.perf_counter() - started)
    seconds, peaks = zip(*imports.values(), strict=True)
    return [
        *rows,
        ("entities", f"{counted.entities:,}", "1,600,000"),
        ("URIs", f"{counted.uris:,}", "22,800,000"),
        ("all imports", f"{sum(seconds) / 60:.1f} min", "under 15 min"),
        ("peak memory of a process", f"{max(peaks) / 1e6:.0f} MB", "under 1 GB"),
        ("store", f"{sum(file.stat().st_size for file in home.glob('store.*')) / 1e9:.2f} GB", ""),
        ("ranked look-up, median", f"{statistics.median(times) * 1000:.1f} ms", ""),
        (
            "ranked look-up, 95th percentile",
            f"{statistics.quantiles(times, n=20)[-1] * 1000:.1f} ms",
            "under 10 ms",
        ),
        ("`entrawl uris`", f"{run(home, 'uris', dumps.titles[1])[0]:.2f} s", ""),
        ("`entrawl stats`", f"{run(home, 'stats')[0]:.2f} s", "under 2 s"),
        ("`entrawl evaluate`", f"{run(home, 'evaluate')[0]:.0f} s", ""),
    ]


def add_answers(folder: Path, home: Path) -> None:
    """A song and a co-occurrence run, so that the explorer has every kind of page."""
    chance = random.Random(3)
    instances, categories = list(map(name, range(INSTANCES))), [f"style{n}" for n in range(CATEGORIES)]
    lyrics = invent_song(chance, WORDS)
    pages = [(f"{ARTIST} - {TITLE} lyrics", damage(lyrics, chance)) for _ in range(VERSIONS)]
    for title in instances * 5:
        named = title, *chance.sample(categories, 5), *chance.sample(instances, 5)
        pages.append((title, ", ".join(named)))
    records = [
        json.dumps({"url": f"http://site{number}.example/", "title": title, "text": text})
        for number, (title, text) in enumerate(pages)
    ]
    with Entrawl(home=home) as api:
        api.import_files("documents", [write_lines(folder / "documents.jsonl", records)]).wait()
        api.cooccur(instances, categories, sources=["local"]).wait()
        [song] = api.song(ARTIST, TITLE, sources=["local"]).run()
    kept = sum(version.kept for version in song.versions)
    print(f"Added a run of {INSTANCES:,} names, and a song with {kept} versions.", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="share of the full input size")
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="a new data folder to leave the collection in"
    )
    arguments = parser.parse_args()
    if arguments.keep and arguments.keep.exists() and any(arguments.keep.iterdir()):
        parser.error(f"{arguments.keep} is not empty")
    for setting in ("ENTRAWL_DATABASE_URL", "ENTRAWL_REDIS_URL"):  # Never load into someone's own store.
        os.environ.pop(setting, None)
    with tempfile.TemporaryDirectory() as folder:
        home = (arguments.keep or Path(folder, "home")).resolve()
        print_table(("measure", "figure", "target"), measure(Path(folder), home, arguments.scale))
        add_answers(Path(folder), home)
        subprocess.run([sys.executable, "-m", "benchmarks.explorer", "--home", home], check=True)


if __name__ == "__main__":
    main()
