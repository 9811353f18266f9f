import pytest
from scipy.sparse import csr_array

from extractors.cooccurrence.answers import answers
from extractors.cooccurrence.vocabulary import Vocabulary

NAMES = Vocabulary(["A", "B", "C", "Star"], ["x", "y"], ["s", "t"])
TABLE = csr_array(
    [
        # A, B, C, Star, x, y, s, t
        [0.0, 3, 2, 4, 2, 3, 1, 0],
        [0.0, 0, 0, 20, 0, 8, 0, 3],
        [0.0, 0, 0, 15, 0, 8, 0, 0],
        [0.0, 0, 0, 0, 1, 0, 0, 0],
    ]
)


def answer(neighbours):
    return next(answers("dm", NAMES, TABLE, neighbours))


def test_relatedness_discounts_the_famous():
    related = [(one.name, one.score) for one in answer(5).related]
    assert related == [("B", 3 / 24), ("C", pytest.approx(2 / 18, abs=1e-4)), ("Star", 4 / 40)]


@pytest.mark.parametrize(
    ("neighbours", "category", "vote"),
    [(0, "x", {"x": 1}), (1, "x", {"x": 1, "y": 1}), (2, "y", {"y": 2, "x": 1})],
)
def test_the_vote_overrules_the_first_answer_only_with_a_majority(neighbours, category, vote):
    found = answer(neighbours)  # Its scores are 2/4 for x and 3/20 for y.
    assert (found.own_category, found.category, found.vote) == ("x", category, vote)


def test_a_quarter_of_a_tags_score_is_the_neighbours():
    tags = [(one.name, one.score) for one in answer(2).tags]
    assert tags == [("s", 0.75 * 1 / 2), ("t", 0.25 * (3 / 4 + 0) / 2)]
