"""What is known about pages: replies, texts, liveness and captures."""

from sqlalchemy import BigInteger, Boolean, Column, Double, LargeBinary, SmallInteger, Table, Text

from uristore.schema.base import Key, Prose, Serial, metadata

replies = Table(
    "replies",
    metadata,
    Column("key", LargeBinary, primary_key=True),
    Column("url", Prose, nullable=False),
    Column("status", SmallInteger, nullable=False),
    Column("fetched_at", Double, nullable=False, index=True),
    Column("page", Prose),
    Column("headers", LargeBinary, nullable=False),
    Column("packed", LargeBinary, nullable=False),
)

documents = Table(
    "documents",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("digest", Key, nullable=False, unique=True),
    Column("uri", Key, nullable=False, index=True),
    Column("url", Prose, nullable=False),
    Column("title", Prose, nullable=False),
    Column("date", Key),
    Column("file", Prose),
    Column("offset", BigInteger),
    Column("packed_text", LargeBinary, nullable=False),
    Column("packed_html", LargeBinary),
)

pages = Table(
    "pages",
    metadata,
    Column("uri", Key, primary_key=True),
    Column("checked_at", Double, nullable=False),
    Column("alive", Boolean),
    Column("reason", Text),
    Column("title", Prose),
    Column("snippet", Prose),
    Column("document", Key),
    sqlite_with_rowid=False,
)

readings = Table(
    "readings",
    metadata,
    Column("subject", Key, primary_key=True),
    Column("uri", Key, primary_key=True),
    Column("about", Boolean),
    Column("title", Prose),
    Column("snippet", Prose),
    sqlite_with_rowid=False,
)

captures = Table(
    "captures",
    metadata,
    Column("uri", Key, primary_key=True),
    Column("year", SmallInteger, primary_key=True),
    Column("archive", Key, primary_key=True),
    Column("timestamp", Key, nullable=False),
    Column("link", Prose),
    sqlite_with_rowid=False,
)
