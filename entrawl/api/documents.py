"""Reading the stored text of pages."""

from msgspec import Struct

from entrawl.api.base import Base
from extractors.lists import with_scheme
from extractors.uris import unify
from uristore import documents


class Text(Struct, frozen=True):
    """One version of a page, crawled or imported."""

    id: int
    url: str
    title: str
    date: str | None
    text: str


class Documents(Base):
    def document(self, number: int) -> Text | None:
        """The document that a search result names."""
        with self._workspace.store.read() as connection:
            found = documents.by_id(connection, [number]).get(number)
        return Text(number, found.url, found.title, found.date, found.text) if found else None

    def versions(self, url: str) -> dict[int, str | None]:
        """The date of each stored document of a page, by id, oldest first. Any spelling of the URL serves."""
        if not (uri := unify(with_scheme(url))):
            return {}
        with self._workspace.store.read() as connection:
            return documents.versions(connection, uri.key)
