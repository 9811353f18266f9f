"""Taking many values a few at a time."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def batched(values: Iterable[T], size: int) -> Iterator[list[T]]:
    """`itertools.batched`, which Python 3.11 lacks, but in lists."""
    rest = iter(values)
    while batch := list(islice(rest, size)):
        yield batch
