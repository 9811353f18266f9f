"""LRCLIB: a database of lyrics that its users upload."""

from msgspec import Struct

from crawler.client import Client, read_json
from crawler.messages import Reply, Request
from crawler.sources.base import Source

MAX_DURATION = 3600  # Seconds. It refuses longer ones.


class Track(Struct, frozen=True, rename="camel"):
    id: int
    track_name: str | None = None
    artist_name: str | None = None
    album_name: str | None = None
    duration: float | None = None
    instrumental: bool = False
    plain_lyrics: str | None = None
    synced_lyrics: str | None = None


class Lrclib(Source):
    name = "lrclib"
    address = "https://lrclib.net"
    path = "/api"
    rate = 120  # It publishes no figure, and asks for one request at a time.
    concurrency = 1

    async def tracks(
        self, client: Client, artist: str, title: str, album: str | None = None, duration: float | None = None
    ) -> list[Track]:
        """Uploads that may be the song, that of the given recording first. The caller checks their names."""
        song = {"track_name": title, "artist_name": artist}
        found = await client.call(self.service, Request(f"{self.endpoint}/search", song), _read_search)
        recording: dict[str, str | int] = {"album_name": album} if album else {}
        if duration and 1 <= duration <= MAX_DURATION:
            recording["duration"] = round(duration)
        if found and not recording:
            return found
        # A search stops at 20 uploads, and misses titles that hold no word.
        exact = await client.call(self.service, Request(f"{self.endpoint}/get", song | recording), _read_get)
        return [exact, *(track for track in found if track.id != exact.id)] if exact else found

    def track_url(self, track: Track) -> str:
        return f"{self.endpoint}/get/{track.id}"


def _read_search(reply: Reply) -> list[Track]:
    return read_json(reply, list[Track])


def _read_get(reply: Reply) -> Track | None:
    return None if reply.status == 404 else read_json(reply, Track)
