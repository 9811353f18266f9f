import pytest

from extractors.document.outline import Outline
from extractors.page import Page


def outline(html):
    return Outline(Page(html.encode()).tree)


@pytest.mark.parametrize(
    ("html", "blocks"),
    [
        ("<p>a <b>bold</b> <i>move</i>\n here</p>", ["a bold move here"]),
        ("<p><span>Th</span><span>e</span> un<em>told</em></p>", ["The untold"]),
        ("<p><span>Fare</span><span>€4</span></p>", ["Fare €4"]),
        ("<p><a href=a>Jazz</a><a href=b>Folk</a></p>", ["Jazz Folk"]),
        ("<p>10<sup>-3</sup> g on the 4<sup>th</sup></p>", ["10⁻³ g on the 4th"]),
        ("before<div>inside</div>after", ["before", "inside", "after"]),
        ("one<br>two<br> <br>three<hr>four", ["one\ntwo", "three", "four"]),
        ("<p>a<script>b</script><style>c</style><!-- d --><svg><text>e</text></svg></p>", ["a"]),
        ("<ruby>島<rp>(</rp><rt>しま</rt><rp>)</rp></ruby>へ", ["島へ"]),
        ("<pre><div>a</div><div>  b</div></pre>", ["a\n  b"]),
        ("<table><tr><td><p>a<p>b<td>c</table>", ["a", "b", "c"]),
        ("<nav><a href=a>Home</a></nav>text", ["text"]),
        ("<nav><a href=a>Home</a><p>one<p>two", ["Home", "one", "two"]),
    ],
)
def test_blocks(html, blocks):
    assert list(filter(None, outline(html).texts)) == blocks


def test_wrappers_add_labels_but_no_depth():
    nodes = outline("<div class=outer><div id=inner><p>a</p><p>b</p></div></div><p>c</p>")
    assert nodes.texts == ["a", "b", "", "c", ""]
    assert nodes.parents == [2, 2, 4, 4, 4]
    assert nodes.labels[2].split() == ["div", "inner", "div", "outer"]
