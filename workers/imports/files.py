"""The files that an import is given: found, opened, and checked to be of the kind that was asked for."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from msgspec import Struct

from extractors.datasets import formats, wacz
from extractors.datasets.blocks import Gap
from extractors.datasets.compression import read_blocks
from extractors.datasets.entities import split_entities
from extractors.datasets.formats import ENTITIES, Format, Kind
from extractors.datasets.records import describe_gap
from extractors.errors import InputError

ZIP = b"PK\x03\x04"
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)
WACZ_MEMBERS = {"warc": "archive/", "cdx": r"indexes/(?!.*\.idx$)", "documents": "pages/"}
LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[a-z]+)*|simple")


class File(Struct, frozen=True):
    path: str  # Absolute.
    member: str  # Its name inside a WACZ or zip file, or empty.
    size: int
    modified: float
    start: int | None = None  # Of a member of a WACZ file that is cut off.

    @property
    def name(self) -> str:
        return f"{self.path}#{self.member}" if self.member else self.path


def check_language(lang: str | None) -> str | None:
    if lang is not None and not LANGUAGE.fullmatch(lang := lang.strip().lower().replace("_", "-")):
        raise InputError(f"{lang!r} is not the code of a Wikipedia; give one such as en, de or zh")
    return lang


def find_files(kind: Kind, paths: Iterable[Path]) -> tuple[list[File], list[str]]:
    """The files to read, and why the others in folders and zip files are left out."""
    chosen: list[File] = []
    left_out: list[str] = []
    for path in paths:
        count, problems = len(chosen), []
        for file in _expand(path, kind):
            try:
                examine(file, kind)
                chosen.append(file)
            except InputError as error:
                problems.append(str(error))
        if len(chosen) == count:
            more = f" (nothing else in {path} fits either)" if len(problems) > 1 else ""
            raise InputError(problems[0] + more if problems else f"there are no files in {path}")
        cut_off = dict.fromkeys(file.path for file in chosen[count:] if file.start is not None)
        left_out += [*problems, *(f"the end of {name}, which is cut off" for name in cut_off)]
    if not chosen:
        raise InputError("give at least one file to import")
    return list(dict.fromkeys(chosen)), left_out


@contextmanager
def open_file(file: File) -> Iterator[IO[bytes]]:
    with _explained(file.name), ExitStack() as stack:
        stream: IO[bytes] = stack.enter_context(Path(file.path).open("rb"))
        if file.start is not None:
            stream = io.BufferedReader(wacz.Stretch(stream, file.start, file.size))
        elif file.member:
            stream = stack.enter_context(stack.enter_context(zipfile.ZipFile(stream)).open(file.member))
        yield stream


def examine(file: File, kind: Kind) -> tuple[Format, bytes]:
    """The file's format, and its first bytes as UTF-8."""
    with open_file(file) as stream:
        head = formats.read_head(read_blocks(stream))
        stream.seek(0)
        if not head.strip():
            gap = next((block for block in read_blocks(stream) if isinstance(block, Gap)), None)
            cause = f"cannot be read: {describe_gap(gap)}; fetch it again" if gap else "is empty"
            raise InputError(f"{file.name} {cause}")
        found = formats.identify(head)
        if found and found.kind == kind:
            return found, head
        if found:
            raise InputError(f"{file.name} is {found.name}; use `entrawl import {found.kind}`")
        other = formats.describe(head)
        if kind == "entities" and not other:
            split_entities(read_blocks(stream), file.name)
            return ENTITIES, head
    expected = formats.EXPECTED[kind]
    raise InputError(
        f"{file.name} is {other}; expected {expected}" if other else f"{file.name} is not {expected}"
    )


def _expand(path: Path, kind: Kind) -> Iterator[File]:
    with _explained(str(path)):
        path = path.expanduser().resolve(strict=True)
        if path.is_dir():
            for inner in sorted(path.iterdir()):
                if not inner.name.startswith(".") and (
                    inner.is_file() or (inner.is_dir() and not inner.is_symlink())
                ):
                    yield from _expand(inner, kind)
            return
        if not path.is_file():
            raise InputError(
                f"{path} is a pipe or a device, in which an import cannot resume; save it to a file"
            )
        str(path).encode()
        status = path.stat()
        with path.open("rb") as stream:
            if stream.read(len(ZIP)) != ZIP or kind == "entities":
                yield File(str(path), "", status.st_size, status.st_mtime)
                return
            for name, start, size in _members(stream, WACZ_MEMBERS.get(kind, "")):
                yield File(str(path), name, size, status.st_mtime, start)


def _members(stream: IO[bytes], wanted_of_wacz: str) -> list[tuple[str, int | None, int]]:
    try:
        archive = zipfile.ZipFile(stream)
    except zipfile.BadZipFile:
        if salvaged := [member for member in wacz.salvage(stream) if re.match(wanted_of_wacz, member[0])]:
            return [*salvaged]
        raise
    wanted = wanted_of_wacz if "datapackage.json" in archive.namelist() else ""
    return [
        (member.filename, None, member.file_size)
        for member in archive.infolist()
        if not member.is_dir() and re.match(wanted, member.filename)
    ]


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror or error}; check the path") from error
    except UnicodeEncodeError as error:
        raise InputError(f"the name of {name!a} is not UTF-8; rename it") from error
    except ZIP_ERRORS as error:
        raise InputError(f"{name} is a zip file that is cut off, damaged or locked: {error}") from error
