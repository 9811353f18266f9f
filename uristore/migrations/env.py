"""Alembic's entry point. The caller owns the connection and its transaction."""

from typing import Literal

from alembic import context

from uristore.schema.base import Key, Prose, Serial


def name_type(kind: str, item: object, _context: object) -> str | Literal[False]:
    """Revisions spell out their own types, so that later changes to the schema cannot alter them."""
    if isinstance(item, Prose):
        return "sa.Text()"
    return "KEY" if item is Key else "SERIAL" if item is Serial else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=context.config.attributes.get("schema"),
    version_table="entrawl_version",
    render_item=name_type,
)
context.run_migrations()
