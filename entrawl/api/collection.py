"""Reading and curating the collection."""

from collections.abc import Iterable

from sqlalchemy import Connection

from entrawl.api.base import Base, whole
from uristore import curation, entities, statistics
from uristore.entities import Entity
from uristore.listing import Listing, listing
from uristore.ranking import RankedUri, ranked
from uristore.statistics import Statistics


class Collection(Base):
    def find(self, name: str) -> list[Entity]:
        """The entities with this title, alias or QID, likeliest first."""
        with self._workspace.store.read() as connection:
            return entities.candidates(connection, name)

    def near(self, name: str, limit: int = 5) -> list[Entity]:
        """Entities whose names are spelled much like this one."""
        with self._workspace.store.read() as connection:
            return entities.near(connection, name, limit)

    def suggest(self, prefix: str, limit: int = 10) -> list[Entity]:
        with self._workspace.store.read() as connection:
            return entities.suggest(connection, prefix, limit)

    def aliases(self, entity: str | Entity) -> list[str]:
        """Its other names, titles first."""
        with self._workspace.store.read() as connection:
            return entities.aliases(connection, _entity(connection, entity))

    def listing(self, kind: str | None = None, after: str = "", limit: int = 50) -> Listing:
        """A page of all entities, or of one type. For the next page, pass its `after`."""
        with self._workspace.store.read() as connection:
            return listing(connection, kind, after, limit)

    def uris(
        self,
        entity: str | Entity,
        *,
        year: int | None = None,
        tag: str | None = None,
        source: str | None = None,
        limit: int | None = None,
        explain: bool = False,
    ) -> list[RankedUri]:
        """Best first. `explain` adds every vote, and the hidden URIs. An unknown name raises `InputError`."""
        year = None if year is None else whole(year, "year")
        limit = None if limit is None else whole(limit, "limit")
        with self._workspace.store.read() as connection:
            found = _entity(connection, entity)
            return ranked(connection, found, year=year, tag=tag, source=source, limit=limit, explain=explain)

    def vote(
        self,
        entity: str | Entity,
        url: str,
        vote: int | None = None,
        *,
        curator: str,
        tags: str | Iterable[str] = (),
        hide: bool = False,
    ) -> str:
        """Add, rate from 1 to 10, tag or hide a URI. Returns its key."""
        tags = [tags] if isinstance(tags, str) else tags
        with self._workspace.store.write() as connection:
            found = _entity(connection, entity)
            return curation.curate(connection, found, url, curator, vote=vote, tags=tags, hide=hide).key

    def unvote(self, entity: str | Entity, url: str, *, curator: str) -> str:
        """Take back all that the curator said about a URI. Returns its key."""
        with self._workspace.store.write() as connection:
            return curation.undo(connection, _entity(connection, entity), url, curator).key

    def stats(self, *, refresh: bool = False) -> Statistics:
        """A large collection gives the figures of its last count, and says if they are `stale`."""
        return (statistics.refresh if refresh else statistics.statistics)(self._workspace.store)

    def last_stats(self) -> Statistics | None:
        """Quick at any size. None for a large collection that has never been counted."""
        return statistics.latest(self._workspace.store)


def _entity(connection: Connection, given: str | Entity) -> Entity:
    return entities.require(connection, given if isinstance(given, str) else given.key)
