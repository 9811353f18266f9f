"""Co-occurrence, and search of the collection."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Unpack

from entrawl.api.base import Base
from entrawl.api.job import Job
from extractors.cooccurrence.results import Answer, Run, Snippet
from extractors.errors import InputError
from uristore import cooccurrence, entities
from uristore.cooccurrence import HeatRow
from workers.plan import Plan

if TYPE_CHECKING:
    from uristore.related import Related
    from uristore.search import Matches
    from workers.jobs.cooccur.planning import Choices

LONGEST_QUERY = 2000  # Characters.
YEARS = range(1, 10_000)


class Cooccurrences(Base):
    def cooccur(
        self, instances: Iterable[str], categories: Iterable[str] = (), **choices: Unpack["Choices"]
    ) -> Job[Answer]:
        """Enqueue a job that categorises and relates the instances.

        The choices are `synonyms` and `truth` (by name), `tags`, `method`, `top_k`, `neighbours`,
        `patterns`, `lang`, `sources` and `refresh`.
        """
        return self.submit(self.plan_cooccur(instances, categories, **choices))

    def plan_cooccur(
        self, instances: Iterable[str], categories: Iterable[str] = (), **choices: Unpack["Choices"]
    ) -> Plan:
        from workers.jobs.cooccur.planning import Choices, plan

        for name in choices.keys() - Choices.__optional_keys__:
            raise TypeError(f"cooccur() got an unexpected keyword argument {name!r}")
        return plan(self._workspace, instances, categories, choices)

    def runs(self, limit: int | None = 50) -> list[Run]:
        """The finished co-occurrence runs, newest first. A run has the id of its job."""
        with self._workspace.store.read() as connection:
            return cooccurrence.newest(connection, limit)

    def run(self, run: int | None = None) -> Run:
        """One run's method, engine, date and flags; by default the newest's."""
        with self._workspace.store.read() as connection:
            return cooccurrence.require(connection, run)

    def answers(
        self, run: int | None = None, instances: Iterable[str] | None = None, *, explain: bool = False
    ) -> Iterator[Answer]:
        """A run's answers for some instances or all. `explain` adds the snippets behind them."""
        from uristore.evidence import Evidence

        with self._workspace.store.read() as connection:
            found = cooccurrence.require(connection, run)
            evidence = Evidence(connection, found)
            spans = (
                [(0, found.instances)]
                if instances is None
                else [(evidence.term(one), 1) for one in instances]
            )
            for span in spans:
                for answer in cooccurrence.answers_of(connection, found, *span):
                    if explain:
                        answer.evidence = evidence.behind(answer)
                    yield answer

    def heat_map(self, run: int | None = None, start: int = 0, limit: int = 100) -> list[HeatRow]:
        """Some of a run's instances, in order, against its categories."""
        with self._workspace.store.read() as connection:
            return cooccurrence.heat_map(connection, cooccurrence.require(connection, run), start, limit)

    def snippets(self, instance: str, other: str, run: int | None = None) -> list[Snippet]:
        """The evidence for an instance's count with a category, a tag or another instance."""
        from uristore.evidence import Evidence

        with self._workspace.store.read() as connection:
            evidence = Evidence(connection, cooccurrence.require(connection, run))
            return evidence.between(evidence.term(instance), evidence.term(other))

    def related(self, entity: str, year: int | None = None, limit: int = 20) -> list["Related"]:
        """The known entities that occur on the most pages read for this one, with those pages' years."""
        from uristore.related import related

        with self._workspace.store.read() as connection:
            return related(connection, entities.require(connection, entity).key, _year(year), limit)

    def search(
        self, query: str, *, phrase: bool = False, year: int | None = None, limit: int = 10
    ) -> "Matches":
        """The stored documents with all of the words, those with the very phrase first, and their number."""
        from uristore.fulltext import loose_words

        if not query.strip() or len(query) > LONGEST_QUERY:
            raise InputError(f"a query has from 1 to {LONGEST_QUERY:,} characters; give a few words")
        phrases = [query] if phrase else loose_words(query)
        return self._workspace.index.search(
            phrases, _year(year), max(limit, 0), query if len(phrases) > 1 else ""
        )

    def rebuild_index(self) -> int:
        """Make the search index anew from the store, and return its number of documents."""
        return self._workspace.index.rebuild()


def _year(year: int | None) -> int | None:
    if year is not None and year not in YEARS:
        raise InputError(f"{year} is not a year; give one such as 2004")
    return year
