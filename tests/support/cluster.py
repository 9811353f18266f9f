"""A fleet on this machine: its own Redis, and hosts that share nothing but two addresses."""

import os
import signal
import subprocess
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from unittest.mock import patch

import psutil
from redis import Redis, RedisError

from entrawl import Entrawl
from tests.support.commands import PROGRAM, eventually


class RedisProcess:
    def __init__(self, folder):
        self.folder = folder
        self.url = f"unix://{folder}/redis.sock"
        self.client = Redis.from_url(self.url)

    def start(self):
        options = ["--port", "0", "--unixsocket", f"{self.folder}/redis.sock", "--save", ""]
        self.process = subprocess.Popen(
            ["redis-server", *options], cwd=self.folder, stdout=subprocess.DEVNULL
        )
        eventually(self._answers)

    def kill(self):
        """What was last saved, if anything, comes back at the next start."""
        self.process.kill()
        self.process.wait()

    def _answers(self):
        with suppress(RedisError):
            return self.client.ping()


class Host:
    """`entrawl work` on a data folder of its own."""

    def __init__(self, home, variables, options):
        self.home = home
        self.log = home.with_suffix(".log")
        self._command = [PROGRAM, "work", *map(str, options)]
        self._variables = {**os.environ, **variables, "ENTRAWL_HOME": str(home)}

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self._command, env=self._variables, stdout=log, stderr=log)

    def workers(self, role=None):
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                if (words := child.cmdline())[-2:-1] == ["workers.child"] and role in (None, words[-1]):
                    found.append(child)
        return found

    def signal_all(self, number):
        supervisor = psutil.Process(self.process.pid)
        supervisor.suspend()  # It must not replace the first before the last is gone.
        for process in [*supervisor.children(recursive=True), supervisor]:
            with suppress(psutil.Error):
                process.send_signal(number)

    def kill(self):
        if self.process.poll() is None:
            self.signal_all(signal.SIGKILL)
            self.process.wait()


class Cluster(ExitStack):
    """`api` is one more machine, which runs no workers."""

    def __init__(self, database_url, **variables):
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="entrawl-", dir="/tmp")))
        self.redis = RedisProcess(self.folder)
        self.redis.start()
        self.callback(self.redis.kill)
        self.variables = {
            "ENTRAWL_REDIS_URL": self.redis.url,
            "ENTRAWL_DATABASE_URL": database_url,
            **variables,
        }
        self.hosts = []
        self.api = self.api_on(self.folder / "desk")

    def api_on(self, home):
        with patch.dict(os.environ, self.variables):
            return self.enter_context(Entrawl(home=str(home)))

    def add_host(self, fetchers=1, extractors=1, **variables):
        options = "--fetchers", fetchers, "--extractors", extractors
        host = Host(self.folder / f"host{len(self.hosts)}", self.variables | variables, options)
        host.start()
        self.callback(host.kill)
        self.hosts.append(host)
        return host

    def finish(self, *jobs, seconds=120):
        eventually(lambda: not any(job.progress().active for job in jobs), seconds)

    def logs(self):
        return "".join(host.log.read_text() for host in self.hosts)
