"""What a chunk of records gives, and the guard that makes a bad record cost only itself."""

import signal
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from msgspec import Struct, msgpack

from extractors.datasets.records import Damage, Record
from uristore.endorsements import CitedPages
from uristore.rows import Row
from uristore.staging import decode_rows
from workers.imports.origin import Origin
from workers.imports.sieve import hash_keys
from workers.imports.staged import BY_NAME

RECORD_SECONDS = 15  # Of processor time. The largest page that is let in takes a few.
LONGEST_REASON = 200
# A commit takes about 200 MB of memory at either limit.
BATCH_ROWS = 400_000
BATCH_BYTES = 64 * 2**20


class Harvest:
    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.counts: Counter[str] = Counter()  # For the report.
        self.cited: set[str] = set()  # The keys of pages that Wikipedia refers to.
        self.touched: set[str] = set()  # Tags or names that have new evidence.


class Parsed(Struct):
    """A harvest, packed for the pipe."""

    rows: dict[str, bytes] = {}
    counts: dict[str, int] = {}
    touched: bytes = b""
    damage: list[Damage] = []


class Batch:
    """The rows of one transaction."""

    def __init__(self) -> None:
        self.rows: defaultdict[type[Row], list[Row]] = defaultdict(list)
        self.touched = bytearray()
        self._bytes = 0

    def add(self, results: Iterable[Parsed]) -> None:
        for parsed in results:
            self.touched += parsed.touched
            for name, packed in parsed.rows.items():
                self.rows[BY_NAME[name]] += decode_rows(BY_NAME[name], packed)
                self._bytes += len(packed)

    @property
    def full(self) -> bool:
        return self._bytes >= BATCH_BYTES or sum(map(len, self.rows.values())) >= BATCH_ROWS


Convert = Callable[[Harvest, Origin, Record], None]


def parse(convert: Convert, origin: Origin, records: list[Record]) -> Parsed:
    """For a pool's process. The timer's signal kills it, which also stops a parser that hangs in C."""
    harvest, damage = Harvest(), []
    for record in records:
        signal.setitimer(signal.ITIMER_PROF, RECORD_SECONDS)
        try:
            convert(harvest, origin, record)
        except Exception as error:
            damage.append(Damage(record[0], _explain(error)))
    signal.setitimer(signal.ITIMER_PROF, 0)
    by_kind: defaultdict[type[Row], list[Row]] = defaultdict(list)
    for row in [*harvest.rows, CitedPages.of(harvest.cited)] if harvest.cited else harvest.rows:
        by_kind[type(row)].append(row)
    packed = {kind.__name__: msgpack.encode(rows) for kind, rows in by_kind.items()}
    return Parsed(packed, dict(harvest.counts), hash_keys(harvest.touched), damage)


def _explain(error: Exception) -> str:
    if isinstance(error, UnicodeDecodeError):
        return "the text is not UTF-8; save the file as UTF-8"
    reason = str(error) if isinstance(error, ValueError) else f"the parser failed: {error!r}"
    return "".join(filter(str.isprintable, reason[:LONGEST_REASON]))
