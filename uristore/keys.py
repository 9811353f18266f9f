"""Asking a query for many keys, or for all that share a prefix."""

from sqlalchemy import BindParameter, ColumnElement, bindparam

KEYS_IN_QUERY = 5000  # Well within both databases' limits on parameters.
KEYS: BindParameter[list[str]] = bindparam("keys", expanding=True)


def starts_with(column: ColumnElement[str], prefix: str) -> ColumnElement[bool]:
    """As a range: unlike LIKE, it uses the index in both databases and has no wildcards."""
    return (column >= prefix) & (column < f"{prefix}\U0010ffff")
