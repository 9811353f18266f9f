"""The quality and speed of main-text extraction beside trafilatura.

The shipped model was trained on these pages, so only the cross-validated scores say how it does on others.
They take some minutes, and are left out below full scale.
"""

import re
import subprocess
import time

import trafilatura

from benchmarks.common import PEERS, ROOT, print_table, read_scale
from benchmarks.pages import LabelledPage, read_pages, score
from extractors.document import Document, read_document
from extractors.page import Page

TARGETS = {"aeb": "peer − .005", "traf": "peer − .005", "wcxb/mean-of-types": ".79"}
TURN = 50  # Pages. The two take turns, so that both meet the same machine.


def extract_all(pages: list[LabelledPage]) -> tuple[list[Document], list[str], float, float]:
    """Entrawl's documents and trafilatura's texts, and the processor seconds of each from the bytes."""
    documents, texts, ours, theirs = [], [], 0.0, 0.0
    read_document(Page(pages[0].body))
    trafilatura.extract(pages[0].body)
    for first in range(0, len(pages), TURN):
        batch, start = pages[first : first + TURN], time.process_time()
        documents += [read_document(Page(page.body, page.url)) for page in batch]
        middle = time.process_time()
        texts += [trafilatura.extract(page.body, include_comments=False) or "" for page in batch]
        ours, theirs = ours + middle - start, theirs + time.process_time() - middle
    return documents, texts, ours, theirs


def metadata_rows(pages: list[LabelledPage], documents: list[Document]) -> list[tuple[str, ...]]:
    """How often the title and the date agree with their labels, but for case and punctuation."""

    def plain(text: str | None) -> str:
        return re.sub(r"[\W_]", "", (text or "").casefold())

    labelled = [(page, found) for page, found in zip(pages, documents, strict=True) if page.set == "wcxb"]
    peers = [trafilatura.extract_metadata(page.body, page.url) for page, _ in labelled]
    rows = []
    for field, label, length in ("title", "title", None), ("date", "publish_date", len("YYYY-MM-DD")):
        hits = [
            [plain(getattr(each, field)) == plain(page.truth[label][:length]) for each in (found, peer)]
            for (page, found), peer in zip(labelled, peers, strict=True)
            if page.truth[label]
        ]
        shares = (f"{sum(column) / len(hits):.1%}" for column in zip(*hits, strict=True))
        rows.append((f"right {field}, of {len(hits)} labelled", *shares, ""))
    return rows


def main() -> None:
    scale = read_scale(__doc__)
    pages = read_pages(scale)
    documents, texts, ours, theirs = extract_all(pages)
    ids = [page.id for page in pages]
    own = score(pages, {name: document.text for name, document in zip(ids, documents, strict=True)})
    peer = score(pages, dict(zip(ids, texts, strict=True)))
    rate = f"{len(pages) / ours:.0f} ({theirs / ours:.1f}×; {1000 * ours / len(pages):.2f} ms a page)"
    rows = [("pages/s per core", rate, f"{len(pages) / theirs:.0f}", "7×")]
    rows += [
        (f"F1 on `{name}`, seen in training", f"{own[name]:.3f}", f"{peer[name]:.3f}", TARGETS.get(name, ""))
        for name in own
    ]
    print_table(["measure", "figure", "trafilatura", "target"], rows + metadata_rows(pages, documents))
    if scale >= 1:
        subprocess.run([PEERS, "-m", "training.main_text", "--cross-validate"], cwd=ROOT, check=True)


if __name__ == "__main__":
    main()
