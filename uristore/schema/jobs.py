"""Jobs and their parts."""

from sqlalchemy import BigInteger, Column, Double, Index, Integer, Table, Text

from uristore.schema.base import Key, Prose, Serial, metadata

jobs = Table(
    "jobs",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("title", Prose, nullable=False),
    Column("state", Text, nullable=False, index=True),
    Column("first_step", Text, nullable=False),
    Column("options", Text, nullable=False),
    Column("sources", Text, nullable=False),
    Column("cutoff", Double, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("finished_at", Double),
    sqlite_autoincrement=True,  # The id of a pruned job is never given out again.
)

parts = Table(
    "parts",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("job", BigInteger, nullable=False),
    Column("step", Key, nullable=False),
    Column("position", BigInteger, nullable=False),
    Column("label", Prose, nullable=False),
    Column("input", Text, nullable=False),
    Column("line", Prose, nullable=False),
    Column("width", Integer, nullable=False),
    Column("machine", Text, nullable=False),
    Column("size", BigInteger, nullable=False),
    Column("state", Text, nullable=False),
    Column("attempt", Integer, nullable=False, server_default="0"),
    Column("offered", BigInteger, nullable=False, server_default="0"),  # The epoch of the queue that has it.
    Column("advanced", BigInteger, nullable=False, server_default="0"),
    Column("reason", Text),
    Column("detail", Prose),
    Column("output", Text),
    Index("parts_in_order", "job", "step", "position", unique=True),
    Index("parts_to_offer", "state", "offered", "id"),
    Index("parts_progress", "job", "state", "step", "reason", "size", "advanced"),
    sqlite_autoincrement=True,
)
