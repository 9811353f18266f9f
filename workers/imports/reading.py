"""An import's first step: from files to rows, with a checkpoint in every commit."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path

from msgspec import Struct
from sqlalchemy import Connection

from extractors.datasets.blocks import Restart
from extractors.datasets.compression import read_blocks
from extractors.datasets.formats import Kind
from extractors.datasets.records import Damage, Record, Records
from extractors.document import Extractor
from extractors.errors import InputError
from uristore import endorsements
from uristore.staging import Loader
from uristore.store import Store
from workers.imports.files import File, examine, open_file
from workers.imports.harvest import Batch, Parsed
from workers.imports.matching import EVIDENCE_KEYS, known_keys
from workers.imports.origin import Origin, read_origin
from workers.imports.pool import Pool, Setup
from workers.imports.report import ImportReport
from workers.imports.staged import STAGED
from workers.plan import to_json

# A checkpoint counts chunks, so a file must be cut in the same places when an import resumes.
CHUNK_BYTES = 2**21
CHUNK_RECORDS = 5000
TICK_SECONDS = 0.5  # Between reports of progress, which is also when a cancellation is noticed.
REDONE_SHARE = 0.05  # Of the time so far, at most, is lost to a kill. Larger commits load faster.

Advance = Callable[[Connection, int, str], None]  # Stores the bytes read and the checkpoint.


class Options(Struct):
    kind: Kind
    lang: str | None
    extractor: Extractor
    files: list[File]
    machine: str
    names: int  # Known at the start, for the kinds that match them. With more, a repeat starts afresh.
    notes: list[str]


class Checkpoint(Struct):
    report: ImportReport
    file: int = 0
    restart: Restart | None = None  # The last place in that file from which it can be read on.
    chunks: int = 0  # Committed since then.


class Chunk(Struct):
    name: str
    unit: str
    file: int
    restart: Restart | None
    number: int
    position: int  # Bytes of all the files.
    records: int
    damage: list[Damage]


def read_files(store: Store, job: int, options: Options, at: Checkpoint, advance: Advance) -> Checkpoint:
    loader, batch = Loader(store, STAGED), Batch()
    started = committed = ticked = time.monotonic()
    saved = to_json(at)

    def commit(position: int) -> str:
        with store.write() as connection:
            loader.save(connection, batch.rows)
            endorsements.touch(connection, job, bytes(batch.touched))
            advance(connection, position, checkpoint := to_json(at))
        return checkpoint

    known = known_keys(store, options.kind) if options.kind in EVIDENCE_KEYS else b""
    with closing(Pool(Setup(options.kind, options.extractor, known))) as pool:
        for chunk, results in pool.map(_chunks(options, at.file, at.restart, at.chunks)):
            batch.add(results)
            _note(at, chunk, results)
            now = time.monotonic()
            if batch.full or now - committed > max(TICK_SECONDS, (now - started) * REDONE_SHARE):
                saved = commit(chunk.position)
                batch = Batch()
                committed = ticked = time.monotonic()
            elif now - ticked > TICK_SECONDS:
                with store.write() as connection:
                    advance(connection, chunk.position, saved)
                ticked = now
    commit(sum(file.size for file in options.files))
    return at


def _chunks(
    options: Options, first: int, restart: Restart | None, done: int
) -> Iterator[tuple[Chunk, Origin, list[Record]]]:
    before = sum(file.size for file in options.files[:first])
    for index, file in islice(enumerate(options.files), first, None):
        found, head = examine(file, options.kind)
        if Path(file.path).stat().st_mtime != file.modified:
            raise InputError(f"{file.path} has changed since this import was started; import it again")
        origin = read_origin(file, found, head, options.lang)
        with open_file(file) as stream:
            blocks = chain([restart], read_blocks(stream, restart.offset)) if restart else read_blocks(stream)
            for records, damage, reached in islice(_cut(found.split(blocks)), done, None):
                restart, done = (reached, 0) if reached else (restart, done + 1)
                position = before + stream.tell()
                chunk = Chunk(file.name, found.unit, index, restart, done, position, len(records), damage)
                yield chunk, origin, records
        before, restart, done = before + file.size, None, 0


def _cut(split: Records) -> Iterator[tuple[list[Record], list[Damage], Restart | None]]:
    records: list[Record] = []
    damage: list[Damage] = []
    size = 0
    for record in split:
        if isinstance(record, tuple):
            records.append(record)
            size += len(record[1])
        elif isinstance(record, Damage):
            damage.append(record)
        restart = record if isinstance(record, Restart) and (records or damage) else None
        if restart or size >= CHUNK_BYTES or len(records) + len(damage) >= CHUNK_RECORDS:
            yield records, damage, restart
            records, damage, size = [], [], 0
    if records or damage:
        yield records, damage, None


def _note(at: Checkpoint, chunk: Chunk, results: list[Parsed]) -> None:
    at.file, at.restart, at.chunks = chunk.file, chunk.restart, chunk.number
    counts, damage = Counter(at.report.counts), chunk.damage
    for parsed in results:
        counts.update(parsed.counts)
        damage += parsed.damage
    at.report.records += chunk.records
    at.report.counts = dict(counts)
    at.report.add_damage(chunk.name, chunk.unit, damage)
