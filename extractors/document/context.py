"""More features for each block: how its surroundings fared in a first judgement."""

import numpy as np

from extractors.document.layout import Layout
from extractors.document.tokens import Floats, Numbers

REACHES = np.array([[-10], [-3], [0], [1], [4], [11]])  # Edges of the windows around a block, in blocks.
FAR = 1000  # Blocks. Stands for "there is none".


def describe_context(layout: Layout, chances: Numbers) -> Floats:
    blocks = layout.blocks
    letters = layout.letters[blocks]
    mass = chances * letters  # Letters of main text to expect.
    amounts = np.zeros((4, len(layout.nodes)))
    amounts[:, blocks] = mass, letters, chances, np.ones(len(blocks))
    kept, size, votes, count = layout.sum_below(amounts)
    total = kept[-1]
    fitness = 2 * kept / (size + total)  # The F1 of taking a node as the whole main text.
    best = fitness.argmax()
    groups = np.array([kept / size, kept / total, votes / count, fitness])
    page = np.array([fitness[best], total, (mass * chances).sum() / total])
    alike = layout.styles[blocks]
    alike_mass = np.bincount(alike, mass)[alike]
    own = [
        chances,
        chances / chances.max(),
        chances[layout.last_headings],
        mass / total,
        (layout.firsts[best] <= blocks) & (blocks <= best),
        layout.least_above(-fitness.astype(np.float32))[blocks] / fitness[best],
        alike_mass / np.bincount(alike, letters)[alike],
        alike_mass / total,
        np.bincount(alike)[alike],
        _cohesion(layout, amounts[2]),
    ]
    return np.concatenate(
        [
            np.array(own),
            chances.take(layout.neighbours),
            _sequence(layout, chances, letters),
            groups.take(layout.ancestors, 1).reshape(-1, len(blocks)),
            page[:, None].repeat(len(blocks), 1),
        ],
        dtype=np.float32,
    )


def _sequence(layout: Layout, chances: Numbers, letters: Numbers) -> Numbers:
    """How much main text lies before and after each block, and how far away."""
    order = layout.order
    running = np.zeros((2, len(order) + 1))
    running[:, 1:] = (chances * letters).cumsum(), letters.cumsum()
    total = running[0, -1]
    edges = running.take(order + REACHES, 1, mode="clip")
    mass, size = edges.take([2, 2, 4, 5], 1) - edges.take([0, 1, 3, 3], 1)
    before, after = edges[0, 2], total - edges[0, 3]
    likely = chances > 0.5
    previous = np.maximum.accumulate(np.where(likely, order, -FAR))[layout.neighbours[0]]
    following = np.minimum.accumulate(np.where(likely, order, len(order) + FAR)[::-1])[::-1]
    gaps = order - previous, following[layout.neighbours[1]] - order
    return np.array([*(mass / (size + 1)), before / total, after / total, after, *gaps])


def _cohesion(layout: Layout, chances: Numbers) -> Numbers:
    """The share of each block's words that the rest of the main text uses too."""
    words = layout.words
    own = chances.take(words.owners)
    elsewhere = np.bincount(layout.stems, own).take(layout.stems) - own
    shares: Numbers = words.total(np.minimum(elsewhere, 1)) / np.maximum(words.counts, 1)
    return shares[layout.blocks]
