"""A throwaway PostgreSQL server on a Unix socket."""

import os
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg

# PostgreSQL refuses to run as root.
USER = "nobody" if os.geteuid() == 0 else None


def program(name):
    """Debian keeps the server's programs off PATH."""
    found = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return found[-1] if found else shutil.which(name)


class Postgres:
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="entrawl-pg-", dir="/tmp"))
        self.numbers = count()
        if USER:
            shutil.chown(self.folder, USER)

    def __enter__(self):
        self.run(
            "initdb", "--username=entrawl", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-c listen_addresses= -k {self.folder} -c fsync=off"
        self.run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "-o", options)

    def stop(self):
        self.run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def new_database(self):
        name = f"store{next(self.numbers)}"
        with psycopg.connect(
            host=str(self.folder), user="entrawl", dbname="postgres", autocommit=True
        ) as admin:
            admin.execute(f"CREATE DATABASE {name}")
        return f"postgresql://entrawl@/{name}?host={self.folder}"

    def run(self, name, *arguments):
        command = [program(name), "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=USER, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
