"""Gradient-boosted oblivious trees, which ask the same question across a level and so vectorise well."""

from typing import NamedTuple

import numpy as np

from extractors.document.tokens import Floats, Indexes, Numbers

BATCH = 512  # Blocks at a time, so that the work stays in the processor's cache.


class Forest(NamedTuple):
    features: Indexes  # Of each question: is this feature above its threshold?
    thresholds: Floats
    questions: Indexes  # By level and tree.
    leaves: Floats  # Log-odds by tree and leaf.

    def chances(self, table: Floats) -> Numbers:
        batches = [
            self._log_odds(table[:, start : start + BATCH]) for start in range(0, table.shape[1], BATCH)
        ]
        chances: Numbers = 1 / (1 + np.exp(-np.concatenate(batches, dtype=np.float64)))
        return chances

    def _log_odds(self, table: Floats) -> Floats:
        answers = (table.take(self.features, 0) > self.thresholds[:, None]).view(np.uint8)
        leaf, *levels = answers.take(self.questions, 0)
        for level in levels:
            leaf += leaf
            leaf += level
        offsets = np.arange(0, self.leaves.size, self.leaves.shape[1])
        log_odds: Floats = self.leaves.take(leaf + offsets[:, None], mode="wrap").sum(0)
        return log_odds
