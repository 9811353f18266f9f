"""What curators said about URIs. No import writes here, so it survives them all."""

from sqlalchemy import Boolean, Column, Double, SmallInteger, Table

from uristore.schema.base import Key, metadata

curations = Table(
    "curations",
    metadata,
    Column("subject", Key, primary_key=True),
    Column("uri", Key, primary_key=True),
    Column("curator", Key, primary_key=True),
    Column("url", Key, nullable=False),
    Column("vote", SmallInteger),
    Column("hidden", Boolean, nullable=False),
    Column("tags", Key, nullable=False),
    Column("at", Double, nullable=False),
    sqlite_with_rowid=False,
)
