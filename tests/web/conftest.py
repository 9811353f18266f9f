import os

import pytest

from entrawl import Entrawl
from entrawl.demo.scenes import cooccur, song
from entrawl.demo.web import Web
from tests.support.commands import Commands
from tests.support.explorer import HOSTILE, Server, furnish


@pytest.fixture(scope="session")
def web(tmp_path_factory):
    with Web() as web:
        for scene in song, cooccur:
            scene.build(web, tmp_path_factory.mktemp("scene"))
        web.item(
            "Q77", "Oda Brandt", "singer", website=web.page("brandt", "/", "Oda Brandt", "Oda Brandt sings.")
        )
        web.page("trap", "/", HOSTILE, f"Trapper plays folk. {HOSTILE}")
        heading = f"{song.ARTIST} - {song.TITLE} lyrics"
        mistaken = f"<title>{heading}</title><h1>{song.TITLE}</h1><pre class=lyrics>{song.OTHER}</pre>"
        web.page("mistaken", "/", heading, song.TITLE, html=mistaken)
        verses = song.OTHER.replace("radio", "<img src=x onerror=window.owned=1>")
        web.track("Trapper", "Trap", verses)
        yield web


@pytest.fixture(scope="session")
def server(web, tmp_path_factory):
    """`entrawl serve` on a furnished collection, with no other workers than its own."""
    home = tmp_path_factory.mktemp("explorer")
    with Entrawl(home=home, database_url="") as api:
        furnish(api._workspace.store, web.page("archive", "/2012", "The copy of 2012", indexed=False))
    with Commands(home) as commands:
        unset = {name: "" for name in os.environ if name.startswith("ENTRAWL_")}
        commands.env = unset | web.environment() | {"ENTRAWL_HOME": str(home)}
        yield Server(commands)


@pytest.fixture(scope="session")
def jobs(server, web):
    """The id of a finished job of each kind."""
    orders = {
        "song": {
            "songs": [{"artist": song.ARTIST, "title": song.TITLE}, {"artist": "Trapper", "title": "Trap"}]
        },
        "cooccur": {
            "instances": [*cooccur.LISTS["acts.txt"], "Trapper", HOSTILE],
            "categories": [*cooccur.LISTS["genres.txt"], f"<b>{HOSTILE}"],
            "sources": ["searxng"],
        },
        "crawl": {"urls": [web.site("trap") + "/", web.site("trap") + "/gone", "javascript:window.owned=1"]},
        "entity": {"names": ["Oda Brandt"]},
        "evaluate": {"engine": "searxng", "sample": 2},
    }
    ids = {
        kind: server("/api/jobs", {"kind": kind, **order}).json["job"]["id"] for kind, order in orders.items()
    }
    for job in ids.values():
        assert server(f"/api/jobs/{job}/events").text.endswith("event: end\ndata: {}\n\n")
    return ids
