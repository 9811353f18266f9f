import pytest

from extractors.lyrics.fingerprint import cluster, fingerprint
from tests.support.songs import JAPANESE, WORKED_EXAMPLE


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "Another night, ANOTHER street; tonight the harbour lantern swings",
            "tonight lantern harbour another swings",
        ),
        ("I wouldn’t, wouldn't leave 'lantern' burnin' alone", "wouldn't lantern burnin leave alone"),
        ("la-la-la-la-la sings the tide", "sings tide the la"),
        ("अंधेरी रात बंदरगाह", "बंदरगाह अंधेरी रात"),
        ("", ""),
    ],
)
def test_the_greatest_distinct_words(text, words):
    assert fingerprint(text) == words.split()


def test_unspaced_scripts_link_whatever_their_line_breaks():
    copy = JAPANESE.replace("\n", "").replace("小さな", "小な")
    other = "山の上に雪が降る\n白い道を歩いてゆく\n春はまだ遠いけれど"
    assert cluster([fingerprint(text) for text in (JAPANESE, other, copy)]) == [[0, 2], [1]]


def test_the_worked_example():
    groups = cluster([words.split() for words in WORKED_EXAMPLE])
    assert [[position + 1 for position in group] for group in groups] == [
        [1, 2, 3, 5, 6, 7, 10, 12],
        [4],
        [8],
        [9],
        [11],
    ]


def test_links_are_followed_through_a_group():
    assert cluster(["abcde", "vwxyz", "cdefg", "efghi", "abxyq"]) == [[0, 2, 3], [1], [4]]
