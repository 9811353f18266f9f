"""Writing votes. Merging is commutative, so the order of imports and jobs does not matter."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, case, func, literal_column, or_, tuple_

from uristore.rows import Changes, Columns, greater, lesser
from uristore.schema.collection import votes
from uristore.summaries import SummarisedRow

# A set of years is the bits of one integer, so that SQL can take the union.
YEARS = range(1990, 1990 + 63)


class Vote(SummarisedRow):
    table = votes
    subject: str
    uri: str  # The unified key.
    source: str
    url: str  # A spelling that can be fetched.
    vote: int
    first_seen: int  # When the source first and last listed it, in seconds since 1970.
    last_seen: int
    origin: str = ""  # Where in the source: a property, a rank, a number of users.
    prior: int = 0  # Breaks ties between equal scores; higher is better.
    years: int = 0  # See `year_bits`.
    tags: str = ""  # Separated by spaces.

    @classmethod
    def merge(cls, old: Columns, new: Columns) -> Changes:
        stronger = tuple_(new.vote, new.prior, new.origin) > tuple_(old.vote, old.prior, old.origin)
        return {
            "url": case((_spelling_rank(new.url) > _spelling_rank(old.url), new.url), else_=old.url),
            "origin": case((stronger, new.origin), else_=old.origin),
            "prior": case((stronger, new.prior), else_=old.prior),
            "vote": greater(old.vote, new.vote),
            "first_seen": lesser(old.first_seen, new.first_seen),
            "last_seen": greater(old.last_seen, new.last_seen),
            "years": old.years.bitwise_or(new.years),
            "tags": greater(old.tags, new.tags),
        }


def year_bits(years: Iterable[int]) -> int:
    return sum(1 << (year - YEARS.start) for year in set(years) if year in YEARS)


def years_of(bits: int) -> list[int]:
    years = []
    while bits:
        lowest = bits & -bits
        years.append(YEARS[lowest.bit_length() - 1])
        bits ^= lowest
    return years


def _spelling_rank(url: ColumnElement[str]) -> ColumnElement[Any]:
    """`www.` must survive, as it is shown if any spelling had it. Then come https and brevity."""

    def starts(prefix: str) -> ColumnElement[bool]:
        head = func.substr(url, literal_column("1"), literal_column(str(len(prefix))))
        return head == literal_column(f"'{prefix}'")

    return tuple_(or_(starts("http://www."), starts("https://www.")), starts("https"), -func.length(url), url)
