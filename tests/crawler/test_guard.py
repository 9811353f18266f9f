import socket

import pytest

from crawler.guard import Guard
from crawler.messages import Request, Service
from tests.support.fetching import open_client
from tests.support.web import Web, redirect

# These addresses are only ever strings to a pure function.
PRIVATE = """
0.0.0.0 0.255.255.255 10.0.0.0 10.255.255.255 100.64.0.0 100.127.255.255 127.0.0.1 127.255.255.255
169.254.0.0 169.254.255.255 172.16.0.0 172.31.255.255 192.0.0.8 192.0.0.255 192.168.0.0 192.168.255.255
198.18.0.0 224.0.0.1 240.0.0.1 255.255.255.255 168.63.129.16 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fdff::1
fec0::1 ff02::1 ff0e::1 ::ffff:127.0.0.1 ::ffff:a00:1 ::10.0.0.1 ::ffff:0:a00:1 64:ff9b::a00:1 64:ff9b:1::1
2002:a00:1:: 2001::1 2001:db8::1 0x7f.1 2130706433 localhost"""
PUBLIC = """
1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 128.0.0.0 169.253.255.255
169.255.0.0 172.15.255.255 172.32.0.0 192.167.255.255 192.169.0.0 223.255.255.255 2600::1 ::ffff:11.0.0.0
64:ff9b::b00:0"""


@pytest.mark.parametrize("address", PRIVATE.split())
def test_private_addresses_are_refused(address):
    assert not Guard([]).allows(address)


@pytest.mark.parametrize("address", PUBLIC.split())
def test_their_public_neighbours_pass(address):
    assert Guard([]).allows(address)


@pytest.mark.parametrize(
    ("address", "allowed"),
    [("10.1.2.3", True), ("::ffff:10.1.2.3", True), ("fd00::1", True), ("10.2.0.0", False), ("::1", False)],
)
def test_only_the_listed_networks_are_allowed(address, allowed):
    assert Guard(["10.1.0.1/16", "fd00::/8"]).allows(address) == allowed


@pytest.mark.parametrize(
    "host", ["127.0.0.1", "127.1", "2130706433", "0x7f000001", "0177.0.0.1", "[::ffff:7f00:1]", "①27.0.0.1"]
)
async def test_no_spelling_reaches_a_forbidden_server(redis_url, host):
    with Web() as web:
        url = web.add("/", "secret").replace("127.0.0.1", host)
        async with open_client(redis_url, allow_networks=("127.0.0.2/32",)) as client:
            assert (await client.page(url)).reason == "address_forbidden"
            assert (await client.page(web.add("/", redirect(url), host=2))).reason == "address_forbidden"
        assert web.paths() == []


async def test_a_name_cannot_change_to_a_forbidden_address(redis_url, monkeypatch):
    with Web() as web:
        web.add("/robots.txt", "")
        url = web.add("/", "secret").replace("127.0.0.1", "localhost")
        resolve = socket.getaddrinfo
        monkeypatch.setattr(socket, "getaddrinfo", lambda _, *a, **k: resolve("127.0.0.1", *a, **k))
        async with open_client(redis_url) as allowed:
            await allowed.page(url + "other")
        # The fleet now holds the site's robots.txt, so only the check of the page's own socket is left.
        async with open_client(redis_url, allow_networks=()) as client:
            assert (await client.page(url)).reason == "address_forbidden"
        assert "/" not in web.paths()


async def test_a_trusted_service_opens_no_door_for_pages(redis_url):
    with Web() as web:
        url = web.add("/", "answer")
        async with open_client(redis_url, allow_networks=()) as client:
            assert await client.call(Service("s", 0, 0), Request(url), lambda reply: reply.body) == b"answer"
            assert (await client.page(url)).reason == "address_forbidden"
        assert web.paths() == ["/"]
        async with open_client(redis_url) as client:
            assert (await client.page(url)).body == b"answer"
