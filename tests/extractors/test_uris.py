import gzip

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from extractors.uris import Uri, display, is_homepage, site, unify


def test_the_published_example():
    spellings = [
        "http://www.example.org/index.html?foo=&ref=123#content",
        "https://example.org/?ref=456#about",
    ]
    first, second = map(unify, spellings)
    assert first.key == second.key
    assert display(first.key, [second.url, first.url]) == "www.example.org"
    assert display(first.key, [second.url]) == "example.org"


@pytest.mark.parametrize(
    ("url", "key"),
    [
        ("http://band.example", "band.example"),
        (" HTTPS://WWW.Band.Example.:443/Tour/ ", "band.example/Tour"),
        ("http://band.example:8080/a/./b/../Default.aspx", "band.example:8080/a"),
        ("http://band.example/index.php?b=2&amp;a=1&c=&utm_source=mail", "band.example?a=1&b=2"),
        ("http://band.example/?tour", "band.example?tour"),
        ("http://band.example/%7ejo/%28a%2fb%29 é", "band.example/~jo/(a%2Fb)%20%C3%A9"),
        ("http://band.example/?q=a%20b", "band.example?q=a+b"),
        ("http://band.example/a;jsessionid=12?PHPSESSID=3", "band.example/a"),
        ("http://band.example/#!/tour", "band.example#!/tour"),
        ("http://band.example/?si=1", "band.example?si=1"),
        ("https://youtu.be/abc?si=1", "youtu.be/abc"),
        ("http://bücher.example/", "xn--bcher-kva.example"),
        ("http://www.com/", "www.com"),
        ("http://[::1]:81/", "[::1]:81"),
        ("https://archive.org/details/1959/x", "archive.org/details/1959/x"),
    ],
)
def test_keys(url, key):
    assert unify(url).key == key


@pytest.mark.parametrize(
    ("prefix", "captured"),
    [
        ("https://web.archive.org/web/20110225143122/http://", "20110225143122"),
        ("https://web.archive.org/20110225143122/http:/", "20110225143122"),
        ("http://archive.org/web/20110225id_/", "20110225000000"),
        ("https://web.archive.org/web/*/http://", None),
        ("https://web.archive.org/web/2/http://", None),
        ("https://web.archive.org/web/20200101/https://web.archive.org/web/20110225/", "20110225000000"),
    ],
)
def test_a_wayback_address_is_its_original_and_a_date(prefix, captured):
    page = "band.example/a?b=1"
    assert unify(prefix + page) == Uri(page, f"http://{page}", captured)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "band.example",
        "ftp://a.example/",
        "javascript:go()",
        "http://",
        "http://{{x}}/",
        "http://a.example/\ud800",
    ],
)
def test_what_is_no_address(text):
    assert unify(text) is None


def test_the_length_limit_counts_bytes():
    assert unify("http://a.example/" + "e" * 1000)
    assert unify("http://a.example/" + "é" * 1000) is None


def test_the_fetchable_spelling_loses_only_password_and_fragment():
    assert (
        unify("http://jo:secret@www.a.example/index.html?ref=1#top").url
        == "http://www.a.example/index.html?ref=1"
    )


def test_home_pages():
    paths = ["", "/index.html", "/?utm_source=x", "/tour", "/?id=1", "/#/tour"]
    assert [is_homepage(unify(f"http://a.example{path}")) for path in paths] == [True] * 3 + [False] * 3


@pytest.mark.parametrize(
    ("url", "domain"),
    [
        ("https://news.bbc.co.uk:81/a", "bbc.co.uk"),
        ("a.b.example?c", "b.example"),
        ("https://jo.github.io/", "jo.github.io"),
        ("http://127.0.0.2:8000/", "127.0.0.2"),
        ("http://[::1]:81/", "[::1]"),
        ("http://localhost:81", "localhost"),
    ],
)
def test_sites(url, domain):
    assert site(url) == domain


PIECES = [
    *"/?#&=%;+.:@~'|^ é\\aB1",
    *("..", "%2e", "%2F", "%41", "%25", "%20", "amp;", "index.html", "utm_x=1", "#!", ";jsessionid=", "www."),
    *("web/20110225/", "http://", "b.example"),
]
hosts = st.sampled_from(["a.example", "www.a.example", "A.example.:80", "ü.example:81", "web.archive.org"])
tails = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@seed(2019)
@settings(max_examples=500, database=None, deadline=None)
@given(hosts, tails)
def test_unification_is_idempotent_and_blind_to_spelling(host, tail):
    uri = unify(f"http://{host}/{tail}")
    if uri is None:
        assert host == "web.archive.org"
        return
    assert unify(uri.url) == Uri(uri.key, uri.url)
    assert unify(f"http://{uri.key}").key == uri.key
    # Upper case sends even a plain URL through the parser.
    assert unify(f"HTTPS://WWW.{host.upper()}/{tail}").key == uri.key


@seed(2019)
@settings(max_examples=200, database=None, deadline=None)
@given(st.sampled_from(["", "http://", "https://a.example/"]), st.text())
def test_any_text_gives_a_printable_key_or_none(start, text):
    uri = unify(start + text)
    assert uri is None or (uri.key.isascii() and uri.key.isprintable() and " " not in uri.key)


def test_real_urls(shared):
    urls = gzip.decompress((shared / "data/urls/real-urls.txt.gz").read_bytes()).decode().splitlines()
    uris = [uri for url in urls if (uri := unify(url))]
    assert len(uris) > 0.995 * len(urls)
    assert all(unify(f"http://{uri.key}").key == unify(uri.url).key == uri.key for uri in uris)
