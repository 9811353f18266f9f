"""The Procfile runs under honcho. The Docker files are only read: the tests have no engine."""

import os
import re
import shlex
import socket
import subprocess
import tomllib
from pathlib import Path
from urllib.request import urlopen

import psutil
import pytest
import typer
import yaml

from entrawl import Entrawl
from entrawl.cli import app
from entrawl.settings import load_settings
from tests.support.commands import PROGRAM, descendants, eventually, is_running
from tests.support.web import Web, stall

ROOT = Path(__file__).parents[2]
COMPOSE = (ROOT / "docker/compose.yml").read_text()
SERVICES = yaml.safe_load(COMPOSE)["services"]


def test_the_procfile_makes_a_fleet_and_leaves_nothing_behind(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    variables = {**os.environ, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
    # honcho adds 100 to the port for each entry.
    command = ["honcho", "-d", tmp_path, "-f", ROOT / "Procfile", "start", "--port", str(port - 200)]
    with Web() as web, Entrawl() as api, subprocess.Popen(command, env=variables) as honcho:
        try:
            job = api.crawl(web.add("/", "<title>Ferry</title><p>It leaves at seven.</p>"))
            eventually(lambda: not job.progress().active)
            assert [result.title for result in job.results()] == ["Ferry"]
            eventually(lambda: any(one.laddr[1:] == (port,) for one in psutil.net_connections("tcp4")))
            with urlopen(f"http://127.0.0.1:{port}/metrics") as metrics:
                assert 'entrawl_workers{role="fetcher"} 1.0' in metrics.read().decode()
            api.crawl(web.add("/stall", stall))
            eventually(lambda: "/stall" in web.paths())
            family = descendants(honcho)
        finally:
            honcho.terminate()
        eventually(lambda: not any(map(is_running, family)))


def test_only_the_explorer_is_published_and_only_on_loopback():
    assert {name: one["ports"] for name, one in SERVICES.items() if "ports" in one} == {
        "web": ["127.0.0.1:8080:8080"]
    }
    assert not any({"network_mode", "privileged", "container_name"} & set(one) for one in SERVICES.values())


def test_no_secret_has_a_default_and_the_manual_makes_each():
    lines = [line for line in COMPOSE.splitlines() if re.search("PASSWORD|SECRET|TOKEN|requirepass|@", line)]
    required = [re.search(r"\$\{(\w+):\?\}", line) for line in lines]
    assert all(required)
    names = sorted({found[1] for found in required})
    assert len(names) == 4
    assert " ".join(names) in (ROOT / "docs/operations.md").read_text()


@pytest.mark.parametrize("name", ["web", "worker"])
def test_entrawl_accepts_its_commands_and_settings(name, monkeypatch):
    service = SERVICES[name]
    for variable, value in service["environment"].items():
        monkeypatch.setenv(variable, re.sub(r"\$\{.*?\}", "0123456789abcdef", value))
    assert load_settings().sources["searxng"].url == "http://searxng:8080"
    command, *arguments = service["command"]
    typer.main.get_command(app).commands[command].make_context(command, arguments)
    assert set(service["depends_on"]) <= set(SERVICES)


def test_searxng_answers_in_json():
    [volume] = SERVICES["searxng"]["volumes"]
    settings = yaml.safe_load((ROOT / "docker" / volume.partition(":")[0]).read_text())
    assert "json" in settings["search"]["formats"]


def test_the_image_holds_every_package_and_does_not_run_as_root():
    build = SERVICES["worker"]["build"]
    dockerfile = ROOT / "docker" / build["context"] / build["dockerfile"]
    last_stage = [shlex.split(line) for line in dockerfile.read_text().rpartition("FROM")[2].splitlines()]
    assert [words[1] for words in last_stage if words[:1] == ["USER"]] == ["10001"]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    needed = {
        *project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"],
        project["project"]["readme"],
    }
    assert needed <= set(
        re.findall(r"^!(.+)", dockerfile.with_suffix(".dockerignore").read_text(), re.MULTILINE)
    )
