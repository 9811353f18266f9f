"""Exporting."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from entrawl.api.base import Base, entries
from uristore.export.files import whole_file
from uristore.export.kinds import Selection, choose_format, export


class Exports(Base):
    def export(
        self,
        what: str,
        output: str | PathLike[str] | BinaryIO,
        *,
        names: str | Iterable[str] | None = None,
        kind: str | None = None,
        run: int | None = None,
        form: str | None = None,
        overwrite: bool = False,
    ) -> int:
        """Write `uris`, `entities`, `documents`, `lyrics`, `cooccurrence` or `warc`, and count the records.

        `names`, an entity type and a co-occurrence run confine it. By default `form` follows the suffix.
        """
        selection = Selection(None if names is None else entries(names, "name"), kind, run)
        with self._workspace.store.read() as connection:
            if not isinstance(output, str | PathLike):
                return export(connection, what, choose_format(what, form), selection, output)
            form = choose_format(what, form, Path(output).name)
            with whole_file(Path(output), overwrite=overwrite) as file:
                return export(connection, what, form, selection, file)
