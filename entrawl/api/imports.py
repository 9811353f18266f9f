"""Importing files."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from entrawl.api.base import Base
from entrawl.api.job import Job
from extractors.datasets.formats import Kind
from workers.imports.report import ImportReport
from workers.jobs import imports
from workers.plan import Plan

Paths = str | PathLike[str] | Iterable[str | PathLike[str]]


class Imports(Base):
    def import_files(
        self, kind: Kind, paths: Paths, *, lang: str | None = None, refresh: bool = False
    ) -> Job[ImportReport]:
        """Enqueue a job that loads these files or folders. An unfinished one resumes, unless `refresh`."""
        return self.submit(self.plan_import(kind, paths, lang=lang, refresh=refresh))

    def plan_import(
        self, kind: Kind, paths: Paths, *, lang: str | None = None, refresh: bool = False
    ) -> Plan:
        given = [paths] if isinstance(paths, str | PathLike) else paths
        return imports.plan(self._workspace, kind, map(Path, given), lang, refresh)

    def submit(self, plan: Plan) -> Job[Any]:
        if plan.kind == "import":
            with self._workspace.store.write() as connection:
                if earlier := imports.resume(connection, plan):
                    return Job(self._workspace, earlier)
        return super().submit(plan)
