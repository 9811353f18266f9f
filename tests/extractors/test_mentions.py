import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractors.mentions import Matcher
from extractors.words import fold_each, fold_words, words

NAMES = [
    *("rock", "rock and roll", "hip hop", "r&b", "punk", "Daft Punk", "Air", "The Cure", "Can", "US", "ABBA"),
    *("AC/DC", "+44", "Wham!", "!!!", "C", "C++", "Dr. Dre", "R.E.M.", "Earth, Wind & Fire", "Iron Maiden"),
    *("Beyoncé", "Straße", "Кино", "東京", "東京都", "서울", "ガロ", "กรุงเทพ", "भारत", "Jay-Z"),
]
MATCHER = Matcher(NAMES)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rock and roll is not rocket science, but ROCK is.", ["rock and roll", "rock"]),
        ("rock & roll, hip-hop and R&B", ["rock and roll", "hip hop", "r&b"]),
        ("rock rock\nrock", ["rock"] * 3),
        ("Daft Punk is no daft punk", ["Daft Punk", "punk"]),
        ("They like rock. And roll over.", ["rock"]),
        ("made of Iron. Maiden voyages", []),
        ("Iron\nMaiden and IRON  MAIDEN, not an iron maiden", ["Iron Maiden"] * 2),
        ("Air's new record", ["Air"]),
        ("a chair in the open air", []),
        ("Air is needed. We breathe air.", []),
        ("Air played in the open air, and we liked Air.", ["Air", "Air"]),
        ("The cure for colds is the Cure’s music", ["The Cure"]),
        ("Can't you hear Can?", ["Can"]),
        ("Us and the US", ["US"]),
        ("Abba", ["ABBA"]),
        ("AC/DC's tour, AC-DC", ["AC/DC"] * 2),
        ("+44 played 44 songs; call +441234", ["+44"]),
        ("Wham! went wham! and Wham", ["Wham!"]),
        ("We saw !!! live!!!", ["!!!"]),
        ("C++ and C", ["C++", "C"]),
        ("C# is not C++11, and AC/DC+Wham! are two", ["C++", "AC/DC", "Wham!"]),
        ("Dr Dre, Dr. Dre and R.E.M", ["Dr. Dre", "Dr. Dre", "R.E.M."]),
        ("Earth, Wind and Fire with Jay Z", ["Earth, Wind & Fire", "Jay-Z"]),
        ("Beyonce, BEYONCÉ, Beyonce\u0301, Bey\u00adoncé", ["Beyoncé"] * 4),
        ("STRASSE", ["Straße"]),
        ("группа КИНО, не кинотеатр", ["Кино"]),
        ("東京都と東京でABBAを聴く", ["東京都", "東京", "ABBA"]),
        ("ＡＢＢＡ", ["ABBA"]),
        ("서울은 크다", ["서울"]),
        (unicodedata.normalize("NFD", "ガロとカロ"), ["ガロ"]),
        ("ไปกรุงเทพวันนี้", ["กรุงเทพ"]),
        ("भारत, भारतीय", ["भारत"]),
        ("", []),
    ],
)
def test_mentions(text, expected):
    assert [NAMES[mention.name] for mention in MATCHER.find(text)] == expected


def test_places_are_those_of_the_original_text():
    text = "ß ﬁ  😀 — Beyonce\u0301; 東京 +44 & Wham!"
    assert [text[m.start : m.end] for m in MATCHER.find(text)] == ["Beyonce\u0301", "東京", "+44", "Wham!"]


def test_an_exact_spelling_decides_between_names_with_the_same_words():
    matcher = Matcher(["Åland", "Aland", "", " "])
    assert [mention.name for mention in matcher.find("Aland, Åland, ALAND")] == [1, 0, 0, 1]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(
        st.lists(st.sampled_from([*NAMES, "Iron", "Maiden", "air", "東", "京", " ", ". ", "\u0301"])).map(
            "".join
        )
    )
)
def test_texts_scanned_together_give_what_each_gives_alone(texts):
    assert list(MATCHER.find_each(texts)) == [MATCHER.find(text) for text in texts]


def test_no_names():
    assert Matcher([]).find("text") == []


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text(), max_size=3))
def test_any_text_folds_to_spaced_words_in_order(texts):
    text = " ".join(texts)
    folded, places = fold_words(text)
    assert folded == "".join(f" {word}" for word in folded.split()) + " "
    assert places.tolist() == sorted(places.tolist())
    assert fold_each(texts) == [fold_words(one)[0].strip() for one in texts]
    assert all(0 <= m.start < m.end <= len(text) for m in Matcher(words(text)).find(text))
