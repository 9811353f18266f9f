"""A real pywb on loopback. It pins old libraries, so it lives in a cached environment of its own."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from filelock import FileLock
from platformdirs import user_cache_path

REQUIREMENTS = ["pywb==2.10.0", "setuptools<80"]
COLLECTION = "warcs"


def install():
    """The folder of pywb's commands."""
    cache = user_cache_path("entrawl-tests", ensure_exists=True)
    environment = cache / f"pywb-2.10.0-py{sys.version_info.major}{sys.version_info.minor}"
    with FileLock(cache / "pywb.lock"):
        if not (environment / "installed").exists():
            python = environment / "bin" / "python"
            if uv := shutil.which("uv"):
                subprocess.run([uv, "venv", "-q", "--clear", "-p", sys.executable, environment], check=True)
                subprocess.run([uv, "pip", "install", "-q", "-p", python, *REQUIREMENTS], check=True)
            else:
                subprocess.run([sys.executable, "-m", "venv", "--clear", environment], check=True)
                subprocess.run([python, "-m", "pip", "install", "-q", *REQUIREMENTS], check=True)
            (environment / "installed").touch()
    return environment / "bin"


@contextmanager
def serve(folder, warcs):
    """Indexes `warcs` in the empty `folder`, and gives the collection's address."""
    commands = install()
    quiet = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run([commands / "wb-manager", "init", COLLECTION], check=True, **quiet)
    subprocess.run([commands / "wb-manager", "add", COLLECTION, *warcs], check=True, **quiet)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([commands / "wayback", "-b", "127.0.0.1", "-p", str(port)], **quiet) as server:
        try:
            while not _listens(port):
                assert server.poll() is None, "pywb did not start"
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}/{COLLECTION}"
        finally:
            server.kill()


def _listens(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
