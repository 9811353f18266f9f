"""The evidence that imports keep, so that votes can be derived again when more of it arrives."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, SmallInteger, Table

from uristore.schema.base import Key, Prose, Serial, metadata

# Users, pages and sites are only counted and compared, so a 64-bit hash stands for each.
bookmarks = Table(
    "bookmarks",
    metadata,
    Column("tag", Key, primary_key=True),
    Column("uri", Key, primary_key=True),
    Column("user", BigInteger, primary_key=True),
    Column("time", BigInteger, primary_key=True),
    Column("url", Key, nullable=False),
    Column("tags", Key, nullable=False),
    sqlite_with_rowid=False,
)

anchors = Table(
    "anchors",
    metadata,
    Column("name", Key, primary_key=True),
    Column("uri", Key, primary_key=True),
    Column("page", BigInteger, primary_key=True),
    Column("year", SmallInteger, primary_key=True),
    Column("site", BigInteger, nullable=False),
    Column("url", Key, nullable=False),
    sqlite_with_rowid=False,
)

linking_pages = Table(
    "linking_pages",
    metadata,
    Column("page", BigInteger, primary_key=True, autoincrement=False),
    Column("cited", Boolean, nullable=False),
    sqlite_with_rowid=False,
)

# Wikipedia cites a hundred million pages. As arrays they take 8 bytes each, and no index has to grow.
cited_pages = Table(
    "cited_pages",
    metadata,
    Column("digest", BigInteger, primary_key=True, autoincrement=False),
    Column("pages", LargeBinary, nullable=False),
)

# The tags or names that a job has new evidence for, as arrays of hashes.
touched_keys = Table(
    "touched_keys",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("job", BigInteger, nullable=False),
    Column("hashes", LargeBinary, nullable=False),
)

identifiers = Table(
    "identifiers",
    metadata,
    Column("subject", Key, primary_key=True),
    Column("digest", BigInteger, primary_key=True),
    Column("claims", LargeBinary, nullable=False),
    Column("seen", BigInteger, nullable=False),
    Column("formatters", Integer, nullable=False),  # How many were known when it last gave its votes.
    sqlite_with_rowid=False,
)

# What Wikidata says today, and everything that dumps have said.
formatters = Table("formatters", metadata, Column("property", Key, primary_key=True), Column("url", Prose))
dumped_formatters = Table(
    "dumped_formatters",
    metadata,
    Column("property", Key, primary_key=True),
    Column("url", Key, primary_key=True),
)

# An item's articles in other languages than English. They become links once such a Wikipedia is imported.
sitelinks = Table(
    "sitelinks",
    metadata,
    Column("entity", Key, primary_key=True),
    Column("titles", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

# Redirects whose article has not been seen.
redirects = Table(
    "redirects",
    metadata,
    Column("target", Key, primary_key=True),
    Column("title", Key, primary_key=True),
    sqlite_with_rowid=False,
)

# The names on users' lists that came without a QID.
listed_names = Table(
    "listed_names",
    metadata,
    Column("subject", Key, primary_key=True),
    Column("joined", Boolean, nullable=False),  # An import made its link, and so may undo it.
    sqlite_with_rowid=False,
)

staged_rows = Table(
    "staged_rows",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("kind", Key, nullable=False),
    Column("first_key", Key, nullable=False),
    Column("packed", LargeBinary, nullable=False),
    Index("staged_rows_in_order", "kind", "first_key"),
    sqlite_autoincrement=True,
)
