"""The first schema."""

from secrets import token_hex

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "anchors",
        sa.Column("name", KEY, nullable=False),
        sa.Column("uri", KEY, nullable=False),
        sa.Column("page", sa.BigInteger(), nullable=False),
        sa.Column("year", sa.SmallInteger(), nullable=False),
        sa.Column("site", sa.BigInteger(), nullable=False),
        sa.Column("url", KEY, nullable=False),
        sa.PrimaryKeyConstraint("name", "uri", "page", "year"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "bookmarks",
        sa.Column("tag", KEY, nullable=False),
        sa.Column("uri", KEY, nullable=False),
        sa.Column("user", sa.BigInteger(), nullable=False),
        sa.Column("time", sa.BigInteger(), nullable=False),
        sa.Column("url", KEY, nullable=False),
        sa.Column("tags", KEY, nullable=False),
        sa.PrimaryKeyConstraint("tag", "uri", "user", "time"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "captures",
        sa.Column("uri", KEY, nullable=False),
        sa.Column("year", sa.SmallInteger(), nullable=False),
        sa.Column("archive", KEY, nullable=False),
        sa.Column("timestamp", KEY, nullable=False),
        sa.Column("link", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("uri", "year", "archive"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "cited_pages",
        sa.Column("digest", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("pages", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("digest"),
    )
    op.create_table(
        "cooccurrence_answers",
        sa.Column("run", sa.BigInteger(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("answer", sa.Text(), nullable=False),
        sa.Column("pairs", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("run", "position"),
    )
    op.create_table(
        "cooccurrence_passages",
        sa.Column("run", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("snippet", sa.Text(), nullable=False),
        sa.Column("document", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("run", "number"),
    )
    op.create_table(
        "cooccurrence_runs",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("facts", sa.Text(), nullable=False),
        sa.Column("vocabulary", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "curations",
        sa.Column("subject", KEY, nullable=False),
        sa.Column("uri", KEY, nullable=False),
        sa.Column("curator", KEY, nullable=False),
        sa.Column("url", KEY, nullable=False),
        sa.Column("vote", sa.SmallInteger(), nullable=True),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.Column("tags", KEY, nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("subject", "uri", "curator"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "documents",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("digest", KEY, nullable=False),
        sa.Column("uri", KEY, nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("date", KEY, nullable=True),
        sa.Column("file", sa.Text(), nullable=True),
        sa.Column("offset", sa.BigInteger(), nullable=True),
        sa.Column("packed_text", sa.LargeBinary(), nullable=False),
        sa.Column("packed_html", sa.LargeBinary(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("digest"),
    )
    op.create_index(op.f("documents_by_uri"), "documents", ["uri"], unique=False)
    op.create_table(
        "dumped_formatters",
        sa.Column("property", KEY, nullable=False),
        sa.Column("url", KEY, nullable=False),
        sa.PrimaryKeyConstraint("property", "url"),
    )
    op.create_table(
        "facts",
        sa.Column("name", KEY, nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "formatters",
        sa.Column("property", KEY, nullable=False),
        sa.Column("url", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("property"),
    )
    op.create_table(
        "identifiers",
        sa.Column("subject", KEY, nullable=False),
        sa.Column("digest", sa.BigInteger(), nullable=False),
        sa.Column("claims", sa.LargeBinary(), nullable=False),
        sa.Column("seen", sa.BigInteger(), nullable=False),
        sa.Column("formatters", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("subject", "digest"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "jobs",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("first_step", sa.Text(), nullable=False),
        sa.Column("options", sa.Text(), nullable=False),
        sa.Column("sources", sa.Text(), nullable=False),
        sa.Column("cutoff", sa.Double(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("finished_at", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("jobs_by_state"), "jobs", ["state"], unique=False)
    op.create_table(
        "linking_pages",
        sa.Column("page", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("cited", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("page"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "links",
        sa.Column("subject", KEY, nullable=False),
        sa.Column("entity", KEY, nullable=False),
        sa.PrimaryKeyConstraint("subject"),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("links_by_entity"), "links", ["entity"], unique=False)
    op.create_table(
        "listed_names",
        sa.Column("subject", KEY, nullable=False),
        sa.Column("joined", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("subject"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "mentions",
        sa.Column("subject", KEY, nullable=False),
        sa.Column("other", KEY, nullable=False),
        sa.Column("uri", KEY, nullable=False),
        sa.Column("year", sa.SmallInteger(), nullable=False),
        sa.PrimaryKeyConstraint("subject", "other", "uri", "year"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "names",
        sa.Column("key", KEY, nullable=False),
        sa.Column("subject", KEY, nullable=False),
        sa.Column("name", KEY, nullable=False),
        sa.Column("alias", sa.SmallInteger(), nullable=False),
        sa.PrimaryKeyConstraint("key", "subject"),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("names_by_subject"), "names", ["subject"], unique=False)
    op.create_table(
        "pages",
        sa.Column("uri", KEY, nullable=False),
        sa.Column("checked_at", sa.Double(), nullable=False),
        sa.Column("alive", sa.Boolean(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("snippet", sa.Text(), nullable=True),
        sa.Column("document", KEY, nullable=True),
        sa.PrimaryKeyConstraint("uri"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "parts",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("job", sa.BigInteger(), nullable=False),
        sa.Column("step", KEY, nullable=False),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("input", sa.Text(), nullable=False),
        sa.Column("line", sa.Text(), nullable=False),
        sa.Column("width", sa.Integer(), nullable=False),
        sa.Column("machine", sa.Text(), nullable=False),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("attempt", sa.Integer(), server_default="0", nullable=False),
        sa.Column("offered", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("advanced", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("detail", sa.Text(), nullable=True),
        sa.Column("output", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("parts_in_order", "parts", ["job", "step", "position"], unique=True)
    op.create_index(
        "parts_progress", "parts", ["job", "state", "step", "reason", "size", "advanced"], unique=False
    )
    op.create_index("parts_to_offer", "parts", ["state", "offered", "id"], unique=False)
    op.create_table(
        "readings",
        sa.Column("subject", KEY, nullable=False),
        sa.Column("uri", KEY, nullable=False),
        sa.Column("about", sa.Boolean(), nullable=True),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("snippet", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("subject", "uri"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "redirects",
        sa.Column("target", KEY, nullable=False),
        sa.Column("title", KEY, nullable=False),
        sa.PrimaryKeyConstraint("target", "title"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "replies",
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("status", sa.SmallInteger(), nullable=False),
        sa.Column("fetched_at", sa.Double(), nullable=False),
        sa.Column("page", sa.Text(), nullable=True),
        sa.Column("headers", sa.LargeBinary(), nullable=False),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("key"),
    )
    op.create_index(op.f("replies_by_fetched_at"), "replies", ["fetched_at"], unique=False)
    op.create_table(
        "sitelinks",
        sa.Column("entity", KEY, nullable=False),
        sa.Column("titles", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("entity"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "songs",
        sa.Column("key", KEY, nullable=False),
        sa.Column("work", KEY, nullable=False),
        sa.Column("artist", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.Column("standing", sa.Double(), nullable=False),
        sa.Column("checked_at", sa.Double(), nullable=False),
        sa.Column("packed_result", sa.LargeBinary(), nullable=False),
        sa.Column("packed_evidence", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("key"),
    )
    op.create_index(op.f("songs_by_work"), "songs", ["work"], unique=False)
    op.create_table(
        "staged_rows",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("kind", KEY, nullable=False),
        sa.Column("first_key", KEY, nullable=False),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("staged_rows_in_order", "staged_rows", ["kind", "first_key"], unique=False)
    op.create_table(
        "subjects",
        sa.Column("key", KEY, nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=True),
        sa.Column("description", sa.Text(), nullable=True),
        sa.Column("fame", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("key"),
        sqlite_with_rowid=False,
    )
    op.create_index("subjects_by_type", "subjects", ["type", "key"], unique=False)
    op.create_table(
        "touched_keys",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("job", sa.BigInteger(), nullable=False),
        sa.Column("hashes", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "tracks",
        sa.Column("path", KEY, nullable=False),
        sa.Column("song", KEY, nullable=False),
        sa.Column("duration", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("path"),
    )
    op.create_index(op.f("tracks_by_song"), "tracks", ["song"], unique=False)
    op.create_table(
        "votes",
        sa.Column("subject", KEY, nullable=False),
        sa.Column("uri", KEY, nullable=False),
        sa.Column("source", KEY, nullable=False),
        sa.Column("url", KEY, nullable=False),
        sa.Column("vote", sa.SmallInteger(), nullable=False),
        sa.Column("first_seen", sa.BigInteger(), nullable=False),
        sa.Column("last_seen", sa.BigInteger(), nullable=False),
        sa.Column("origin", KEY, nullable=False),
        sa.Column("prior", sa.SmallInteger(), nullable=False),
        sa.Column("years", sa.BigInteger(), nullable=False),
        sa.Column("tags", KEY, nullable=False),
        sa.PrimaryKeyConstraint("subject", "uri", "source"),
        sqlite_with_rowid=False,
    )
    op.execute(sa.text("INSERT INTO facts VALUES ('id', :id)").bindparams(id=token_hex(8)))
