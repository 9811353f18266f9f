"""The geometry of timelines, heat maps and graphs. Templates draw them."""

import math
from collections.abc import Collection, Sequence

from msgspec import Struct

FEWEST_YEARS = 12  # On a timeline, so that one year's cell is not a banner.
SHADES = 5
# Of a graph, in the units of its view box.
ROW, HUB, REACH, BOW = 27, 12, 92, 34


class Spoke(Struct, frozen=True):
    """A neighbour's place in a graph, and the edge to it."""

    x: float
    y: float
    width: float
    path: str


def timeline(years: Collection[int]) -> range:
    return range(min(*years, max(years) - FEWEST_YEARS + 1), max(years) + 1) if years else range(0)


def shade(share: float) -> int:
    """Only nothing is 0."""
    return math.ceil(share * SHADES)


def fan(weights: Sequence[float]) -> list[Spoke]:
    """Neighbours on an arc beside the hub, where their labels can all be level."""
    middle, heaviest = len(weights) * ROW / 2, max(weights) or 1
    spokes = []
    for place, weight in enumerate(weights):
        y = (place + 0.5) * ROW
        x = round(REACH - BOW * ((y - middle) / middle) ** 2, 1)
        bend = (HUB + x) / 2
        path = f"M{HUB} {middle}C{bend} {middle} {bend} {y} {x} {y}"
        spokes.append(Spoke(x, y, round(0.75 + 3 * weight / heaviest, 1), path))
    return spokes
