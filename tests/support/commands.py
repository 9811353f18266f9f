"""Running the command line as a user does."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil

PROGRAM = Path(sys.executable).with_name("entrawl")


class Commands:
    """`entrawl("jobs")` runs a command to its end. `entrawl.env` adds variables to all that follow."""

    def __init__(self, folder):
        self.folder = folder
        self.env = {}
        self._started = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self._started:
            process.send_signal(2)
            try:
                process.communicate(timeout=20)
            except (subprocess.TimeoutExpired, ValueError):
                process.kill()

    def __call__(self, *arguments, status=0, stdin=None, **env):
        process = self.start(*arguments, **env)
        stdout, stderr = process.communicate(stdin)
        assert process.returncode == status, stderr
        return subprocess.CompletedProcess(arguments, process.returncode, stdout, stderr)

    def json(self, *arguments, **options):
        return [json.loads(line) for line in self(*arguments, "--json", **options).stdout.split("\n") if line]

    def start(self, *arguments, **env):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        variables = {**os.environ, **self.env, **env}
        process = subprocess.Popen(
            [PROGRAM, *map(str, arguments)], **pipes, cwd=self.folder, env=variables, encoding="utf-8"
        )
        self._started.append(process)
        return process


def eventually(condition, seconds=60):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


def descendants(process):
    return psutil.Process(process.pid).children(recursive=True)


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
