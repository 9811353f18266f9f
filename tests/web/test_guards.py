import socket

import pytest

from entrawl.web.guards import LARGEST_BODY
from tests.support.explorer import Server

TOKEN = "correct-horse-battery"
VOTE = {"url": "https://guarded.example/", "curator": "ann"}


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8080", 200),
        ("LOCALHOST", 200),
        ("[::1]:9000", 200),
        ("rebound.example", 403),
        ("127.0.0.1.rebound.example", 403),
        ("rebound.example@127.0.0.1", 403),
        ("192.0.2.1", 403),
        ("", 403),
    ],
)
def test_only_the_servers_own_names_are_answered(server, host, status):
    assert [server(path, Host=host).status for path in ("/", "/api/jobs", "/static/style.css")] == [
        status
    ] * 3


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec_Fetch_Site": "cross-site"},
        {"Sec_Fetch_Site": "same-site"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_cross_site_writes_are_refused(server, headers):
    assert server("/api/entities/Q2/votes", VOTE, **headers).status == 403
    assert server("/entities/Q2/votes", "url=guarded.example&curator=ann", **headers).status == 403
    assert server("/api/entities/Q2/uris", **headers).json["items"] == []


@pytest.mark.parametrize("path", ["/", "/nowhere", "/api/jobs", "/static/explorer.js"])
def test_every_answer_carries_the_policy(server, path):
    headers = server(path).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_no_request_reads_a_local_file(server, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("hidden words")
    orders = [
        {"kind": "import", "paths": [str(secret)]},
        {"kind": "entity", "file": str(secret)},
        {"kind": "song", "songs": [{"artist": "A", "title": "B", "path": str(secret)}]},
    ]
    assert [server("/api/jobs", order).status for order in orders] == [400] * 3
    assert server("/new/import", f"paths={secret}").status == 400
    assert server("/new/crawl", f"urls=file://{secret}").status == 400
    for path in (
        "/static/../guards.py",
        "/static/%2e%2e/guards.py",
        f"/static/{secret}",
        f"/stored?url={secret}",
    ):
        assert server(path).status in (403, 404)


def test_a_large_body_is_refused_before_it_is_sent(server):
    answer = server("/api/jobs", b"", Content_Length=str(LARGEST_BODY + 1))
    assert (answer.status, answer.json["error"][:25]) == (413, "the request is over 16 MB")


def test_a_large_body_of_unstated_length_is_refused(server):
    assert server("/api/jobs", iter([b" " * LARGEST_BODY, b" "])).status == 413


@pytest.mark.parametrize(
    ("options", "token", "message"),
    [
        (["--host", "127.0.0.2"], "", "set ENTRAWL_TOKEN"),
        (["--allow-host", "entrawl.example"], "", "set ENTRAWL_TOKEN"),
        ([], "hunter2", "shorter than 16"),
    ],
)
def test_any_other_address_needs_a_good_token(entrawl, options, token, message):
    assert message in entrawl("serve", "--port", 0, *options, status=2, ENTRAWL_TOKEN=token).stderr


def test_a_busy_port_is_named(entrawl, server):
    port = server.host.partition(":")[2]
    assert f"port {port} is in use; choose another" in entrawl("serve", "--port", port, status=1).stderr


def test_the_token_opens_everything_and_is_never_logged(entrawl):
    server = Server(entrawl, "--allow-host", "entrawl.example", "--no-workers", ENTRAWL_TOKEN=TOKEN)
    for path in ("/", "/api/jobs", "/metrics", "/nowhere"):
        assert server(path).status == 401
        assert server(path, Authorization=f"Bearer {TOKEN[:-1]}é").status == 401
        assert server(path, Cookie="entrawl_pass=").status == 401
    assert server("/healthz").text == "ok\n"
    assert server("/metrics", Authorization=f"Bearer {TOKEN}", Host="entrawl.example").status == 200
    assert server("/metrics", Authorization=f"Bearer {TOKEN}", Host="other.example").status == 403

    assert "not the token" in server("/sign-in", "token=wrong").text
    for back, location in (("/jobs?after=3",) * 2, ("//other.example", "/"), ("/\\other.example", "/")):
        signed = server("/sign-in", f"token={TOKEN}&back={back}")
        assert signed.headers["Location"] == location
    cookie = signed.headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert TOKEN not in cookie
    assert "Sign out" in server("/", Cookie=cookie.partition(";")[0]).text

    host, port = server.host.split(":")
    with socket.create_connection((host, int(port))) as raw:
        raw.sendall(f"GET / HTTP/1.1\r\nAuthorization: Bearer {TOKEN}\x01\r\n\r\n".encode())
        assert b" 400 " in raw.recv(100)
    server.process.terminate()
    assert server.process.communicate() == ("", "")
    assert server.process.returncode == 0
