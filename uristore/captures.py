"""Writing the evidence about a URI: its captures, whether it is alive, and whom it is about."""

from sqlalchemy import case, func

from uristore.rows import Changes, Columns, Row, greater, newest_known
from uristore.schema.pages import captures, pages, readings


class YearCapture(Row):
    """An archive's earliest known capture of a URI in one year."""

    table = captures
    uri: str
    year: int
    archive: str  # A source's name; `local` for the user's own files.
    timestamp: str  # 14 digits, UTC.
    link: str | None = None

    @classmethod
    def merge(cls, old: Columns, new: Columns) -> Changes:
        earlier = new.timestamp < old.timestamp
        return {name: case((earlier, new[name]), else_=old[name]) for name in ("timestamp", "link")}


class PageCheck(Row):
    """The latest visit to a URI. A page that has died keeps the text that it had."""

    table = pages
    uri: str
    checked_at: float
    alive: bool | None  # None where the visit could not tell, as when robots.txt forbids it.
    reason: str | None = None
    title: str | None = None
    snippet: str | None = None
    document: str | None = None  # The digest of its text.

    @classmethod
    def merge(cls, old: Columns, new: Columns) -> Changes:
        later = new.checked_at >= old.checked_at
        latest = {**newest_known(old, new, "alive", "title", "snippet", "document"), "reason": new.reason}
        return {
            name: case(
                (later, value), else_=old[name] if name == "reason" else func.coalesce(old[name], value)
            )
            for name, value in latest.items()
        } | {"checked_at": greater(old.checked_at, new.checked_at)}


class SubjectReading(Row):
    """What a search hit or a page says about one subject."""

    table = readings
    subject: str
    uri: str
    about: bool | None = None
    title: str | None = None
    snippet: str | None = None

    @classmethod
    def merge(cls, old: Columns, new: Columns) -> Changes:
        weaker = new.about.is_(None) & old.about.is_not(None)  # A search hit, after the page was read.
        merged = newest_known(old, new, "about", "title", "snippet")
        return {name: case((weaker, old[name]), else_=value) for name, value in merged.items()}
