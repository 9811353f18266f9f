"""Every version of the schema, as Alembic revisions."""
