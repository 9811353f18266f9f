"""A crawl from end to end beside Scrapy, and its memory at ten times the pages.

nginx serves the labelled pages, gzipped, on 200 loopback addresses. Times include every program's start-up.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.common import PEERS, ROOT, print_table, read_scale
from benchmarks.pages import FOLDER

FETCHES = 5000
HOSTS = [f"127.0.1.{number}" for number in range(1, 201)]
PEER_PROCESSES = 2
SAMPLE_SECONDS = 0.2  # Between readings of memory.
NGINX = """
daemon off; master_process off; pid nginx.pid;
events {{ worker_connections 4096; }}
http {{
    access_log off; default_type text/html; sendfile on; keepalive_requests 100000;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        {listen}
        location = /robots.txt {{ return 404; }}
        location ~ ^/\\d+/(.+)$ {{ alias "{pages}/$1"; gzip_static always; }}
    }}
}}
"""
API_SCRIPT = """
import pathlib, sys, entrawl
with entrawl.Entrawl() as api:
    job = api.crawl(pathlib.Path(sys.argv[1]).read_text().split())
    job.wait()
    print(sum(result.ok for result in job.results()))
"""


@contextmanager
def serve_pages(folder: Path) -> Iterator[int]:
    with socket.create_server((HOSTS[0], 0)) as probe:
        port = probe.getsockname()[1]
    listen = " ".join(f"listen {host}:{port};" for host in HOSTS)
    (folder / "nginx.conf").write_text(NGINX.format(listen=listen, pages=FOLDER / "html"))
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            while not (folder / "nginx.pid").exists():  # Written once it listens.
                if nginx.poll() is not None:
                    sys.exit("nginx did not start")
                time.sleep(0.05)
            yield port
        finally:
            nginx.terminate()


def list_urls(port: int, count: int) -> list[str]:
    """No two are alike, so that no reply can be reused."""
    names = sorted(path.stem for path in (FOLDER / "html").iterdir())
    step = 7  # Prime to the number of pages, so that a short list draws on all sets.
    return [f"http://{HOSTS[n % len(HOSTS)]}:{port}/{n}/{names[n * step % len(names)]}" for n in range(count)]


def write_list(path: Path, urls: list[str]) -> Path:
    path.write_text("\n".join(urls))
    return path


def check(name: str, read: int, urls: list[str]) -> None:
    if read != len(urls):
        sys.exit(f"{name} read {read} of {len(urls)} pages")


def run_scrapy(folder: Path, urls: list[str], extractor: str) -> float:
    """Pages a second."""
    script = [PEERS, "-W", "ignore", ROOT / "benchmarks" / "peers" / "scrapy_crawl.py", extractor]
    lists = [write_list(folder / f"{n}.txt", urls[n::PEER_PROCESSES]) for n in range(PEER_PROCESSES)]
    start = time.perf_counter()
    processes = [subprocess.Popen([*script, path], stdout=subprocess.PIPE) for path in lists]
    check("Scrapy", sum(int(process.communicate()[0]) for process in processes), urls)
    return len(urls) / (time.perf_counter() - start)


def run_entrawl(folder: Path, urls: list[str], by_api: bool = False) -> tuple[float, int]:
    """Pages a second, and the most bytes that all its processes, Redis too, held at once."""
    listed, output = write_list(folder / "urls.txt", urls), folder / "output"
    by_command = [Path(sys.executable).with_name("entrawl"), "crawl", "--json", "--file"]
    command = [*([sys.executable, "-P", "-c", API_SCRIPT] if by_api else by_command), listed]
    with tempfile.TemporaryDirectory() as home, output.open("w+b") as stdout:
        variables = {name: value for name, value in os.environ.items() if not name.startswith("ENTRAWL_")}
        variables |= {
            "ENTRAWL_HOME": home,
            "ENTRAWL_HOST_DELAY": "0",
            "ENTRAWL_ALLOW_NETWORKS": "127.0.1.0/24",
        }
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(command, env=variables, stdout=stdout)
        while process.poll() is None:
            peak = max(peak, held_bytes(process))
            with suppress(psutil.TimeoutExpired):
                process.wait(SAMPLE_SECONDS)
        seconds = time.perf_counter() - start
        stdout.seek(0)
        check("Entrawl", sum(int(line) if by_api else json.loads(line)["ok"] for line in stdout), urls)
    return len(urls) / seconds, peak


def held_bytes(process: psutil.Process) -> int:
    """Resident memory but for files, such as libraries and the database, which the system can drop."""
    try:
        usages = [each.memory_info() for each in (process, *process.children(recursive=True))]
    except psutil.NoSuchProcess:
        return 0
    return sum(usage.rss - usage.shared for usage in usages)


def main() -> None:
    count = round(FETCHES * read_scale(__doc__))
    with tempfile.TemporaryDirectory() as name, serve_pages(folder := Path(name)) as port:
        urls = list_urls(port, count)
        peers = {
            extractor: run_scrapy(folder, urls, extractor) for extractor in ("trafilatura", "resiliparse")
        }
        by_command, memory = run_entrawl(folder, urls)
        by_api, _ = run_entrawl(folder, urls, by_api=True)
        by_command_large, memory_large = run_entrawl(folder, list_urls(port, 10 * count))
    rates = {
        f"`entrawl crawl`, {count:,} pages": by_command,
        f"Python API, {count:,} pages": by_api,
        f"`entrawl crawl`, {10 * count:,} pages": by_command_large,
    }
    rows = [
        (
            measure,
            f"{rate:.0f} pages/s",
            "; ".join(f"{rate / peer:.2f}× Scrapy with {name} ({peer:.0f})" for name, peer in peers.items()),
            "4× with trafilatura",
        )
        for measure, rate in rates.items()
    ]
    growth = f"{memory_large / memory:.2f}× the smaller run ({memory >> 20} MiB)"
    rows.append((f"memory, {10 * count:,} pages", f"{memory_large >> 20} MiB", growth, "at most 1.5×"))
    print_table(["measure", "figure", "peer", "target"], rows)


if __name__ == "__main__":
    main()
