"""Running an extractor on saved files, for the `extract` commands."""

import gzip
import io
import signal
import zlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

from entrawl.cli.output import note
from extractors.errors import EntrawlError, InputError
from extractors.page import Page

R = TypeVar("R")

FILES_AT_ONCE = 8  # For one process.
MANY_FILES = 50  # From this many, more cores win back the time that their processes take to start.
GZIP = b"\x1f\x8b"
TEXT_SUFFIXES = {".txt", ".text", ".md", ".lrc"}
BINARY = (b"%PDF", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\xd0\xcf\x11\xe0", b"bplist", GZIP)


def extract_each(paths: Sequence[Path], extract: Callable[[Page], R], limit: int) -> Iterator[tuple[str, R]]:
    """Each file's name and result, in order. `extract` must be picklable, and `limit` is in bytes.

    A file that cannot be read is reported and passed over, and raises `InputError` once the rest are done.
    """
    for path in paths:
        if path.is_dir():
            raise InputError(f"{path} is a folder; name its files, as in {path}/*.html")
        if path != Path("-") and not path.exists():
            raise InputError(f"there is no file {path}; check the path")
    failures = 0
    for path, result in zip(paths, _map(partial(_extract, extract, limit), paths), strict=True):
        name = bytes(path).decode(errors="replace")
        if not isinstance(result, InputError):
            yield name, result
        elif len(paths) == 1:
            raise InputError(f"{name} {result}")
        else:
            note(f"entrawl: {name} {result}")
            failures += 1
    if failures:
        raise InputError(f"{failures} of {len(paths)} files could not be read; see above")


def _map(task: Callable[[Path], R], paths: Sequence[Path]) -> Iterator[R]:
    if len(paths) < MANY_FILES:
        yield from map(task, paths)
        return
    # Ctrl-C is for this process, which then cancels the files not yet begun.
    with ProcessPoolExecutor(initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)) as pool:
        try:
            yield from pool.map(task, paths, chunksize=FILES_AT_ONCE)
        except BrokenProcessPool:
            raise EntrawlError("a parser process died; run again on the files not yet printed") from None


def _extract(extract: Callable[[Page], R], limit: int, path: Path) -> R | InputError:
    try:
        with (Path("/dev/stdin") if path == Path("-") else path).open("rb") as file:
            body = file.read(limit + 1)
    except OSError as error:
        return InputError(f"cannot be read: {error.strerror}; check the path")
    if body.startswith(GZIP) and len(body) <= limit:
        try:
            body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(limit + 1)
        except (OSError, EOFError, zlib.error):
            return InputError("is a damaged or incomplete gzip file; fetch it again")
    if len(body) > limit:
        return InputError(f"is over the limit of {limit:,} bytes; raise ENTRAWL_PAGE_BYTES")
    if body.startswith(BINARY):
        return InputError("is neither HTML nor text; save it as one of them")
    if body.startswith(b"WARC/"):
        return InputError("is a web archive; load it with `entrawl import warc`")
    is_text = Path(path.name.lower().removesuffix(".gz")).suffix in TEXT_SUFFIXES
    return extract(Page(body, content_type="text/plain" if is_text else ""))
