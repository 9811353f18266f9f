import os
from pathlib import Path

import pytest

from entrawl.settings import load_settings
from extractors.errors import InputError


def write_file(content):
    home = Path(os.environ["ENTRAWL_HOME"])
    home.mkdir()
    (home / "entrawl.toml").write_bytes(content if isinstance(content, bytes) else content.encode())


def test_arguments_override_variables_which_override_the_file(monkeypatch):
    write_file(
        '\ufeffcontact = "file"\r\nreuse_days = 1\r\nparse_seconds = 1\r\n'
        '[sources.serper]\r\nkey = "k"\r\nrate = 1'
    )
    monkeypatch.setenv("ENTRAWL_REUSE_DAYS", "2")
    monkeypatch.setenv("ENTRAWL_PARSE_SECONDS", "2")
    monkeypatch.setenv("ENTRAWL_SOURCES__SERPER__RATE", "2.5")
    settings = load_settings(parse_seconds=3, contact=None)
    assert (settings.contact, settings.reuse_days, settings.parse_seconds) == ("file", 2, 3)
    assert (settings.sources["serper"].key, settings.sources["serper"].rate) == ("k", 2.5)


def test_networks_are_separated_by_commas(monkeypatch):
    monkeypatch.setenv("ENTRAWL_ALLOW_NETWORKS", "127.0.0.0/8, ::1/128")
    assert load_settings().allow_networks == ("127.0.0.0/8", "::1/128")


def test_another_programs_database_is_ignored(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql:///other")
    assert load_settings().database_url is None


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("HOST_DELY", "1", "did you mean host_delay"),
        ("HOST_DELAY", "soon", "Expected float"),
        ("HOST_DELAY", "-1", ">= 0"),
        ("ALLOW_NETWORKS", "intranet", "not a range"),
        ("SOURCES__SEARX__URL", "x", "did you mean searxng"),
        ("SOURCES__SERPER__TOKEN", "x", "choose from url, key"),
        ("SOURCES__SERPER", "x", "not a setting"),
    ],
)
def test_a_wrong_variable_is_named(monkeypatch, name, value, advice):
    monkeypatch.setenv(f"ENTRAWL_{name}", value)
    with pytest.raises(InputError, match=f"ENTRAWL_{name} .*{advice}"):
        load_settings()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("delay = 1", "delay in "),
        ("contact = me", "line 1"),
        ("home = '/'", "ENTRAWL_HOME"),
        (b"\xff\xfe", "UTF-8"),
    ],
)
def test_a_wrong_file_is_named(content, cause):
    write_file(content)
    with pytest.raises(InputError, match=cause) as error:
        load_settings()
    assert "entrawl.toml" in str(error.value)


def test_printing_the_settings_shows_no_secret():
    settings = load_settings(redis_url="redis://:s3cret@host", sources={"serper": {"key": "s3cret"}})
    assert "s3cret" not in f"{settings} {settings!r}"
