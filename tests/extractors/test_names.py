import pytest

from extractors.names import fold, name_key, split_title, tag_key


@pytest.mark.parametrize(
    ("text", "folded"),
    [("Björk", "bjork"), ("Straße", "strasse"), ("Łódź", "lodz"), ("İzmir", "izmir"), ("Don’t", "don't")],
)
def test_folding_drops_case_and_accents(text, folded):
    assert fold(text) == folded


@pytest.mark.parametrize(
    ("one", "other"),
    [("R.E.M.", "rem"), ("New_York_(State)", " new york  (state)"), ("Jay-Z", "JAY Z"), ("ＡＢＢＡ", "abba")],
)
def test_spellings_of_a_name_share_a_key(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(("one", "other"), [("C", "C++"), ("がき", "かき"), ("कमल", "कमला"), ("...", "!!!")])
def test_different_names_stay_apart(one, other):
    assert name_key(one) != name_key(other)
    assert name_key(one)


@pytest.mark.parametrize("text", ["New_York_(State)", "new-york", "#NewYork", "New York"])
def test_tags_and_titles_become_one_word(text):
    assert tag_key(text) == "newyork"


def test_a_title_gives_up_its_disambiguation_term():
    assert split_title("New_York_(State)") == ("New_York", "State")
    assert split_title("(Untitled)") == ("(Untitled)", "")
