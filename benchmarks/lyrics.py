"""Lyrics: extraction against beets, consensus over damaged copies, and song jobs on loopback."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from difflib import SequenceMatcher
from pathlib import Path
from statistics import fmean

from benchmarks.common import PEERS, ROOT, SHARED, print_table, read_scale
from entrawl.api.song import Songs
from entrawl.demo.web import Web
from extractors.lyrics.classes import read_class
from extractors.lyrics.consensus import find_consensus
from extractors.lyrics.extract import extract_lyrics
from extractors.lyrics.fingerprint import cluster
from extractors.lyrics.headings import read_heading
from extractors.lyrics.roles import role
from extractors.lyrics.titles import song_names, sound
from extractors.lyrics.values import Version
from extractors.page import Page
from tests.support.commands import Commands
from tests.support.songs import (
    ARTIST,
    WORKED_EXAMPLE,
    damage,
    invent_song,
    saved_pages,
    serve_lady_madonna,
    song_page,
    word_error_rate,
)

PASSES = 3
SEEDS = 200
SONGS = 500


def extraction():
    pages = list(saved_pages(SHARED))
    times = []
    for _ in range(PASSES):
        for cached in (role, read_class, read_heading, song_names, sound):
            cached.cache_clear()  # No pass may gain from having seen the pages before.
        start = time.process_time()
        ours = {
            row["id"]: extract_lyrics(Page(body), row["artist"], row["title"]).lyrics
            for row, body, _ in pages
        }
        times.append(time.process_time() - start)
    command = [PEERS, ROOT / "benchmarks/peers/beets_lyrics.py", str(PASSES)]
    html = json.dumps({row["id"]: body.decode() for row, body, _ in pages})
    beets = json.loads(
        subprocess.run(command, input=html, stdout=subprocess.PIPE, text=True, check=True).stdout
    )
    scores = [score(found, pages) for found in (ours, beets["lyrics"])]
    for measure, field, target in (
        ("word F1", "f1", "≥ 0.97"),
        ("share of pages at F1 ≥ 0.95", "share_f1_95", "≥ 0.9"),
        ("F1 of lines in order", "lines", "≥ 0.95"),
        ("false positives in 15", "false_positives", "≤ 1"),
    ):
        yield measure, *(one[field] for one in scores), target
    yield (
        "CPU ms a page",
        *(f"{1000 * seconds / len(pages):.1f}" for seconds in (min(times), beets["seconds"])),
        "≤ 5",
    )
    yield "times beets' speed", f"{beets['seconds'] / min(times):.1f}", "", "≥ 2"


def score(found, pages):
    predictions = "".join(json.dumps({"id": name, "lyrics": text}) + "\n" for name, text in found.items())
    command = [sys.executable, SHARED / "tools/score_lyrics.py", SHARED / "data/lyrics", "/dev/stdin"]
    scores = json.loads(subprocess.check_output(command, input=predictions, text=True))
    in_order = (likeness(found[row["id"]] or "", expected) for row, _, expected in pages if row["has_lyrics"])
    return {**scores, "lines": round(fmean(in_order), 3)}


def likeness(*texts):
    """The F1 of whole lines, matched in order."""
    lines = ([" ".join(line.split()) for line in text.splitlines() if line.strip()] for text in texts)
    return SequenceMatcher(None, *lines, autojunk=False).ratio()


def agree(texts):
    return find_consensus([Version(str(site), str(site), "found", text) for site, text in enumerate(texts)])


def consensus(seeds):
    errors, intact, separated = [], 0, 0
    for seed in range(seeds):
        rng = random.Random(seed)
        original = invent_song(rng, 300)
        result = agree([damage(original, rng) for _ in range(7)] + [invent_song(rng, 300) for _ in range(4)])
        errors.append(word_error_rate(result.lyrics, original))
        intact += [*map(bool, result.lyrics.split("\n"))] == [*map(bool, original.split("\n"))]
        separated += [version.kept for version in result.versions] == [True] * 7 + [False] * 4
    yield "word error rate, 7 damaged copies and 4 outliers", f"{fmean(errors):.3%}", "", "< 0.5%"
    yield "the same, worst song", f"{max(errors):.3%}", "", ""
    yield "songs with every line and stanza break", f"{intact} of {seeds}", "", "all"
    yield "songs with exactly the outliers dropped", f"{separated} of {seeds}", "", "all"
    original = invent_song(rng, 1000)
    copies = [damage(original, rng) for _ in range(50)]
    start = time.process_time()
    agree(copies)
    yield "CPU seconds for 50 versions of 1,000 words", f"{time.process_time() - start:.2f}", "", "< 1"
    kept = [position + 1 for position in cluster([words.split() for words in WORKED_EXAMPLE])[0]]
    yield "texts kept in the worked example", kept, "", [1, 2, 3, 5, 6, 7, 10, 12]


def jobs(count, folder):
    sources = ["searxng", "lrclib"]
    flags = [word for source in sources for word in ("--source", source)]
    with Web() as web, Commands(folder) as entrawl:
        os.environ.update(web.environment(*sources), ENTRAWL_HOME=str(folder / "command"))
        right = set(serve_lady_madonna(web, SHARED))
        start = time.perf_counter()
        [song] = entrawl.json("song", "The Beatles", "Lady Madonna", *flags)
        yield "seconds for one song of 20 hits, command line", f"{time.perf_counter() - start:.1f}", "", ""
        joined = {
            version["url"] for version in song["versions"] if version["reason"] in ("agrees", "same_site")
        }
        yield (
            '"Lady Madonna" pages in the cluster; others',
            f"{len(joined & right)}; {len(joined - right)}",
            "",
            "9; 0",
        )
        titles = [f"Tide {number}" for number in range(count)]
        rng = random.Random(0)
        for title in titles:
            text = invent_song(rng, 300)
            for site in rng.sample(range(50), 5):
                page = song_page(damage(text, rng), title=title)
                web.page(f"site{site}", f"/{title[5:]}", f"{ARTIST} {title} lyrics", html=page)
        start = time.perf_counter()
        listed = "".join(f"{ARTIST} - {title}\n" for title in titles)
        yield rate(
            "command line",
            [song["status"] for song in entrawl.json("song", "--file", "-", *flags, stdin=listed)],
            start,
        )
        start = time.perf_counter()
        with Songs(home=folder / "api") as api:
            results = api.songs([(ARTIST, title) for title in titles], sources=sources).run()
        yield rate("Python API", [song.status for song in results], start)


def rate(interface, statuses, start):
    measure = f"songs found a second, {len(statuses)} songs of 5 pages, {interface}"
    return measure, f"{statuses.count('found') / (time.perf_counter() - start):.1f}", "", ""


def main():
    scale = read_scale(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        rows = [
            *extraction(),
            *consensus(max(1, round(SEEDS * scale))),
            *jobs(max(2, round(SONGS * scale)), Path(folder)),
        ]
    print_table(("measure", "Entrawl", "beets", "target"), rows)


if __name__ == "__main__":
    main()
