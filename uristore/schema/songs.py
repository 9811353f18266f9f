"""Songs, and the audio files that hold them."""

from sqlalchemy import Column, Double, LargeBinary, Table, Text

from uristore.schema.base import Key, Prose, metadata

songs = Table(
    "songs",
    metadata,
    Column("key", Key, primary_key=True),
    Column("work", Key, nullable=False, index=True),
    Column("artist", Prose, nullable=False),
    Column("title", Prose, nullable=False),
    Column("status", Text, nullable=False),
    Column("confidence", Double, nullable=False),
    Column("standing", Double, nullable=False),
    Column("checked_at", Double, nullable=False),
    Column("packed_result", LargeBinary, nullable=False),
    Column("packed_evidence", LargeBinary, nullable=False),
)

tracks = Table(
    "tracks",
    metadata,
    Column("path", Key, primary_key=True),
    Column("song", Key, nullable=False, index=True),
    Column("duration", Double),
)
