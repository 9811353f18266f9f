"""Output files that appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO

from extractors.errors import EntrawlError, InputError


@contextmanager
def whole_file(path: Path, *, overwrite: bool = False) -> Iterator[BinaryIO]:
    taken = InputError(f"{path} exists; choose another name, or replace it with --overwrite")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is a folder or a device; name a file")
    if path.exists() and not overwrite:
        raise taken
    target = path.resolve()
    draft = target.with_name(f".entrawl-{token_hex(4)}.part")
    try:
        file = draft.open("xb")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}; check its folder") from error
    try:
        with file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        target.touch(exist_ok=overwrite)  # Claims the name, in case another program took it meanwhile.
        draft.replace(target)
    except FileExistsError:
        raise taken from None
    except OSError as error:
        raise EntrawlError(f"cannot write {path}: {error.strerror}; nothing was changed") from error
    finally:
        draft.unlink(missing_ok=True)
