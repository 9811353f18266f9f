import os
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
import redis

from crawler.sources.registry import BUILT_IN
from tests.support.commands import Commands
from tests.support.postgres import Postgres
from uristore.store import Store

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the data sets in ../shared")
    return SHARED


@pytest.fixture
def redis_url():
    with tempfile.TemporaryDirectory() as folder:
        socket = Path(folder, "redis.sock")
        command = ["redis-server", "--port", "0", "--unixsocket", socket, "--save", "", "--dir", folder]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
            while not socket.exists():
                time.sleep(0.01)
            redis.Redis(unix_socket_path=str(socket)).ping()
            yield f"unix://{socket}"
            server.kill()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/store.sqlite"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def store(database_url):
    store = Store(database_url)
    yield store
    store.close()


@pytest.fixture(autouse=True)
def offline_settings(monkeypatch, tmp_path):
    """No test sees the user's settings or data, or a source that it did not set up itself."""
    for name in list(os.environ):
        if name.startswith("ENTRAWL_"):
            monkeypatch.delenv(name)
    for name in BUILT_IN:
        monkeypatch.setenv(f"ENTRAWL_SOURCES__{name.upper()}__ENABLED", "false")
    monkeypatch.setenv("ENTRAWL_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("ENTRAWL_ALLOW_NETWORKS", "127.0.0.0/8")
    monkeypatch.setenv("ENTRAWL_HOST_DELAY", "0")


@pytest.fixture
def entrawl(tmp_path):
    with Commands(tmp_path) as commands:
        yield commands
