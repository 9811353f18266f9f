import pytest

from extractors.errors import InputError
from tests.support.collection import fill, subject
from uristore import entities
from uristore.entities import Entity
from uristore.listing import listing


@pytest.fixture
def connection(store):
    fill(
        store,
        *subject("Q1", "The Mötleys", fame=90, aliases=["Fab Five", "Mercury"]),
        *subject("en:The_Motleys", "The Motleys", "organisation", aliases=["Motleys"], of="Q1"),
        *subject("fr:Les_Motleys", "Les Motleys", "work", of="Q1"),
        *subject("Q2", "Mercury", "person", fame=3),
        *subject("en:Mercury_(planet)", "Mercury (planet)", "place"),
        *subject("Q3", "Fab Five", "organisation", fame=40),
        *subject("en:Fab_Five", "Fab Five", "person", of="Q3"),
        *subject("name:ada quill", "Ada Quill"),
    )
    with store.read() as connection:
        yield connection


def keys(found):
    return [entity.key for entity in found]


def test_every_name_leads_to_one_entity_made_of_its_subjects(connection):
    members = ("Q1", "en:The_Motleys", "fr:Les_Motleys")
    band = Entity("Q1", "The Mötleys", "organisation", None, 90, members)
    names = [
        "THE MOTLEYS",
        "the_mötleys",
        "motleys",
        " q1",
        "en:The_Motleys",
        "https://www.wikidata.org/wiki/Q1",
    ]
    assert [entities.find(connection, name) for name in names] == [band] * len(names)
    assert entities.aliases(connection, band) == [
        "Les Motleys",
        "The Motleys",
        "Fab Five",
        "Mercury",
        "Motleys",
    ]
    for name in ("Q9", "", "%", "a\0\udc80"):
        assert entities.find(connection, name) is None


def test_a_title_beats_an_alias_unless_that_is_far_more_famous(connection):
    assert keys(entities.candidates(connection, "fab five")) == ["Q3", "Q1"]
    assert keys(entities.candidates(connection, "mercury")) == ["Q1", "Q2", "en:Mercury_(planet)"]


def test_near_names_are_found_beyond_the_neighbours(connection, monkeypatch):
    monkeypatch.setattr(entities, "SCANNED", 1)
    for name in ("Zda Quill", "Quill, Ada", "ada qill", "Ada"):
        assert keys(entities.near(connection, name)) == ["name:ada quill"]
    assert entities.near(connection, "Xylophone") == []
    with pytest.raises(InputError, match="did you mean 'Ada Quill'"):
        entities.require(connection, "Ada Quil")


def test_suggestions(connection):
    assert keys(entities.suggest(connection, "M")) == ["Q1", "Q2", "en:Mercury_(planet)"]
    assert keys(entities.suggest(connection, "fab", limit=1)) == ["Q1"]
    assert entities.suggest(connection, " ") == []


def test_listings_name_each_entity_once(connection):
    first = listing(connection, limit=3)
    second = listing(connection, after=first.after, limit=2)
    assert keys(first.entities + second.entities) == [
        "Q1",
        "Q2",
        "Q3",
        "en:Mercury_(planet)",
        "name:ada quill",
    ]
    assert second.after is None
    by_type = {kind: keys(listing(connection, kind).entities) for kind in entities.TYPES}
    assert by_type == {
        "person": ["Q2"],
        "place": ["en:Mercury_(planet)"],
        "organisation": ["Q3", "Q1"],
        "work": [],
    }
    with pytest.raises(InputError, match="choose from person"):
        listing(connection, "band")


@pytest.mark.parametrize("step", [1, -1])
def test_links_never_chain_in_whatever_order_they_arrive(store, step):
    for rows in [subject("name:a", "A", of="en:A"), subject("en:A", "A", of="Q1"), subject("Q1", "A")][
        ::step
    ]:
        fill(store, *rows)
    with store.read() as connection:
        assert [one.subjects for one in entities.candidates(connection, "a")] == [("Q1", "en:A", "name:a")]
