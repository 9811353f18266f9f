"""Accuracy and speed of co-occurrence jobs, through the command line and the API."""

import gzip
import json
import random
import re
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import numpy as np

from benchmarks.common import SHARED, print_table, read_scale, write_lines
from benchmarks.scale import run
from entrawl import Entrawl
from extractors.cooccurrence.lists import read_synonyms, read_truth
from extractors.cooccurrence.results import Answer
from extractors.mentions import Matcher
from extractors.names import split_title

DATA = SHARED / "data/cooccurrence"
TARGETS = {"artist-genre": 0.86, "country-region": 0.92}
METHODS = ("weighted", "pm", "pcm", "dm")
NAMES = 100_000
INSTANCES = 10_000
PAGES_AN_INSTANCE = 5

Page = dict[str, str]


class Task:
    def __init__(self, name: str, scale: float) -> None:
        self.folder = DATA / name
        self.truth = read_truth((self.folder / "truth.tsv").read_bytes(), name)
        self.instances = [*self.truth][:: round(1 / scale)]
        self.categories = (self.folder / "categories.txt").read_text().splitlines()
        self.synonyms = read_synonyms((self.folder / "synonyms.tsv").read_bytes(), name)
        with gzip.open(self.folder / "docs.jsonl.gz") as lines:
            self.pages: list[Page] = [json.loads(line) for line in lines]

    def without_own_articles(self) -> list[Page]:
        own = {name.casefold() for name in self.truth}
        return [page for page in self.pages if split_title(page["title"])[0].casefold() not in own]

    def accuracy(self, found: dict[str, str | None]) -> float:
        return mean(found[name] == self.truth[name] for name in self.instances)

    def plain_count(self, pages: list[Page]) -> float:
        """The best of the data set's own baselines, written from its description and with none of Entrawl."""

        def spaced(text: str) -> str:
            return " " + re.sub(r"[^\w&]+", " ", text).strip() + " "

        names = [spaced(name) for name in self.instances]
        terms = [[spaced(term).lower() for term in self.synonyms[name]] for name in self.categories]
        texts = [spaced(f"{page['title']} {page['text']}") for page in pages]
        named = np.array([[name in text for name in names] for text in texts], float)
        held = np.array(
            [[any(one in text for one in some) for some in terms] for text in map(str.lower, texts)]
        )
        counts, among = named.T @ held, named.T @ named
        np.fill_diagonal(among, 0)
        first = (counts / (1 + counts.sum(axis=0))).argmax(axis=1)
        nearest = np.argsort(-among / (1 + among.sum(axis=0)), axis=1, kind="stable")
        guesses = [counts.argmax(axis=1), first]
        for k in (3, 5, 10):
            voters = ([i, *(j for j in row[:k] if among[i, j])] for i, row in enumerate(nearest))
            guesses.append([Counter(first[some]).most_common(1)[0][0] for some in voters])
        return max(
            self.accuracy({name: self.categories[at] for name, at in zip(self.instances, guess, strict=True)})
            for guess in guesses
        )


def load(folder: Path, pages: list[Page]) -> float:
    folder.mkdir()
    return run(folder, "import", "documents", write_lines(folder / "pages.jsonl", [*map(json.dumps, pages)]))[
        0
    ]


def cooccur(home: Path, instances: list[str], *flags: object) -> tuple[list[Answer], float, int]:
    """The answers, the seconds and the peak memory."""
    listed = write_lines(home / "instances.txt", instances)
    seconds, peak = run(home, "cooccur", "--instances", listed, "--source", "local", "--json", *flags)
    with Entrawl(home=home) as api:
        return list(api.answers()), seconds, peak


def categorise(folder: Path, name: str, task: Task) -> list[tuple[object, ...]]:
    lists = "--categories", task.folder / "categories.txt", "--synonyms", task.folder / "synonyms.tsv"
    rows: list[tuple[object, ...]] = []
    for corpus, pages in (("whole", task.pages), ("own articles removed", task.without_own_articles())):
        home = folder / f"{name} {corpus}"
        loading, plain, cells = load(home, pages), task.plain_count(pages), []
        for method in METHODS:
            answers, seconds, _ = cooccur(home, task.instances, *lists, "--method", method)
            accuracy = task.accuracy({answer.instance: answer.category for answer in answers})
            cells.append(f"{accuracy:.1%} in {loading + seconds:.1f} s")
        target = f"{TARGETS[name]:.0%} in 20 s" if corpus == "whole" else "above the plain count"
        rows.append((f"{name}, {corpus}", *cells, f"{plain:.1%}", target))
    return rows


def through_api(folder: Path, name: str, task: Task) -> tuple[str, str, str]:
    started = time.perf_counter()
    with Entrawl(home=folder / f"{name} api") as api:
        api.import_files("documents", [task.folder / "docs.jsonl.gz"]).run()
        api.cooccur(task.instances, task.categories, synonyms=task.synonyms, sources=["local"]).run()
    return f"{name}, import to answer through the API", f"{time.perf_counter() - started:.1f} s", "20 s"


def rank_tags(home: Path, task: Task) -> tuple[str, str, str]:
    given = defaultdict(set)
    for line in (task.folder / "tags.tsv").read_text().splitlines():
        artist, tag, _ = line.split("\t")
        given[artist].add(tag)
    popular = [
        tag for tag, _ in Counter(tag for tags in given.values() for tag in sorted(tags)).most_common()
    ]
    answers, _, _ = cooccur(home, task.instances, "--tags", write_lines(home / "tags.txt", sorted(popular)))
    ours = mean(len(given[one.instance] & {tag.name for tag in one.tags[:5]}) / 5 for one in answers)
    baseline = mean(len(given[name] & set(popular[:5])) / 5 for name in task.instances)
    return "tags, precision at 5", f"{ours:.3f}", f"above popularity's {baseline:.3f}"


def scan(tasks: dict[str, Task]) -> Iterator[tuple[str, str, str]]:
    """Both lists are filled up with invented names. Titles include common words, such as "City"."""
    titles = {split_title(page["title"])[0] for task in tasks.values() for page in task.pages}
    instances = {name for task in tasks.values() for name in task.truth}
    words = sorted({word for title in titles for word in title.split() if word.istitle()})
    for kind, names in (("the instances", instances), ("every title", titles)):
        chance = random.Random(1)
        while len(names) < NAMES:
            names.add(" ".join(chance.choices(words, k=2)))
        for name, task in tasks.items():
            matcher, texts = Matcher(sorted(names)), [page["text"] for page in task.pages]
            size, started = sum(len(text.encode()) for text in texts), time.process_time()
            mentions = sum(map(len, matcher.find_each(texts)))
            rate = size / 1e6 / (time.process_time() - started)
            yield (
                f"scanning {name} ({size / len(texts) / 1e3:.0f} kB a page) for {NAMES:,} names with {kind}",
                f"{rate:.0f} MB/s a core, a mention every {size // mentions:,} bytes",
                "30 MB/s",
            )


def many_instances(home: Path, filler: list[Page], count: int) -> list[tuple[str, str, str]]:
    """Real prose, with invented names put in: mostly of one category, and the famous ones most often."""
    chance = random.Random(2)
    names, categories = [f"Act{n} Band" for n in range(count)], [f"style{n}" for n in range(20)]
    pages = []
    for n in range(count * PAGES_AN_INSTANCE):
        others = (int(count * chance.random() ** 3) // 20 * 20 + n % 20 for _ in range(8))
        words = chance.choice(filler)["text"].split()[:300]
        for term in (names[n % count], categories[n % 20], *(names[other] for other in others)):
            words.insert(chance.randrange(len(words) + 1), f"{term},")
        pages.append({"url": f"http://site.example/{n}", "title": names[n % count], "text": " ".join(words)})
    load(home, pages)
    rows = []
    for method in ("weighted", "dm"):
        flags = "--categories", write_lines(home / "categories.txt", categories), "--method", method
        _, seconds, peak = cooccur(home, names, *flags)
        measure = f"{count:,} instances in {len(pages):,} pages, {method}: the largest process"
        rows.append((measure, f"{peak / 1e6:.0f} MB, {seconds:.0f} s", "1,000 MB"))
    return rows


def main() -> None:
    scale = read_scale(__doc__)
    tasks = {name: Task(name, scale) for name in TARGETS}
    artists = tasks["artist-genre"]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        header = ("accuracy, and time from import to answer", *METHODS, "best plain count", "target")
        print_table(header, (row for name, task in tasks.items() for row in categorise(folder, name, task)))
        rows = [
            rank_tags(folder / "artist-genre whole", artists),
            *(through_api(folder, name, task) for name, task in tasks.items()),
            *scan(tasks),
            *many_instances(folder / "many", artists.pages, max(round(INSTANCES * scale / 20), 1) * 20),
        ]
        print_table(("measure", "figure", "target"), rows)


if __name__ == "__main__":
    main()
