"""Which names occur together."""

from sqlalchemy import Column, SmallInteger, Table

from uristore.schema.base import Key, metadata

# The other entities that a page names, for the subject whose job read it. Year 0 is an undated page.
mentions = Table(
    "mentions",
    metadata,
    Column("subject", Key, primary_key=True),
    Column("other", Key, primary_key=True),
    Column("uri", Key, primary_key=True),
    Column("year", SmallInteger, primary_key=True),
    sqlite_with_rowid=False,
)
