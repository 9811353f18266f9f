from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from extractors.errors import InputError
from tests.support.stores import id_of
from uristore.migrations.runner import whole_schema
from uristore.store import Store, StoreError, StoreUnavailableError


def test_the_migrations_build_the_schema(store):
    with store.read() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": "entrawl_version"})
        assert compare_metadata(context, whole_schema()) == []


def test_processes_that_open_a_new_store_at_once_get_the_same_one(database_url):
    with ProcessPoolExecutor(4, get_context("fork")) as pool:
        assert len(set(pool.map(id_of, [database_url] * 4))) == 1


def test_a_store_from_a_newer_release_is_left_alone(store, database_url):
    with store.write() as connection:
        connection.execute(text("UPDATE entrawl_version SET version_num = '9999'"))
    with pytest.raises(StoreError, match="upgrade Entrawl"):
        Store(database_url)


def test_a_failed_transaction_leaves_nothing(store):
    def fail_halfway():
        with store.write() as connection:
            connection.execute(text("INSERT INTO facts VALUES ('half', 'done')"))
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail_halfway()
    with store.read() as connection:
        assert connection.scalars(text("SELECT name FROM facts")).all() == ["id"]


@pytest.mark.parametrize("url", ["store.sqlite", "mysql://host/name", "sqlite://"])
def test_a_wrong_address_is_explained(url):
    with pytest.raises(InputError, match="ENTRAWL_DATABASE_URL"):
        Store(url)


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "notes").write_text("Not a database. " * 100)
    with pytest.raises(StoreError, match="notes"):
        Store(f"sqlite:///{tmp_path}/notes")


def test_an_absent_server_is_named_without_its_password(tmp_path):
    with pytest.raises(StoreUnavailableError, match="cannot reach") as error:
        Store(f"postgresql://user:s3cret@/name?host={tmp_path}")
    assert "s3cret" not in str(error.value)
