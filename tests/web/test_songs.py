import pytest

from entrawl.web.pages.songs import side_by_side

CONSENSUS = "one two three\nfour five six\n\nseven eight"


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("One, two, three! Four five six\nseven eight", ["One, two, three!", "Four five six", "seven eight"]),
        ("one too three\nseven eight", ["one *too three", "", "seven eight"]),
        (
            "oh one two three yeah\nfour five six\nand seven eight nine",
            ["*oh one two three *yeah", "four five six", "*and seven eight *nine"],
        ),
    ],
)
def test_a_version_is_laid_along_the_lines_of_the_consensus(text, lines):
    rows = side_by_side(CONSENSUS, [text])
    assert [opens for opens, _ in rows] == [True, False, True]
    assert [" ".join("*" * differs + word.text for word, differs in line) for _, [line] in rows] == lines
