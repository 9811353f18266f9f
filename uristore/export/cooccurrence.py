"""Co-occurrence runs as flat records, and as a graph."""

from collections.abc import Iterator, Sequence
from typing import BinaryIO

from msgspec import Struct
from sqlalchemy import Connection

from extractors.cooccurrence.graphml import Values, graphml
from extractors.cooccurrence.results import Pair, Run, Snippet
from extractors.cooccurrence.vocabulary import Vocabulary
from extractors.errors import InputError
from extractors.names import name_key
from uristore.cooccurrence import answers_of, newest, pairs_of, require, vocabulary_of


class PairRecord(Struct, gc=False):
    run: int
    method: str
    engine: str
    date: str
    instance: str
    category: str | None  # The instance's.
    other: str
    kind: str  # Of the other: instance, category or tag.
    count: float | None  # None where a query went unanswered.
    evidence: list[Snippet]


def pair_records(
    connection: Connection, names: Sequence[str] | None, run: int | None = None
) -> Iterator[PairRecord]:
    """The pairs of one run or of all, each once. With `names`, those that have one of them."""
    runs = newest(connection)[::-1] if run is None else [require(connection, run)]
    wanted = None if names is None else set(map(name_key, names))
    if names:
        listed = {name_key(term) for one in runs for term in vocabulary_of(connection, one).terms}
        for name in names:
            if name_key(name) not in listed:
                raise InputError(f"no co-occurrence run has {name!r} in its lists; check its spelling")
    return (record for one in runs for record in _records(connection, one, wanted))


def write_graphml(
    file: BinaryIO, connection: Connection, names: Sequence[str] | None, run: int | None = None
) -> int:
    """One run, by default the newest; with `names`, just their edges. Returns the number of edges."""
    chosen = require(connection, run)
    vocabulary = vocabulary_of(connection, chosen)
    terms = vocabulary.terms
    wanted = None if names is None else set(map(name_key, names))
    shown: set[int] = set(range(len(terms))) if wanted is None else _terms(vocabulary, wanted)
    count = 0
    for one, pair in _pairs(connection, chosen, vocabulary, wanted):
        shown |= {one, pair.other}
        count += pair.count is not None
    facts: dict[int, Values] = {}
    neighbours: set[frozenset[str]] = set()
    for term, answer in enumerate(answers_of(connection, chosen)):
        facts[term] = {"category": answer.category, "confidence": answer.confidence}
        neighbours.update(frozenset((answer.instance, scored.name)) for scored in answer.related)
    # A category has its own name as its category, so that colouring by that gives it its instances' colour.
    facts |= {term: {"category": terms[term]} for term in range(chosen.instances, vocabulary.first_tag)}
    nodes = (
        (term, {"label": terms[term], "kind": _kind(vocabulary, term), **facts.get(term, {})})
        for term in sorted(shown)
    )
    edges = (
        (one, pair.other, {"weight": pair.count, "neighbours": {terms[one], terms[pair.other]} in neighbours})
        for one, pair in _pairs(connection, chosen, vocabulary, wanted)
        if pair.count is not None
    )
    about = {"method": chosen.flags.method, "engine": chosen.flags.engine, "date": chosen.date}
    file.writelines(line.encode() for line in graphml(about, nodes, edges))
    return count


def _records(connection: Connection, run: Run, wanted: set[str] | None) -> Iterator[PairRecord]:
    from uristore.evidence import Evidence  # It needs NumPy, which other exports should not wait for.

    evidence = Evidence(connection, run)
    vocabulary, terms = evidence.vocabulary, evidence.vocabulary.terms
    facts = run.id, run.flags.method, run.flags.engine, run.date
    categories = [answer.category for answer in answers_of(connection, run)]
    for one, pair in _pairs(connection, run, vocabulary, wanted):
        other, kind = terms[pair.other], _kind(vocabulary, pair.other)
        snippets = [evidence.cut(number, one, pair.other) for number in pair.passages]
        yield PairRecord(*facts, terms[one], categories[one], other, kind, pair.count, snippets)


def _pairs(
    connection: Connection, run: Run, vocabulary: Vocabulary, wanted: set[str] | None
) -> Iterator[tuple[int, Pair]]:
    terms = _terms(vocabulary, wanted or set())
    for one, pairs in enumerate(pairs_of(connection, run)):
        yield from ((one, pair) for pair in pairs if wanted is None or one in terms or pair.other in terms)


def _terms(vocabulary: Vocabulary, keys: set[str]) -> set[int]:
    return {term for term, name in enumerate(vocabulary.terms) if name_key(name) in keys}


def _kind(vocabulary: Vocabulary, term: int) -> str:
    return (
        "instance"
        if term < len(vocabulary.instances)
        else "category"
        if term < vocabulary.first_tag
        else "tag"
    )
