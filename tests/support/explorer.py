"""A running `entrawl serve`, and a collection with something for each of its pages."""

import json
import re
from http.client import HTTPConnection
from typing import NamedTuple

from extractors.uris import unify
from tests.support.collection import fill, subject, vote
from uristore.captures import PageCheck, YearCapture
from uristore.documents import StoredDocument
from uristore.related import Mentioned
from uristore.subjects import Subject

HOSTILE = (
    """"'></title></textarea><script>window.owned=1</script><img src=x onerror=window.owned=1>\u202e{{7*7}}"""
)
ODD_KEY = "en:AC/DC_{100%}?#"


class Answer(NamedTuple):
    status: int
    headers: object
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Server:
    def __init__(self, commands, *options, **env):
        self.process = commands.start("serve", "--port", "0", *options, **env)
        line = self.process.stderr.readline()
        address = re.search(r"http://([\d.]+:\d+)", line)
        assert address, line + self.process.stderr.read()
        self.url, self.host = address[0], address[1]

    def __call__(self, path, body=None, method=None, **headers):
        """One request, with no redirect followed. A dict is sent as JSON, and a str as a form."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if isinstance(body, dict):
            body = json.dumps(body)
        elif isinstance(body, str):
            headers.setdefault("Content-Type", "application/x-www-form-urlencoded")
        connection = HTTPConnection(self.host, timeout=60)
        try:
            connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
            reply = connection.getresponse()
            return Answer(reply.status, reply.headers, reply.read().decode())
        finally:
            connection.close()


def furnish(store, archive):
    """`archive` is a loopback address that archived copies lead to."""
    home, diary = unify("https://voss.example/"), unify("http://pages.example/~mira/")
    fill(
        store,
        *subject("Q1", "Mira Voss", "person", fame=9, aliases=["M. Voss"]),
        *subject("Q2", "Lantern Quartet", "organisation"),
        *subject("Q3", "ميرا فوس", "person"),
        *subject(ODD_KEY, "AC/DC {100%}?#", "work"),
        vote("Q1", home.url, "wikidata", 10),
        vote("Q1", home.url, "bookmarks", 8, [2009], tags="cello music"),
        vote("Q1", diary.url, "wikipedia", 5),
        *(vote("Q1", f"fans.example/{number:02}", "gwa", 3, [2015]) for number in range(30)),
        vote("Q3", "arabic.example", "gwa", 3),
        YearCapture(home.key, 2012, "wayback", "20120101000000", archive),
        YearCapture(diary.key, 2003, "local", "20030101000000"),
        YearCapture(diary.key, 2005, "local", "20050101000000"),
        StoredDocument.of(diary, "Diary", "First lessons on the cello.", "2003-01-01", "a.warc", 0),
        StoredDocument.of(diary, "Diary", "A first concert on the cello.", "2005-01-01", "a.warc", 900),
        PageCheck(home.key, 1, True, None, "Mira Voss, cellist", "She plays the cello."),
        PageCheck(diary.key, 1, False, "http_404"),
        PageCheck("arabic.example", 1, True, None, "عازفة التشيلو!", "تعزف ميرا فوس على التشيلو."),
        Mentioned("Q1", "Q2", home.key, 2012),
    )
    trap = vote("Q666", "trap.example", "bookmarks", 5, [2010], tags=HOSTILE, origin=HOSTILE)
    trap.url = "javascript:window.owned=1"
    fill(
        store,
        *subject("Q666", f"Trap {HOSTILE}", aliases=[HOSTILE]),
        Subject("Q666", f"Trap {HOSTILE}", "work", HOSTILE),
        trap,
        YearCapture(trap.uri, 2011, "cdx", "20110101000000", "javascript:window.owned=1"),
        PageCheck(trap.uri, 1, False, HOSTILE, HOSTILE, HOSTILE),
        StoredDocument.of(unify("http://trap.example/"), HOSTILE, f"A trap {HOSTILE}", None),
        Mentioned("Q2", "Q666", trap.uri, 0),
        *(
            StoredDocument.of(unify("http://edited.example/"), "", text, "2005")
            for text in ("Draft", "Mended")
        ),
    )
