"""From counts to each instance's category, neighbours and tags."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array, diags_array

from extractors.cooccurrence.counts import Weights, top
from extractors.cooccurrence.results import Answer, Method, Scored, as_count, rounded
from extractors.cooccurrence.vocabulary import Vocabulary

NEIGHBOURS_SHARE = 0.25  # Of a score for a tag or a category; the rest is the instance's own.
TAGS = 10
# The published scores divide by a term's total count, which assumes that categories are of one size.
# A root of it discounts a word that is everywhere, and still lets a large category be large.
DISCOUNT = 0.4


def answers(method: Method, vocabulary: Vocabulary, table: csr_array, neighbours: int) -> Iterator[Answer]:
    instances, categories = vocabulary.instances, vocabulary.categories
    weighted = method == "weighted"
    power = DISCOUNT if weighted else 1
    among, counts = table[:, : len(instances)], table[:, len(instances) : vocabulary.first_tag]
    among = (among + among.T).tocsr()
    nearest = top(_discounted(among, power), neighbours)
    influence = _shares(nearest if weighted else nearest.sign())
    own = _shares(_discounted(counts, power))
    blended = _blend(own, influence)
    tag_scores = _discounted(table[:, vocabulary.first_tag :], power)
    tags = top(_blend(_shares(tag_scores) if weighted else tag_scores, influence), TAGS)
    firsts = [next(iter(_row(own, n)), None) for n in range(len(instances))]
    evidence = counts.sum(axis=1) + NEIGHBOURS_SHARE * among.multiply(influence).sum(axis=1)

    for n, instance in enumerate(instances):
        related, support, first = _row(nearest, n), _row(blended, n), firsts[n]
        # A Counter keeps its order, so a tie goes to the instance itself, then to the nearer neighbour.
        vote = Counter(choice for voter in (n, *related) if (choice := firsts[voter]) is not None)
        final = next(iter(support if weighted else dict(vote.most_common())), None)
        yield Answer(
            instance,
            None if final is None else categories[final],
            None if final is None else _confidence(support, final, evidence[n]),
            None if first is None else categories[first],
            {categories[column]: as_count(value, method) for column, value in _row(counts, n).items()},
            {categories[column]: votes for column, votes in vote.most_common()},
            [Scored(instances[column], rounded(score)) for column, score in related.items()],
            [Scored(vocabulary.tags[column], rounded(score)) for column, score in _row(tags, n).items()],
        )


def _confidence(support: dict[int, float], chosen: int, evidence: float) -> float:
    """The choice's share against its best rival, lowered where there is little evidence."""
    rival = max((score for category, score in support.items() if category != chosen), default=0)
    return rounded(support[chosen] / (support[chosen] + rival) * evidence / (evidence + 1))


def _discounted(table: csr_array, power: float) -> csr_array:
    """co(i, j) / (1 + Σ_y co(y, j)) ** power, which keeps famous terms from being everyone's."""
    totals: Weights = table.sum(axis=0)
    return csr_array(
        (table.data / (1 + totals[table.indices]) ** power, table.indices, table.indptr), table.shape
    )


def _shares(table: csr_array) -> csr_array:
    totals = table.sum(axis=1)
    return csr_array(diags_array(1 / np.where(totals > 0, totals, 1)) @ table)


def _blend(scores: csr_array, influence: csr_array) -> csr_array:
    return csr_array((1 - NEIGHBOURS_SHARE) * scores + NEIGHBOURS_SHARE * (influence @ scores))


def _row(table: csr_array, n: int) -> dict[int, float]:
    """Greatest first. Ties go to the earlier column."""
    row = slice(table.indptr[n], table.indptr[n + 1])
    entries = zip(table.indices[row].tolist(), table.data[row].tolist(), strict=True)
    return dict(sorted(entries, key=lambda entry: (-entry[1], entry[0])))
