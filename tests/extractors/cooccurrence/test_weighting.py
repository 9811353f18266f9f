import random

import pytest

from extractors.cooccurrence import counts
from extractors.cooccurrence.answers import answers
from extractors.cooccurrence.duplicates import distinct_snippets, group_copies, sketch
from extractors.cooccurrence.reading import Reader, are_common_nouns
from extractors.cooccurrence.vocabulary import Vocabulary
from extractors.cooccurrence.weighting import RELATIONS, weigh

NAMES = Vocabulary(["Ash", "Birch"], ["jazz", "rock"])


def prose(seed, words=80):
    chance = random.Random(seed)
    return " ".join("".join(chance.choices("bdfgklmnprstuv", k=6)) for _ in range(words))


def table(*pages, names=NAMES):
    readings = list(Reader(names).read([("", page) if isinstance(page, str) else page for page in pages]))
    return weigh(names, readings, 5).table


def first(*pages):
    return next(answers("weighted", NAMES, table(*pages), 5))


@pytest.mark.parametrize(
    "pages",
    [
        pytest.param([f"{prose(1)} rock {prose(2)} Ash plays jazz"], id="nearer"),
        pytest.param([f"jazz {prose(1)} Ash {prose(1)} rock"], id="in the lead"),
        pytest.param([("Ash", "Ash is jazz."), ("Elm", "Ash is rock.")], id="on its own page"),
        pytest.param(["so Ash is jazz", "so Ash in Little Rock"], id="not inside a name"),
        pytest.param(["Ash with Birch", f"{prose(1)} Birch plays jazz"], id="through a neighbour"),
        pytest.param(
            [f"Ash jazz {prose(n)}" for n in (1, 2)] + [f"Ash rock {prose(3)} copy {n}" for n in range(9)],
            id="copies count once",
        ),
    ],
)
def test_each_signal_decides_alone(pages):
    assert first(*pages).category == "jazz"
    swapped = Vocabulary(NAMES.instances, NAMES.categories[::-1])
    assert next(answers("weighted", swapped, table(*pages, names=swapped), 5)).category == "jazz"


@pytest.mark.parametrize(
    "page",
    [
        "Band | Style\nAsh | jazz\nBirch | rock\nCedar | rock\nDate | folk",
        "Ash belongs to jazz.\n\nBirch belongs to rock.\n\nCedar belongs to rock.\n\nDate belongs to folk.",
        "Jazz bands\n\n- Ash\n\nRock bands\n\n- Birch\n- Cedar\n\nFolk bands\n\n- Date",
    ],
    ids=["table", "paragraphs", "headed lists"],
)
def test_a_name_takes_the_category_of_its_own_row_or_heading(page):
    names = Vocabulary(["Ash", "Birch", "Cedar", "Date"], ["jazz", "rock", "folk"])
    found = answers("weighted", names, table(page, names=names), 5)
    assert [answer.category for answer in found] == ["jazz", "rock", "rock", "folk"]


def test_confidence_grows_with_evidence_and_falls_with_doubt():
    one, many = first("Ash jazz"), first(*(f"Ash jazz {prose(n)}" for n in range(5)))
    doubtful = first("Ash jazz rock")
    assert doubtful.confidence < one.confidence < many.confidence < 1
    assert (first("Ash alone", "jazz alone").category, first().confidence) == (None, None)


def test_pages_from_one_template_keep_their_own_pairs():
    found = table(f"Ash jazz {prose(1)}", f"Birch rock {prose(1)}").toarray()
    assert found[0, 2] > 0
    assert found[1, 3] > 0


def test_tags_change_no_other_count():
    tagged = Vocabulary(NAMES.instances, NAMES.categories, ["jazz rock", "jazz"])
    page = "Ash and Birch play jazz rock"
    assert (table(page, names=tagged).toarray()[:, :4] == table(page).toarray()).all()
    assert [tag.name for tag in next(answers("weighted", tagged, table(page, names=tagged), 5)).tags] == [
        "jazz rock"
    ]


def test_chunks_change_no_count(monkeypatch):
    pages = [f"Ash jazz Birch {prose(n % 4)} rock" for n in range(12)]
    whole = table(*pages).toarray()
    monkeypatch.setattr(counts, "CHUNK", 5)
    assert table(*pages).toarray() == pytest.approx(whole)


def test_a_long_list_gives_few_pairs():
    names = Vocabulary([f"Name{n}" for n in range(2000)])
    assert table(", ".join(names.instances), names=names).nnz < 2000 * RELATIONS


def test_copies_are_grouped_and_others_are_not():
    texts = [prose(1), prose(2), f"Mirrored by someone. {prose(1).upper()} Contact us.", prose(3, 2), ""]
    assert group_copies([sketch(text) for text in texts]).tolist() == [0, 1, 0, 2, 3]
    assert distinct_snippets([prose(1), prose(1) + " 2", "", "", prose(2), prose(3)], 4) == [0, 2, 3, 4]


def test_a_list_of_common_nouns_is_told_from_one_of_names():
    words = ["Lion", "Otter", "Heron", "Pike", "Wren"]
    assert are_common_nouns((word, f"{word}. A {word.lower()} eats.") for word in words)
    assert not are_common_nouns((word, f"We heard {word} play.") for word in words)
    assert not are_common_nouns([("Air", "fresh air")])
    assert next(Reader(Vocabulary(words, common_nouns=True)).mentions(["an otter"]))[0].name == 1
