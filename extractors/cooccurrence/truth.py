"""Compares a run's categories with known ones."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec import Struct

from extractors.cooccurrence.lists import Names
from extractors.cooccurrence.results import Answer
from extractors.errors import InputError


class Confusion(Struct, frozen=True):
    truth: str
    answer: str | None
    instances: list[str]


class Accuracy(Struct, frozen=True):
    judged: int
    correct: int
    correct_alone: int  # Before the neighbours have had their say.
    confusions: list[Confusion]  # Commonest first.


def align_truth(truth: Mapping[str, str], instances: list[str], categories: list[str]) -> dict[str, str]:
    """The truth about the run's instances, in the run's spellings."""
    known_instances, known_categories = Names(instances), Names(categories)
    aligned = {
        instance: known_categories.get(category) or category
        for typed, category in truth.items()
        if (instance := known_instances.get(typed))
    }
    if not set(aligned.values()) & set(categories):
        raise InputError(
            "no line of the truth has one of the instances and then one of the categories; "
            "check the order of its columns, and --categories"
        )
    return aligned


def accuracy(answers: Iterable[Answer]) -> Accuracy:
    """An instance without an answer counts as wrong."""
    tally: Counter[str] = Counter()
    confused: dict[tuple[str, str | None], list[str]] = {}
    for answer in answers:
        if (known := answer.truth) is not None:
            tally.update(
                judged=1, correct=int(answer.category == known), alone=int(answer.own_category == known)
            )
            if answer.category != known:
                confused.setdefault((known, answer.category), []).append(answer.instance)
    confusions = [Confusion(*pair, instances) for pair, instances in confused.items()]
    confusions.sort(key=lambda confusion: -len(confusion.instances))
    return Accuracy(tally["judged"], tally["correct"], tally["alone"], confusions)
