import pytest

from extractors.cooccurrence.spotting import name_runs
from uristore.related import PageNames, mention_rows, related
from uristore.rows import save
from uristore.subjects import Link, Subject, name_rows

KNOWN = {
    "Q1": "The Lanterns",
    "Q2": "Mara Voss",
    "Q3": "Mara",
    "Q4": "Port of Keld",
    "Q5": "Air",
    "Q6": "東京",
    "Q7": "AC/DC",
    "Q8": "The Tin Owls",
    "Q9": "Zoë Lund",
}


@pytest.fixture
def known(store):
    with store.write() as connection:
        for key, label in KNOWN.items():
            save(connection, [Subject(key, label), *name_rows(key, [label])])
    return store


def read(store, subject, *pages):
    with store.write() as connection:
        named = [PageNames(uri, year, name_runs(text)) for uri, year, text in pages]
        save(connection, mention_rows(connection, subject, named))


def found(store, key, **filters):
    with store.read() as connection:
        return [(one.label, one.pages, one.years) for one in related(connection, key, **filters)]


def test_pages_name_known_entities(known):
    cases = {
        "The Lanterns hired Mara Voss's brother.": {"Mara Voss"},
        "They met Mara Quill at the Port of Keld.": {"Port of Keld"},
        "Air is thin there. They flew with the Air Force.": set(),
        "They toured with Air, AC/DC and the Tin Owls.": {"Air", "AC/DC", "The Tin Owls"},
        "彼らは東京で演奏した。": {"東京"},
        "A song by Zoe Lund.": {"Zoë Lund"},
        "": set(),
    }
    for year, (text, expected) in enumerate(cases.items(), 2000):
        read(known, "Q1", ("a.example", year, text))
        assert {label for label, _, _ in found(known, "Q1", year=year)} == expected, text


def test_related_entities_are_counted_by_page_and_year(known):
    pages = [
        ("a.example", 1999, "With Mara Voss and Air."),
        ("a.example", 2004, "with Mara Voss, and again Mara Voss."),
        ("b.example", None, "Thanks to Mara Voss."),
    ]
    read(known, "Q1", *pages)
    read(known, "Q1", *pages)
    assert found(known, "Q1") == [("Mara Voss", 2, {1999: 1, 2004: 1}), ("Air", 1, {1999: 1})]
    assert found(known, "Q1", year=2004) == [("Mara Voss", 1, {2004: 1})]


def test_linked_subjects_are_one_entity(known):
    with known.write() as connection:
        save(connection, [Subject("name:m voss", "M. Voss"), *name_rows("name:m voss", ["M. Voss"])])
    read(known, "name:lanterns", ("a.example", None, "by M. Voss"), ("b.example", None, "by Mara Voss"))
    with known.write() as connection:
        save(connection, [Link("name:lanterns", "Q1"), Link("name:m voss", "Q2")])
    assert found(known, "Q1") == [("Mara Voss", 2, {})]


def test_a_sections_name_is_no_mention_of_its_article(known):
    with known.write() as connection:
        save(connection, list(name_rows("Q2", sections=["Tom Voss"])))
    read(known, "Q1", ("a.example", None, "They hired Tom Voss and Zoë Lund."))
    assert [label for label, _, _ in found(known, "Q1")] == ["Zoë Lund"]
