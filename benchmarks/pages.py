"""The labelled web pages, and their published scorer."""

import gzip
import json
import runpy
from typing import NamedTuple
from urllib.parse import urlsplit

from benchmarks.common import SHARED

FOLDER = SHARED / "data" / "pages"


class LabelledPage(NamedTuple):
    id: str
    url: str
    set: str
    page_type: str
    truth: dict
    body: bytes

    @property
    def site(self) -> str:
        """The last labels of the host, so that a site's subdomains stay together."""
        labels = urlsplit(self.url).netloc.split(".")
        return ".".join(labels[-3:] if len(labels) > 2 and len(labels[-2]) <= 3 else labels[-2:])


def read_pages(scale: float = 1) -> list[LabelledPage]:
    rows = [json.loads(line) for line in (FOLDER / "index.jsonl").read_bytes().splitlines()]
    return [
        LabelledPage(
            *(row[field] for field in LabelledPage._fields[:-1]),
            gzip.decompress((FOLDER / row["file"]).read_bytes()),
        )
        for row in rows[:: max(round(1 / scale), 1)]
    ]


def score(pages: list[LabelledPage], texts: dict[str, str]) -> dict[str, float]:
    """F1 by set and by type of page, given each page's text by id."""
    scorer = runpy.run_path(str(SHARED / "tools" / "score_pages.py"))["score"]
    return {name: row["f1"] for name, row in scorer([page._asdict() for page in pages], texts).items()}
