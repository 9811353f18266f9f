import pytest
from redis import RedisError

from extractors.errors import EntrawlError
from workers.redis_server import RedisServer, connect


def test_commands_share_one_server_and_the_last_one_out_stops_it(tmp_path):
    home = tmp_path / ("long" * 50)
    home.mkdir()
    first, second = RedisServer(None, home), RedisServer(None, home)
    with second:
        with first:
            first.client.set("left", "behind")
        assert second.client.get("left") == b"behind"
    with pytest.raises(RedisError):
        connect(first.url).ping()


def test_a_missing_program_names_the_install_command(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(EntrawlError, match=r"install redis.*ENTRAWL_REDIS_URL"), RedisServer(None, tmp_path):
        pass


def test_an_absent_server_is_named_without_its_password(tmp_path):
    server = RedisServer(f"unix://:s3cret@{tmp_path}/absent.sock", tmp_path)
    with pytest.raises(EntrawlError, match="cannot reach Redis") as error, server:
        pass
    assert "s3cret" not in str(error.value)
