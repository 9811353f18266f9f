"""What the benchmarks share."""

import argparse
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
PEERS = Path(os.environ.get("PEERS", ROOT / ".venv-peers")) / "bin" / "python"


def read_scale(description: str | None) -> float:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--scale", type=float, default=1, help="share of the full input size")
    return parser.parse_args().scale


def write_lines(file: Path, lines: list[str]) -> Path:
    file.write_text("\n".join(lines))
    return file


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()
