"""Keys stay between Entrawl and their service, and a data folder is its owner's alone."""

import os
import socket
import stat
from pathlib import Path

from aiohttp import web as http
from sqlalchemy import select

from entrawl import Entrawl
from extractors.packing import unpack
from tests.support.commands import descendants, eventually
from tests.support.web import Web, redirect
from uristore.schema.pages import replies

KEY = "k3y-0f-the-0perator"


def test_keys_reach_only_their_service(entrawl, redis_url, tmp_path):
    async def echo(request):
        hit = {"url": web.url("/ada", 3), "title": "Ada Voss", "desc": f"Ada Voss, by {request.query_string}"}
        return http.json_response({"response": {"status": "OK", "head": {"results": 1}, "results": [hit]}})

    async def refuse(request):
        return http.Response(status=401, text=f"no such key: {request.headers['X-API-KEY']}")

    with Web() as web, socket.socket(socket.AF_UNIX) as monitor:
        monitor.connect(redis_url.removeprefix("unix://"))
        monitor.sendall(b"MONITOR\r\n")
        web.add("/ada", "<title>Ada Voss</title><p>Ada Voss is a cellist.</p>", host=3)
        services = {
            "MOJEEK": web.add("/search", echo),
            "SERPER": web.add("/search", refuse, host=2),
            "MARGINALIA": web.add("/search", redirect(web.url("/elsewhere", 3)), host=4),
        }
        for name, url in services.items():
            settings = {"URL": url, "KEY": KEY, "RATE": "0", "ENABLED": "true"}
            entrawl.env |= {f"ENTRAWL_SOURCES__{name}__{key}": value for key, value in settings.items()}
        entrawl.env["ENTRAWL_REDIS_URL"] = redis_url
        entrawl("entity", "Ada Voss", "--detach")
        commands = [["work", "--burst"], ["jobs", 1, "--json"], ["tail", 1], ["export", "uris"]]
        printed = [entrawl(*command) for command in commands] + [entrawl("doctor", status=1)]
        monitor.sendall(b"QUIT\r\n")
        told_redis = monitor.makefile("rb").read().decode()

    with Entrawl() as api, api._workspace.store.read() as connection:
        kept = [unpack(packed) for packed in connection.scalars(select(replies.c.packed))]
    files = [path.read_bytes() for path in (tmp_path / "home").rglob("*") if path.is_file()]
    assert {arrival.host for arrival in web.arrivals if KEY in repr(arrival)} == {1, 2, 4}
    assert "/ada" in web.paths(3)
    assert "serper: HTTP 401" in printed[1].stdout
    assert b"REDACTED" in b"".join(kept)
    assert "EVALSHA" in told_redis
    assert KEY not in repr([printed, told_redis, kept, files])


def test_the_data_folder_and_the_private_redis_are_their_owners_alone(entrawl, tmp_path):
    before = os.umask(0)
    worker = entrawl.start("work", "--extractors", 1)
    os.umask(before)
    eventually(lambda: len(descendants(worker)) == 3)
    [redis] = [child for child in descendants(worker) if "workers.child" not in child.cmdline()]
    sockets = redis.net_connections("all")
    assert {one.family for one in sockets} == {socket.AF_UNIX}
    [path] = {Path(one.laddr) for one in sockets if one.laddr}
    for place in (path, path.parent, tmp_path / "home", tmp_path / "home/store.sqlite"):
        assert not stat.S_IMODE(place.stat().st_mode) & 0o077
