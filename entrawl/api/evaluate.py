"""Evaluating the collection."""

from entrawl.api.base import Base
from entrawl.api.job import Job
from extractors.errors import InputError
from uristore import evaluation
from uristore.evaluation import Comparison, Evaluation
from workers.plan import Plan

SAMPLE = 100  # Entities: enough for a share to within ten points, and a few minutes of an engine's time.


class Evaluations(Base):
    def evaluate(self) -> Evaluation:
        """Coverage, overlap, MRR and nDCG, from a pass over the whole collection."""
        return evaluation.evaluate(self._workspace.store)

    def last_evaluation(self) -> Evaluation | None:
        """Quick at any size. None for a large collection that has never been evaluated."""
        return evaluation.latest(self._workspace.store)

    def compare(
        self, engine: str, *, sample: int = SAMPLE, lang: str = "en", refresh: bool = False
    ) -> Job[Comparison]:
        """Enqueue a job that compares a sample of entities with an engine's first ten results."""
        return self.submit(self.plan_compare(engine, sample=sample, lang=lang, refresh=refresh))

    def plan_compare(
        self, engine: str, *, sample: int = SAMPLE, lang: str = "en", refresh: bool = False
    ) -> Plan:
        from workers.jobs import evaluate  # It loads the network's libraries.

        if sample < 1:
            raise InputError("the sample must hold at least one entity")
        return evaluate.plan(self._workspace, engine, sample, lang, refresh)
