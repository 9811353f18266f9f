"""What a co-occurrence run is told, and what it gives."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

Method = Literal["weighted", "pm", "pcm", "dm"]

TOP_K = 10
NEIGHBOURS = 5
DIGITS = 4


class Flags(Struct, frozen=True):
    method: Method
    engine: str
    top_k: int
    neighbours: int
    patterns: list[str]
    lang: str


class Run(Struct, frozen=True):
    id: int  # That of its job.
    title: str
    date: str  # ISO 8601, UTC.
    flags: Flags
    instances: int
    categories: list[str]
    queries: int
    unanswered: int  # Queries. The counts that needed them are unknown.


class Scored(Struct, frozen=True, gc=False):
    name: str
    score: float


class Snippet(Struct, frozen=True):
    url: str
    title: str
    text: str


class Answer(Struct):
    instance: str
    category: str | None = None  # The final answer, after the neighbours have had their say.
    confidence: float | None = None
    own_category: str | None = None  # From the instance's own counts alone.
    counts: dict[str, int | float | None] = {}  # By category. None is unknown, which is not 0.
    vote: dict[str, int] = {}  # The own categories of the instance and its neighbours.
    related: list[Scored] = []
    tags: list[Scored] = []
    problems: list[str] = []
    truth: str | None = None
    run: int = 0
    method: str = ""
    engine: str = ""
    date: str | None = None
    evidence: dict[str, list[Snippet]] | UnsetType = UNSET  # On request: for its category and neighbours.


class Pair(Struct, frozen=True, array_like=True, gc=False):
    """An instance's count with a later term."""

    other: int
    count: int | float | None
    passages: list[int]


def as_count(value: float, method: Method) -> int | float:
    return rounded(value) if method == "weighted" else round(value)


def rounded(value: float) -> float:
    return float(f"{value:.{DIGITS}g}")
