"""Which names occur together."""

from sqlalchemy import BigInteger, Column, Integer, LargeBinary, SmallInteger, Table, Text

from uristore.schema.base import Key, Prose, metadata

# One method on one engine on one day. It has its job's id, and outlives the job.
runs = Table(
    "cooccurrence_runs",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("facts", Text, nullable=False),
    Column("vocabulary", Text, nullable=False),
)

# An instance's counts are packed into its row: a row for each pair would take ten times the time and space.
answers = Table(
    "cooccurrence_answers",
    metadata,
    Column("run", BigInteger, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("answer", Text, nullable=False),
    Column("pairs", LargeBinary, nullable=False),
)

# What pairs cite as evidence: a stored document, or else an engine's snippet.
passages = Table(
    "cooccurrence_passages",
    metadata,
    Column("run", BigInteger, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("url", Prose, nullable=False),
    Column("title", Prose, nullable=False),
    Column("snippet", Prose, nullable=False),
    Column("document", BigInteger),
)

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
