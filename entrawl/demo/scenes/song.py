"""A song that several sites have each copied a little wrongly, among pages that only seem to have it."""

from html import escape
from pathlib import Path

from entrawl.demo.scenes import Scene
from entrawl.demo.web import Web

ARTIST, TITLE = "The Tin Herons", "Slack Water"
LYRICS = """\
The ferryman has gone to bed
The gulls have cleared the square
I keep the words you never said
Folded on the chair

Slack water, slack water
Neither in nor out"""
OTHER = """\
We sold the kitchen radio
To pay the winter rent
And whistled every programme
Wherever Monday went
So turn it up, turn it up
The silence that we spent"""


def build(web: Web, folder: Path) -> Scene:
    def page(site: str, title: str, body: str, status: int = 200) -> None:
        heading = f"{ARTIST} - {title} lyrics"
        html = f"<!doctype html><meta charset=utf-8><title>{heading}</title><h1>{title}</h1>{body}"
        web.page(site, "/slack-water", heading, TITLE, html=html, status=status, years=[2016])

    page("versebook", TITLE, _stanzas(LYRICS.replace("ferryman", "fairy man")))
    page(
        "singalong",
        TITLE,
        _stanzas(LYRICS.replace("Folded", "Fold it").replace("gulls", "girls"))
        + "<p>Written by J. Heron</p>",
    )
    page("heronfans", TITLE, f"<pre class=lyrics>{escape(LYRICS)}</pre>", status=404)
    page("tunewords", "Kitchen Radio", _stanzas(OTHER))
    page("wordsafe", "One moment", "<p>Please confirm that you are not a robot.</p>")
    web.track(ARTIST, TITLE, LYRICS.replace("cleared", "clear"), "Estuary", 184)
    return Scene(
        "What are the words of this song?",
        [["song", ARTIST, TITLE, "--explain"]],
        [f'lyrics "{ARTIST}" "{TITLE}"'],
    )


def _stanzas(text: str) -> str:
    stanzas = (escape(stanza).replace("\n", "<br>") for stanza in text.split("\n\n"))
    return "<div class=lyrics>" + "".join(f"<p>{stanza}</p>" for stanza in stanzas) + "</div>"
