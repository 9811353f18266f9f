"""Running Alembic on an open connection. `python -m uristore.migrations.runner MESSAGE` drafts a revision."""

import pkgutil
import sys
from importlib import import_module

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, MetaData, create_engine

from uristore import schema
from uristore.schema.base import metadata
from uristore.store import MIGRATIONS


def whole_schema() -> MetaData:
    for module in pkgutil.iter_modules(schema.__path__):
        import_module(f"{schema.__name__}.{module.name}")
    return metadata


def upgrade(connection: Connection) -> None:
    command.upgrade(_config(connection), "head")


def draft(message: str) -> None:
    number = len(list(MIGRATIONS.glob("versions/[0-9]*.py"))) + 1
    with create_engine("sqlite://").begin() as connection:
        upgrade(connection)
        config = _config(connection)
        config.attributes["schema"] = whole_schema()
        command.revision(config, message, autogenerate=True, rev_id=f"{number:04}")


def _config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


if __name__ == "__main__":
    draft(sys.argv[1])
