"""Two people called Mira Voss, and the pages that described the cellist over the years."""

from pathlib import Path

from entrawl.demo.scenes import Scene
from entrawl.demo.web import Web

BAND = 215380  # Wikidata's class of musical groups.


def build(web: Web, folder: Path) -> Scene:
    home = web.page(
        "voss",
        "/",
        "Mira Voss, cellist",
        "Mira Voss plays the cello with the Lantern Quartet, and writes music for it.",
        years=range(2012, 2025),
    )
    first_home = web.page("homesteads", "/~mira/", "Mira's cello page", status=404, years=range(2001, 2006))
    web.page(
        "discbase",
        "/artist/4471",
        "Mira Voss: recordings",
        "Nine recordings by Mira Voss, five of them with the Lantern Quartet.",
        years=[2009, 2016, 2023],
    )
    web.page(
        "gazette",
        "/2014/an-evening-with-mira-voss",
        "An evening with Mira Voss",
        "The cellist Mira Voss talks about slow movements, and about founding the Lantern Quartet.",
        years=[2014, 2015],
    )
    web.page(
        "poolside", "/results", "Mira Voss wins again", "The swimmer Mira Voss set a record in the relay."
    )
    web.formatter("P9001", web.site("discbase") + "/artist/$1")
    web.item(
        "Q9001",
        "Mira Voss",
        "cellist and composer",
        website=home,
        identifiers={"P9001": "4471"},
        title="Mira Voss",
        links=[home, first_home],
    )
    web.item("Q9002", "Mira Voss", "swimmer", title="Mira Voss (swimmer)")
    quartet = web.page(
        "lantern",
        "/",
        "Lantern Quartet",
        "The Lantern Quartet is led by Mira Voss, its cellist.",
        indexed=False,
    )
    web.item("Q9003", "Lantern Quartet", "string quartet", instance_of=BAND, website=quartet)
    return Scene(
        "Which pages described Mira Voss, and when?",
        [["entity", "Mira Voss", "Lantern Quartet"]],
        ['uris "Mira Voss" --year 2003', 'uris "Mira Voss" --explain'],
    )
