"""The trained model, and its choice of blocks."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from extractors.document.context import describe_context
from extractors.document.features import describe
from extractors.document.forest import Forest
from extractors.document.layout import Layout
from extractors.document.lexicon import Lexicon
from extractors.document.metadata import Metadata
from extractors.document.outline import Outline
from extractors.document.tokens import Indexes, Numbers

PATH = Path(__file__).with_name("model.npz")
HOPELESS = 0.02  # The second forest is spared the blocks to which the first gives less of a chance.
CAUTION = 1.25  # Raises the bar, because the model is wrong about whole runs of blocks at once.
EMPTY = 0.15  # A page whose best block has less of a chance has no main text.


class Model(NamedTuple):
    lexicon: Lexicon
    first: Forest
    second: Forest

    def choose(self, outline: Outline, metadata: Metadata) -> list[int]:
        """The nodes that are main text, in page order."""
        if not outline.texts:
            return []
        layout = Layout(outline, metadata)
        chosen = choose_blocks(self.chances(layout), layout.lengths[layout.blocks])
        nodes: list[int] = layout.blocks[chosen].tolist()
        return nodes

    def chances(self, layout: Layout) -> Numbers:
        """For each block, the probability that it is main text."""
        table = describe(layout, self.lexicon)
        chances = self.first.chances(table)
        if len(open_cases := (chances > HOPELESS).nonzero()[0]):
            table = np.concatenate([table, describe_context(layout, chances)])
            chances[open_cases] = self.second.chances(table.take(open_cases, 1))
        return chances

    def save(self) -> None:
        arrays = {
            f"{name}.{field}": array
            for name, part in self._asdict().items()
            for field, array in part._asdict().items()
        }
        np.savez_compressed(PATH, allow_pickle=False, **arrays)


@cache
def shipped_model() -> Model:
    with np.load(PATH) as arrays:
        return Model(
            Lexicon(*(arrays[f"lexicon.{field}"] for field in Lexicon._fields)),
            *(
                Forest(*(arrays[f"{name}.{field}"] for field in Forest._fields))
                for name in ("first", "second")
            ),
        )


def choose_blocks(chances: Numbers, lengths: Indexes) -> Indexes:
    """A block raises the expected F1 if its chance is over half of the best F1 to be had."""
    if chances.max() < EMPTY:
        return np.empty(0, np.intp)
    order = (-chances).argsort()
    hits = (chances * lengths)[order].cumsum()
    half_f1 = hits / (lengths[order].cumsum() + hits[-1])
    return np.flatnonzero(chances >= min(CAUTION * half_f1.max(), chances.max()))
