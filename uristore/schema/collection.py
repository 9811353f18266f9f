"""Entities, their names, and the votes for their URIs."""

from sqlalchemy import BigInteger, Column, Index, Integer, SmallInteger, Table, Text

from uristore.schema.base import Key, Prose, metadata

# An entity as one source knows it: `Q1299`, `en:The_Beatles` or `name:the beatles`.
subjects = Table(
    "subjects",
    metadata,
    Column("key", Key, primary_key=True),
    Column("label", Prose, nullable=False),
    Column("type", Text),
    Column("description", Prose),
    Column("fame", Integer, nullable=False),
    Index("subjects_by_type", "type", "key"),
    sqlite_with_rowid=False,
)

# Subjects that are one entity. Its key is a subject with no link of its own, so links never chain.
links = Table(
    "links",
    metadata,
    Column("subject", Key, primary_key=True),
    Column("entity", Key, nullable=False, index=True),
    sqlite_with_rowid=False,
)

names = Table(
    "names",
    metadata,
    Column("key", Key, primary_key=True),
    Column("subject", Key, primary_key=True, index=True),
    Column("name", Key, nullable=False),
    Column("alias", SmallInteger, nullable=False),
    sqlite_with_rowid=False,
)

# Clustered by subject and with no other index: this is the table that grows to tens of millions of rows.
votes = Table(
    "votes",
    metadata,
    Column("subject", Key, primary_key=True),
    Column("uri", Key, primary_key=True),
    Column("source", Key, primary_key=True),
    Column("url", Key, nullable=False),
    Column("vote", SmallInteger, nullable=False),
    Column("first_seen", BigInteger, nullable=False),
    Column("last_seen", BigInteger, nullable=False),
    Column("origin", Key, nullable=False),
    Column("prior", SmallInteger, nullable=False),
    Column("years", BigInteger, nullable=False),
    Column("tags", Key, nullable=False),
    sqlite_with_rowid=False,
)
