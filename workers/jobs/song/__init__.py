"""The song job: find copies of a song's lyrics, and keep what they agree on."""

import time
from collections.abc import Iterator, Sequence

from msgspec import Struct, json, structs
from sqlalchemy import Connection

from crawler.messages import Failure
from crawler.sources.base import Engine
from crawler.sources.lrclib import Lrclib
from crawler.sources.registry import LOCAL
from extractors.batches import batched
from extractors.errors import InputError
from extractors.lyrics.values import Song
from uristore import jobs, parts, songs
from uristore.parts import PartRecord
from uristore.rows import Row
from uristore.songs import SongProblem, SongResult, StoredSong, StoredTrack, song_key
from workers.context import Context
from workers.jobs.song.search import Search, finds_lyrics
from workers.plan import Outcome, Part, Plan, title_of
from workers.sourcing import estimates, sources_for
from workers.workspace import Workspace

STEP = "songs"
UNTAGGED = Failure("no_tags", "the file has no artist and title; tag it, or name it `Artist - Title`")


class Options(Struct):
    refresh: bool
    explain: bool


class Attempt(Struct):
    """What a part leaves. An answer is read from the song's row, which may hold a better one."""

    problems: list[SongProblem] = []
    unanswered: SongResult | None = None


def plan(workspace: Workspace, wanted: Sequence[Song], chosen: Sequence[str], options: Options) -> Plan:
    sources = sources_for(workspace, chosen)
    asked = [name for name, source in sources.items() if isinstance(source, Lrclib) or finds_lyrics(source)]
    if not asked:
        raise InputError("none of these sources finds lyrics; add --source lrclib, local or a search engine")
    unsettled = wanted if options.refresh else _unsettled(workspace, wanted)
    described = sum(bool(song.album or song.duration) for song in unsettled)
    requests = {
        name: len(unsettled) + described * (not isinstance(sources[name], Engine))
        for name in asked
        if name != LOCAL
    }
    batch = [Part(STEP, position, _label(song), song) for position, song in enumerate(wanted)]
    title = title_of((part.label for part in batch), len(batch))
    return Plan("song", title, options, batch, chosen, options.refresh, estimates(sources, requests))


async def find(context: Context, options: Options, song: Song) -> Outcome:
    if not song.title:
        return Outcome(problem=UNTAGGED)
    key = song_key(song.artist, song.title)
    rows: list[Row] = [StoredTrack(song.path, key, song.duration)] if song.path else []
    if earlier := (await context.store.read(songs.standings, [key])).get(key):
        # A song that this job found is only back here because a retry is to ask the sources that were down.
        if earlier.settled and earlier.checked_at < context.job.created_at and not options.refresh:
            return Outcome(Attempt(), rows)
        if not earlier.settled:
            context.reuse_replies_since(max(context.job.cutoff, earlier.checked_at))
    result = await Search(context, song).run()
    rows.append(StoredSong.of(result, time.time()))
    answered = result.status in ("found", "instrumental")
    attempt = Attempt(
        result.problems, None if answered else result if options.explain else result.without_evidence()
    )
    if not result.problems:
        return Outcome(attempt, rows)
    first = result.problems[0]
    problem = Failure(first.reason, f"{first.source}: {first.detail}")
    return Outcome(attempt, rows, problem=problem, state="failed" if result.status == "failed" else "partial")


def results(connection: Connection, job: int, start: int = 0) -> Iterator[SongResult]:
    options = json.decode(jobs.get(connection, job).options, type=Options)
    while batch := parts.page(connection, job, STEP, start, songs.AT_ONCE):
        wanted = [json.decode(part.input, type=Song) for part in batch]
        keys = [song_key(song.artist, song.title) for song in wanted]
        stored = songs.by_key(connection, keys, options.explain)
        for part, song, key in zip(batch, wanted, keys, strict=True):
            result = _result(part, stored.get(key)).for_recording(song.duration)
            yield structs.replace(result, artist=song.artist, title=song.title, path=song.path)
        start = batch[-1].position + 1


def _result(part: PartRecord, stored: SongResult | None) -> SongResult:
    attempt = json.decode(part.output or "null", type=Attempt | None)
    if attempt and (result := attempt.unanswered or stored):
        return structs.replace(result, problems=attempt.problems)
    return SongResult("", "", "failed", [SongProblem("job", part.reason or part.state, part.detail or "")])


def _unsettled(workspace: Workspace, wanted: Sequence[Song]) -> list[Song]:
    unsettled = []
    with workspace.store.read() as connection:
        for some in batched(wanted, songs.AT_ONCE):
            batch = {song_key(song.artist, song.title): song for song in some}
            known = songs.standings(connection, batch)
            unsettled += [
                song
                for key, song in batch.items()
                if song.title and not (key in known and known[key].settled)
            ]
    return unsettled


def _label(song: Song) -> str:
    return f"{song.artist} - {song.title}" if song.title else song.path or ""


STEPS = {STEP: find}
