"""What a run's queries found between them, and what they left unknown."""

from collections import defaultdict

from msgspec import Struct, json
from sqlalchemy import Connection

from extractors.cooccurrence.results import Answer, Pair
from uristore import parts
from workers.jobs.cooccur.asking import QUERIES, Found, HitText, Options


class Findings(Struct):
    """What all the queries found. Each text has a number: its place in `texts`."""

    texts: list[HitText] = []
    hits: list[tuple[int, int]] = []  # A term, and a text found for it.
    totals: list[tuple[int, int, int, int]] = []  # Two terms, a text or -1, and a part of their page count.
    samples: dict[int, str] = {}
    problems: dict[int, set[str]] = {}
    unanswered: list[tuple[int, int | None]] = []
    queries: int = 0


def gather(connection: Connection, job: int) -> Findings:
    findings = Findings()
    numbers: dict[HitText, int] = {}
    for part in parts.in_order(connection, job, QUERIES):
        found = json.decode(part.output or "null", type=list[Found] | None)
        for one in found or (
            Found(term, other, False, part.reason) for term, _, _, other in json.decode(part.input)
        ):
            findings.queries += 1
            texts = [numbers.setdefault(text, len(numbers)) for text in one.texts]
            if one.other is None:
                findings.hits += [(one.term, text) for text in texts]
            elif one.total:
                shown = texts[: one.total]  # Each stands for one hit, and -1 for all the others.
                findings.totals += [(one.term, one.other, text, 1) for text in shown]
                findings.totals.append((one.term, one.other, -1, one.total - len(shown)))
            if one.sample:
                findings.samples.setdefault(one.term, one.sample)
            if one.problem:
                findings.problems.setdefault(one.term, set()).add(one.problem)
            if not one.answered:
                findings.unanswered.append((one.term, one.other))
    findings.texts = list(numbers)
    return findings


class Gaps:
    """The counts that unanswered queries leave unknown. An outage must not pass for a count of 0."""

    def __init__(self, options: Options, findings: Findings) -> None:
        self._names = options.vocabulary.terms
        self._categories = range(len(options.vocabulary.instances), options.vocabulary.first_tag)
        self._problems = findings.problems
        self._terms = {term for term, other in findings.unanswered if other is None}
        self._pairs: defaultdict[int, set[int]] = defaultdict(set)
        for term, other in findings.unanswered:
            if other is not None:
                self._pairs[term].add(other)

    def mark(self, term: int, answer: Answer, pairs: dict[int, Pair]) -> None:
        others = {*pairs, *self._categories}
        unknown = self._pairs[term] | (others if term in self._terms else others & self._terms)
        pairs |= {other: Pair(other, None, []) for other in unknown}
        answer.problems = sorted(self._problems.get(term, ()))
        if categories := [other for other in self._categories if other in unknown]:
            answer.counts |= dict.fromkeys(self._names[other] for other in categories)
            answer.category = answer.own_category = answer.confidence = None
            answer.problems = answer.problems or sorted(self._problems.get(categories[0], ()))
