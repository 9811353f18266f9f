"""One song's search: from narrow queries to broad ones, until the versions agree."""

import asyncio
from collections import Counter
from typing import TypeGuard

from crawler.messages import Failure, SourceError
from crawler.sources.base import Archive, Engine, Hit, Query, Source
from crawler.sources.lrclib import Lrclib
from crawler.sources.registry import LOCAL
from extractors.lyrics.titles import Names, song_names
from extractors.lyrics.uploads import Upload
from extractors.lyrics.values import CLEAR, Consensus, Song, Version
from extractors.uris import site, unify
from uristore.songs import SongProblem, SongResult, Status
from workers.context import Context
from workers.jobs.song.reading import Read, read_archived, read_hit
from workers.tasks import lyrics

HITS = 20  # Of each engine, for each query.
PAGES_OF_A_SITE = 3  # It has one vote, but its first hit may be a listing or a translation.
ARCHIVED_PAGES = 4  # Archives allow few requests a minute.


def finds_lyrics(source: Source) -> TypeGuard[Engine]:
    return isinstance(source, Engine) and source.finds_lyrics


def queries(names: Names) -> list[Query]:
    remix = ("remix",) if "remix" in names.variant else ()
    return [
        Query((names.title, names.lead), (*remix, "lyrics")),
        # Pages in other languages have another word for lyrics.
        Query((names.title,), (names.lead, *remix)),
        Query((), (names.lead, names.title.partition(" (")[0], "lyrics")),
    ]


class Search:
    def __init__(self, context: Context, song: Song) -> None:
        self._context = context
        self._song = song
        self._names = song_names(song.artist, song.title)
        self._uploads: list[Upload] = []
        self._reads: list[Read] = []
        self._seen: set[str] = set()
        self._pages_of: Counter[str] = Counter()
        self._outages: dict[str, SongProblem] = {}
        self._consensus = Consensus([])

    async def run(self) -> SongResult:
        if "instrumental" in self._names.variant:
            return SongResult(self._song.artist, self._song.title, "instrumental", confidence=1.0)
        narrow, *broader = queries(self._names)
        await asyncio.gather(
            self._ask_engines(narrow), *map(self._ask_database, self._context.sources_of(Lrclib))
        )
        await self._agree()
        for query in broader:
            if not self._is_clear() and await self._ask_engines(query):
                await self._agree()
        if not self._is_clear() and await self._read_dead_pages():
            await self._agree()
        return self._result()

    async def _ask_database(self, database: Lrclib) -> None:
        song, names = self._song, self._names
        title = song.title if names.variant else names.title
        try:
            # Uploads credit a collaboration to all of its artists, or to the first alone.
            for artist in dict.fromkeys((names.artist, names.lead)):
                if tracks := await database.tracks(
                    self._context.client, artist, title, song.album, song.duration
                ):
                    break
        except SourceError as error:
            self._note_outage(database.name, error.failure)
            return
        for track in tracks:
            url = database.track_url(track)
            own = Song(track.artist_name or "", track.track_name or "", track.album_name, track.duration)
            self._uploads.append(
                Upload(
                    url,
                    site(url),
                    database.name,
                    own,
                    track.instrumental,
                    track.plain_lyrics,
                    track.synced_lyrics,
                )
            )

    async def _ask_engines(self, query: Query) -> bool:
        """Whether the query led to new pages."""
        engines = [source for source in self._context.sources.values() if finds_lyrics(source)]
        found = await asyncio.gather(
            *(self._ask(engine, query) for engine in engines if engine.name not in self._outages)
        )
        reads = [read for some in found for read in some]
        self._reads += reads
        return bool(reads)

    async def _ask(self, engine: Engine, query: Query) -> list[Read]:
        if engine.name == LOCAL and not query.phrases:
            query = Query((self._names.title,))  # A stored page's main text often leaves out the artist.
        try:
            hits = (await engine.search(self._context.client, query, HITS)).hits
        except SourceError as error:
            self._note_outage(engine.name, error.failure)
            return []
        return await asyncio.gather(
            *[read_hit(self._context, self._song, hit, engine.name) for hit in hits if self._admit(hit)]
        )

    def _admit(self, hit: Hit) -> bool:
        if not (uri := unify(hit.url)):
            return False
        # A stored capture costs no request, and may show what the live page has lost.
        key = uri.key if hit.document is None else str(hit.document)
        if key in self._seen or (hit.document is None and self._pages_of[site(uri.url)] >= PAGES_OF_A_SITE):
            return False
        self._seen.add(key)
        self._pages_of[site(uri.url)] += hit.document is None
        return True

    async def _read_dead_pages(self) -> bool:
        dead = [at for at, read in enumerate(self._reads) if read.dead][:ARCHIVED_PAGES]
        return any(await asyncio.gather(*map(self._read_dead_page, dead)))

    async def _read_dead_page(self, position: int) -> bool:
        for archive in self._context.sources.values():
            if isinstance(archive, Archive) and archive.name not in self._outages:
                try:
                    if copy := await read_archived(self._context, self._song, self._reads[position], archive):
                        self._reads[position] = copy
                        return True
                except SourceError as error:
                    self._note_outage(archive.name, error.failure)
        return False

    async def _agree(self) -> None:
        pages = [read.version for read in self._reads]
        if pages or self._uploads:
            self._consensus = await self._context.extract(lyrics.agree, self._song, self._uploads, pages)

    def _is_clear(self) -> bool:
        return self._consensus.confidence >= CLEAR

    def _note_outage(self, source: str, failure: Failure) -> None:
        self._outages.setdefault(source, SongProblem(source, failure.reason, failure.detail))

    def _result(self) -> SongResult:
        agreed = self._consensus
        problems = list(self._outages.values())
        status: Status = "found" if agreed.words else "instrumental"
        if not (agreed.words or agreed.instrumental):
            # "Not found" is claimed only if every source and page had its say.
            blocked = [_problem(read.version, read.failure) for read in self._reads if read.blocked]
            down = [_problem(read.version, read.failure) for read in self._reads if read.down]
            status = "failed" if problems else "blocked" if blocked else "failed" if down else "not_found"
            problems += blocked + down
        return SongResult(
            self._song.artist,
            self._song.title,
            status,
            problems,
            agreed.lyrics,
            agreed.confidence,
            agreed.partial,
            agreed.versions,
            timings=agreed.timings,
            words=agreed.words,
        )


def _problem(version: Version, failure: Failure | None) -> SongProblem:
    return SongProblem(version.site, version.reason, failure.detail if failure else "it asks for a captcha")
