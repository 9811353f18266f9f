import pytest

from extractors.document import read_document
from extractors.document.dates import first_date
from extractors.page import Page


@pytest.mark.parametrize(
    "spelling",
    [
        "2021-03-04T23:30:00-08:00",
        "20210304",
        "Thu, 04 Mar 2021 10:00:00 GMT",
        "Posted on March 4th, 2021",
        "4. März 2021",
        "04.03.2021",
        "4 de marzo de 2021",
        "4 марта 2021",
        "2021年3月4日",
    ],
)
def test_spellings_of_a_day(spelling):
    assert first_date([spelling]) == "2021-03-04"


@pytest.mark.parametrize("text", ["03/04/2021", "2021-02-30", "0001-01-01", "4 boats 2021", "May 2021", ""])
def test_what_is_no_certain_day(text):
    assert first_date([text]) is None


@pytest.mark.parametrize(
    ("html", "path", "date"),
    [
        ('<meta property="article:published_time" content="2021-03-04">', "2020/01/01/", "2021-03-04"),
        ('<meta name="DC.date.issued" content="2021-03-04">', "", "2021-03-04"),
        ('<script type="application/ld+json">{"datePublished": "2021-03-04",}</script>', "", "2021-03-04"),
        ('<time datetime="2021-03-04">Thursday</time>', "", "2021-03-04"),
        ("<h1>Ferry</h1><p>By the editors, 4 March 2021</p>", "", "2021-03-04"),
        ("<p>Ferry</p>", "2021/03/04/ferry", "2021-03-04"),
        ("<h1>Ilse Varga</h1><p>She was born on 4 March 2001.</p>", "", None),
        ('<meta property="article:modified_time" content="2021-03-04">', "", None),
    ],
)
def test_where_a_date_is_found(html, path, date):
    assert read_document(Page(html.encode(), f"https://paper.example/{path}")).date == date
