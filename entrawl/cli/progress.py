"""Showing progress on stderr: live bars on a terminal, and plain lines elsewhere."""

import sys
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from entrawl.cli.output import duration, note, plain
from uristore.jobs import Progress, StepProgress
from workers.events import Trouble
from workers.following import Update

if TYPE_CHECKING:
    from rich.console import RenderableType

RATE_SECONDS = 30  # The rate is that of this much of the past.
LINE_SECONDS = 5  # Between plain lines.
TROUBLES_SHOWN = 3
UNATTENDED = "no worker is running; start some with `entrawl work`"


class Meter:
    """Puts progress into words, with the rate and the time left."""

    def __init__(self) -> None:
        self._history: defaultdict[str, deque[tuple[float, int]]] = defaultdict(deque)

    def describe(self, progress: Progress, step: StepProgress) -> str:
        history, now = self._history[step.name], time.monotonic()
        if history and not history[-1][1]:
            history.clear()  # The wait for a worker, or for an earlier step, says nothing about the rate.
        history.append((now, step.finished))
        while len(history) > 2 and history[1][0] < now - RATE_SECONDS:
            history.popleft()
        unit, size = "", 1.0
        if progress.job.kind == "import":  # It counts the bytes that it reads, and then percent.
            if step.name != "read":
                return f"{step.finished}%"
            unit, size = (" MB", 1e6) if step.total > 1e7 else (" kB", 1e3)
        words = f"{step.finished / size:,.0f}/{step.total / size:,.0f}{unit}"
        then, finished_then = history[0]
        if finished_then < step.finished < step.total:
            rate = (step.finished - finished_then) / (now - then)
            words += f", {rate / size:,.1f}{unit}/s, {duration((step.total - step.finished) / rate)} left"
        return words


def reasons_in_words(progress: Progress) -> str:
    return ", ".join(f"{reason} {count:,}" for reason, count in progress.reasons.items())


@contextmanager
def display() -> Iterator[Callable[[Update], None]]:
    """A function that shows each update."""
    if not sys.stderr.isatty():
        yield Lines().show
        return
    from rich.console import Console
    from rich.live import Live

    bars = Bars()
    with Live(
        console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
    ) as live:
        yield lambda update: live.update(bars.render(update), refresh=True)


class Lines:
    def __init__(self) -> None:
        self._meter = Meter()
        self._due = 0.0
        self._last = ""

    def show(self, update: Update) -> None:
        progress = update.progress
        facts = [f"{step.name} {self._meter.describe(progress, step)}" for step in progress.steps]
        if progress.reasons:
            facts.append(f"failures: {reasons_in_words(progress)}")
        if progress.active and not update.attended:
            facts.append(UNATTENDED)
        line = f"job {progress.job.id} {progress.job.state}: {'; '.join(facts)}"
        if line != self._last and (time.monotonic() >= self._due or not progress.active):
            note(line)
            self._last, self._due = line, time.monotonic() + LINE_SECONDS


class Bars:
    def __init__(self) -> None:
        self._meter = Meter()
        self._troubles: deque[Trouble] = deque(maxlen=TROUBLES_SHOWN)

    def render(self, update: Update) -> "RenderableType":
        from rich.console import Group
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        def line(text: str, style: str = "") -> Text:
            return Text(" ".join(plain(text).split()), style, no_wrap=True, overflow="ellipsis")

        progress, job = update.progress, update.progress.job
        self._troubles.extend(update.troubles)
        bars = Table.grid(padding=(0, 2))
        for step in progress.steps:
            bar = ProgressBar(step.total, step.finished, width=24)
            bars.add_row(line(step.name), bar, line(self._meter.describe(progress, step)))
        return Group(
            line(f"job {job.id}: {job.kind} {job.title}", "bold"),
            bars,
            *([line(f"failures: {reasons_in_words(progress)}", "yellow")] if progress.reasons else []),
            *(line(f"{trouble.reason}: {trouble.label}", "dim") for trouble in self._troubles),
            *([] if update.attended or not progress.active else [line(UNATTENDED, "yellow")]),
        )
