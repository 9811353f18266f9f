"""Reading one hit: the live page, the user's stored capture of it, or an archive's copy."""

import re
from contextlib import suppress

from msgspec import Struct, structs

from crawler.messages import Failure, Reply
from crawler.sources.base import Archive, Hit
from extractors.lyrics.values import Song, Version
from extractors.lyrics.visible import Extraction
from extractors.uris import site, unify
from uristore import documents
from workers.context import Context
from workers.extraction import ExtractionError
from workers.tasks import lyrics
from workers.visiting import DEAD

REPLAY = re.compile(r"/\d{4,14}(?:[a-z]{2}_)?/(https?://.+)")
UNAVAILABLE = Failure("unavailable", "the page is empty, or says that the site is down", passing=True)
# A site that turns us away is never read through an archive instead.
REFUSALS = frozenset(
    {
        "blocked",
        "http_401",
        "http_403",
        "http_429",
        "http_451",
        "robots_forbidden",
        "robots_too_slow",
        "host_paused",
        "address_forbidden",
    }
)


class Read(Struct):
    version: Version
    failure: Failure | None = None

    @property
    def blocked(self) -> bool:
        return self.version.reason in REFUSALS

    @property
    def down(self) -> bool:
        """The page may have had the song. A host that no longer has a name is gone, not down."""
        passing = self.failure is not None and self.failure.passing
        return passing and not self.blocked and self.version.reason != "dns_not_found"

    @property
    def dead(self) -> bool:
        return self.down or self.version.reason in DEAD or self.version.reason == "not_found"


async def read_hit(context: Context, song: Song, hit: Hit, source: str) -> Read:
    url = uri.url if (uri := unify(hit.url)) else hit.url
    version = Version(url, _witness(url), "", source=source)
    try:
        if hit.document is not None:
            document = (await context.store.read(documents.by_id, [hit.document]))[hit.document]
            extraction = await context.extract(lyrics.read_stored, document, song)
            return _as_read(version, extraction)
        reply = await context.fetch(url)
        if isinstance(reply, Reply):
            # Addresses that redirect to one site are that site.
            return await _read(context, song, structs.replace(version, site=_witness(reply.url)), reply)
        # Captchas often come with an error status.
        if reply.reply and reply.reason not in DEAD:
            page = await _read(context, song, version, reply.reply)
            if page.blocked:
                return page
        return Read(structs.replace(version, reason=reply.reason), reply)
    except ExtractionError as error:
        return Read(structs.replace(version, reason=error.failure.reason), error.failure)


async def read_archived(context: Context, song: Song, dead: Read, archive: Archive) -> Read | None:
    """The latest copy from before the page died."""
    version = structs.replace(dead.version, archive=archive.name)
    with suppress(ExtractionError):
        async for reply in archive.copies(context.client, version.url):
            if not (copy := await _read(context, song, version, reply)).dead:
                return copy
    return None


async def _read(context: Context, song: Song, version: Version, reply: Reply) -> Read:
    return _as_read(version, await context.extract(lyrics.read, reply, song))


def _as_read(version: Version, found: Extraction) -> Read:
    read = structs.replace(version, text=found.lyrics, reason=found.reason, exact=found.exact)
    return Read(read, UNAVAILABLE if found.reason == UNAVAILABLE.reason else None)


def _witness(url: str) -> str:
    """An archive's copy speaks for the site that it copies."""
    copied = REPLAY.search(url)
    return site(uri.url if copied and (uri := unify(copied[1])) else url)
