"""An invented web on loopback: sites, and stand-ins for the services that know about them.

    with Web() as web:
        home = web.page("voss", "/", "Mira Voss", "Mira Voss is a cellist.", years=[2004, 2011])
        web.item("Q1", "Mira Voss", "cellist", website=home)
        variables = web.environment("wikidata", "searxng", "cdx")

The demo, the tests and the benchmarks all use it. Everything that it says is synthetic.
"""

import asyncio
import socket
import threading
from collections.abc import Coroutine, Iterable, Mapping, Sequence
from html import escape
from typing import Any, Self

from aiohttp import web

from crawler.sources.registry import source_class, source_names
from entrawl.demo.content import Content, Item, Page
from entrawl.demo.services import SERVICES

LOOPBACK = "127.0.0.0/8"
BACKLOG = 4096  # Connections. A benchmark opens a thousand at once.


class Web:
    def __init__(self, delay: float = 0) -> None:
        self.delay = delay  # Seconds that each answer takes.
        self.down: set[str] = set()  # Services that answer 500.
        self.requests: list[
            tuple[str, dict[str, str]]
        ] = []  # A service's name or a page's URL, and the query.
        self._content = Content()
        self._sites: dict[str, str] = {}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        self._run(self._start())
        return self

    def __exit__(self, *_: object) -> None:
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def environment(self, *sources: str) -> dict[str, str]:
        """Settings that point these sources, or every stand-in, at this web, and switch off all others."""
        variables = {"ENTRAWL_ALLOW_NETWORKS": LOOPBACK, "ENTRAWL_HOST_DELAY": "0"}
        for name in source_names():
            prefix = f"ENTRAWL_SOURCES__{name.upper()}__"
            chosen = name in (sources or SERVICES)
            if name in SERVICES:
                limits = {f"{prefix}RATE": "0", f"{prefix}CONCURRENCY": "0"}
                variables |= {f"{prefix}URL": self.service(name) + source_class(name).path, **limits}
            if name != "local":
                variables[f"{prefix}ENABLED"] = str(chosen and name in SERVICES).lower()
        return variables

    def service(self, name: str) -> str:
        """The base address of a stand-in."""
        return f"{self.site(name)}/{name}"

    def site(self, name: str) -> str:
        """The origin of a site, which has an address of its own where the system allows it."""
        if name not in self._sites:
            number = len(self._sites)
            try:
                listener = socket.create_server((f"127.0.{number // 250}.{number % 250 + 1}", 0))
            except OSError:  # macOS has one loopback address.
                listener = socket.create_server(("127.0.0.1", 0))
            self._run(web.SockSite(self._runner, listener, backlog=BACKLOG).start())
            self._sites[name] = "http://{}:{}".format(*listener.getsockname())
        return self._sites[name]

    def page(
        self,
        site: str,
        path: str,
        title: str,
        text: str = "",
        *,
        html: str | None = None,
        status: int = 200,
        indexed: bool = True,
        years: Iterable[int] = (),
    ) -> str:
        """Adds a page and gives its URL.

        The engine finds it by `title` and `text`, and the archive has it for `years`, whatever its status.
        """
        paragraphs = "".join(f"<p>{escape(line)}</p>" for line in text.splitlines())
        head = f"<!doctype html><meta charset=utf-8><title>{escape(title)}</title>"
        html = html or f"{head}<main><h1>{escape(title)}</h1>{paragraphs}</main>"
        page = Page(self.site(site) + path, title, text, html, status, sorted(years))
        self._content.add_page(page, indexed)
        return page.url

    def item(
        self,
        qid: str,
        label: str,
        description: str = "",
        *,
        instance_of: int = 5,
        aliases: Sequence[str] = (),
        website: str | None = None,
        identifiers: Mapping[str, str] = {},
        title: str | None = None,
        links: Sequence[str] = (),
        lang: str = "en",
    ) -> None:
        """Adds a Wikidata item, by default a human. With a `title` it has an article that lists `links`."""
        item = Item(qid, label, description, instance_of, aliases, website, identifiers, title, links, lang)
        self._content.add_item(item, self.service("wikipedia"))

    def formatter(self, key: str, url: str) -> None:
        """Gives a Wikidata property its formatter URL, in which `$1` is the identifier."""
        self._content.formatters[key] = url

    def track(
        self, artist: str, title: str, lyrics: str | None, album: str = "", duration: int = 180
    ) -> None:
        """Adds an upload to LRCLIB. Its lyrics may be timed, as LRC; without any it is an instrumental."""
        self._content.add_track(artist, title, lyrics, album, duration)

    def _run(self, work: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _start(self) -> None:
        self._runner = web.ServerRunner(web.Server(self._answer, access_log=None), shutdown_timeout=0.1)
        await self._runner.setup()

    async def _answer(self, request: web.BaseRequest) -> web.Response:
        url = f"http://{request.host}{request.raw_path}"
        page = self._content.pages.get(url)
        name, _, rest = request.raw_path[1:].partition("/")
        service = SERVICES.get(name) if not page else None
        self.requests.append((name if service else url, dict(request.query)))
        await asyncio.sleep(self.delay)
        if page:
            return web.Response(text=page.html, status=page.status, content_type="text/html")
        if not service:
            return web.Response(status=404)
        return web.Response(status=500) if name in self.down else service(self._content, rest, request.query)
