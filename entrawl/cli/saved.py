"""Running an extractor on saved files, for the `extract` commands."""

import gzip
import io
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TypeVar

from entrawl.cli.output import note
from extractors.errors import InputError
from extractors.page import Page
from workers.imports.pool import Pool, count_cores

R = TypeVar("R")

MANY_FILES = 200  # From this many, more cores win back the time that their processes take to start.
GZIP = b"\x1f\x8b"
TEXT_SUFFIXES = {".txt", ".text", ".md", ".lrc"}
BINARY = (b"%PDF", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\xd0\xcf\x11\xe0", b"bplist", GZIP)


def extract_each(paths: Sequence[Path], extract: Callable[[Page], R], limit: int) -> Iterator[tuple[str, R]]:
    """Each file's name and result, in order. `extract` must be picklable, and `limit` is in bytes.

    A file that cannot be read is reported and passed over, and raises `InputError` once the rest are done.
    """
    failures = 0
    for path, result in _results(paths, partial(_extract, extract, limit), limit):
        name = bytes(path).decode(errors="replace")
        if isinstance(result, InputError):
            if len(paths) == 1:
                raise InputError(f"{name} {result}")
            note(f"entrawl: {name} {result}")
            failures += 1
        else:
            yield name, result
    if failures:
        raise InputError(f"{failures} of {len(paths)} files could not be read; see above")


def _results(
    paths: Sequence[Path], task: Callable[[Path, list[tuple[int, bytes]]], R | InputError], limit: int
) -> Iterator[tuple[Path, R | InputError]]:
    files = ((path, [(0, _read(path, limit))]) for path in paths)
    if len(paths) < MANY_FILES or count_cores() == 1:
        yield from ((path, task(path, content)) for path, content in files)
        return
    with closing(Pool(task, lambda _: InputError("crashed the parser; leave it out"))) as pool:
        yield from ((path, result) for path, (result,) in pool.map(files))


def _read(path: Path, limit: int) -> bytes:
    try:
        with (Path("/dev/stdin") if path == Path("-") else path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; check the path") from error


def _extract(
    extract: Callable[[Page], R], limit: int, path: Path, content: list[tuple[int, bytes]]
) -> R | InputError:
    ((_, body),) = content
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
