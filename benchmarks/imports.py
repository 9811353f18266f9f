"""Reading rates per core against the usual scripts, and every kind of import through both interfaces."""

import bz2
import gzip
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.common import PEERS, ROOT, SHARED, print_table, read_scale
from benchmarks.pages import read_pages
from benchmarks.scale import run
from entrawl.api.imports import Imports
from extractors.datasets import formats, warc, wikidata, wikipedia
from extractors.datasets.compression import read_blocks
from extractors.links import read_links
from extractors.wikidata import Item
from tests.support import dumps

DATA = SHARED / "data"
ENGLISH = wikipedia.Edition("en", frozenset())
WARC_PAGES = 4000


def wikidata_links(record: bytes) -> int:
    items = (entity for entity in wikidata.read_entities(record, "en") if isinstance(entity, Item))
    return sum(len(item.urls) + len(item.identifiers) for item in items)


def wikipedia_links(record: bytes) -> int:
    page = wikipedia.read_page(record, ENGLISH)
    return len(page.links) if isinstance(page, wikipedia.Article) else 0


def warc_links(record: bytes) -> int:
    archived = warc.read_record(record)
    return len(read_links(archived.page)) if archived and archived.page else 0


READERS = {
    "wikidata": (formats.WIKIDATA, wikidata_links, "qwikidata"),
    "wikipedia": (formats.WIKIPEDIA, wikipedia_links, "mwxml, mwparserfromhell"),
    "warc": (formats.WARC, warc_links, "warcio, lxml"),
}


def read(kind: str, file: Path) -> tuple[float, int]:
    started = time.process_time()
    found, count_links, _ = READERS[kind]
    with file.open("rb") as stream:
        links = sum(count_links(one[1]) for one in found.split(read_blocks(stream)) if isinstance(one, tuple))
    return time.process_time() - started, links


def read_with_peer(kind: str, file: Path) -> tuple[float, int]:
    seconds, links = subprocess.check_output(
        [PEERS, "-P", ROOT / "benchmarks/peers/datasets.py", kind, file]
    ).split()
    return float(seconds), int(links)


def warc_records(count: int) -> Iterator[bytes]:
    """Real pages, again and again under new dates, so that each is a document of its own."""
    pages = read_pages()
    for number in range(count):
        page = pages[number % len(pages)]
        yield dumps.response(page.url, page.body, year=2000 + number // len(pages))


def reading_rates(folder: Path, scale: float) -> Iterator[tuple[object, ...]]:
    def sample(name: str) -> bytes:
        return bz2.decompress((DATA / name).read_bytes())

    def write(name: str, pieces: list[bytes], compress: Callable[[bytes], bytes]) -> Path:
        (folder / name).write_bytes(b"".join(map(compress, pieces)))
        return folder / name

    copies = max(round(2 * scale), 1)
    names = ("wikidata/wikidata-places-orgs-100.json.bz2", "wikidata/wikidata-stream-635.ndjson.bz2")
    lines = [
        line.rstrip(b",") for name in names for line in sample(name).splitlines() if line.startswith(b"{")
    ]
    inputs = {
        "wikidata": ("json", [b"[\n" + b",\n".join(lines * copies) + b"\n]\n"], ("gz", "bz2")),
        "wikipedia": ("xml", [sample("wikipedia/enwiki-pages-articles1-shortened.xml.bz2")], ("bz2",)),
        "warc": ("warc", list(warc_records(max(round(600 * scale), 20))), ("gz",)),
    }
    for kind, (suffix, pieces, compressions) in inputs.items():
        megabytes = sum(map(len, pieces)) / 1e6
        for compression in ("", *compressions):
            compress = {"": bytes, "gz": lambda data: gzip.compress(data, 6), "bz2": bz2.compress}[
                compression
            ]
            file = write(f"rate.{suffix}.{compression}".rstrip("."), pieces, compress)
            (ours, links), (theirs, their_links) = read(kind, file), read_with_peer(kind, file)
            yield (
                f"{kind}, {compression or 'plain'}",
                f"{megabytes / ours:.0f} MB/s, {links:,} links",
                f"{megabytes / theirs:.1f} MB/s, {their_links:,} links ({READERS[kind][2]})",
                f"{theirs / ours:.1f}×",
                "" if compression else "2×",
            )


def import_times(folder: Path, scale: float) -> Iterator[tuple[object, ...]]:
    pages = max(round(WARC_PAGES * scale), 20)
    (folder / "pages.warc.gz").write_bytes(b"".join(gzip.compress(one, 6) for one in warc_records(pages)))
    names = [f"Name {number},,person,Alias {number}\n" for number in range(round(50_000 * scale))]
    (folder / "names.csv").write_text("name,qid,type,aliases\n" + "".join(names))
    texts = (
        {"url": f"http://site.example/{n}", "text": f"Name {n} " * 200} for n in range(round(20_000 * scale))
    )
    (folder / "texts.jsonl").write_text("\n".join(map(json.dumps, texts)))
    captures = (
        f"k 20100101000000 http://site.example/{n} text/html 200 X\n" for n in range(round(300_000 * scale))
    )
    (folder / "index.cdx").write_text("".join(captures))
    inputs = {
        "entities": folder / "names.csv",
        "wikipedia": DATA / "wikipedia/enwiki-pages-articles1-shortened.xml.bz2",
        "wikidata": DATA / "wikidata/wikidata-20151109-head1000.json.bz2",
        "dbpedia": DATA / "dbpedia/instance_types-db8k.ttl.bz2",
        "bookmarks": DATA / "bookmarks/delicious-4users.tsv.gz",
        "cdx": folder / "index.cdx",
        "warc": folder / "pages.warc.gz",
        "documents": folder / "texts.jsonl",
    }
    for kind, file in inputs.items():
        before = disk(folder / "cli")
        seconds, _ = run(folder / "cli", "import", kind, file)
        started = time.perf_counter()
        with Imports(home=folder / "api") as api:
            [report] = api.import_files(kind, file).run()
        figures = f"{seconds:.1f} s", f"{time.perf_counter() - started:.1f} s"
        yield f"{kind}, {report.records:,} records", *figures, ""
        if kind == "warc":
            yield "WARC pages a second", f"{pages / seconds:.0f}", "", "200"
            yield (
                "disk, of the gzipped WARC",
                f"{(disk(folder / 'cli') - before) / file.stat().st_size:.0%}",
                "",
                "< 100%",
            )


def disk(home: Path) -> int:
    return sum(file.stat().st_size for file in home.rglob("*") if file.is_file())


def main() -> None:
    scale = read_scale(__doc__)
    for name in ("ENTRAWL_DATABASE_URL", "ENTRAWL_REDIS_URL"):  # Never load into someone's own store.
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory() as folder:
        print_table(
            ("reading, one core", "Entrawl", "peer", "ratio", "target"), reading_rates(Path(folder), scale)
        )
        print_table(("import", "command line", "API", "target"), import_times(Path(folder), scale))


if __name__ == "__main__":
    main()
