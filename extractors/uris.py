"""Unification: one key for all the spellings of a page (Wildemann & Holzmann 2019)."""

import re
import string
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from ada_url import normalize_url
from msgspec import Struct

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

MAX_URL_BYTES = 2000  # Keys are indexed, and PostgreSQL's index entries end at 2,700 bytes.
WWW = ("http://www.", "https://www.")

# Most URLs are already as a WHATWG parser would write them, and need no parser.
PLAIN = re.compile(r"https?://((?:[a-z0-9-]++\.)++[a-z]++)((?:/(?!\.)[\w.~(),:@!$*+=&-]*+)++)", re.ASCII)
PARSED = re.compile(
    r"(https?://)(?:[^/@]*@)?((\[[^/]*\]|[\w-]+(?:\.[\w-]+)*)\.?(:\d+)?)(/[^?#]*)(\?[^#]*)?(#.*)?"
)
INDEX_PAGE = re.compile(r"(?:index|default)\.(?:[sxp]?html?|php\d?|aspx?|jsp|cfm|cgi)", re.IGNORECASE)
SEPARATOR = re.compile(r"&(?:amp;)*")  # Addresses copied out of HTML often keep its escape.
SESSION = re.compile(r"(?<!\.);jsessionid=[^/]*", re.IGNORECASE)
# After #! or #/ a single-page site names a page. Without it they would all be the home page.
ROUTE = re.compile(r"#(?:!/*|/+)[^/]")

# Escapes that mean nothing to a server. Those of / ? # & = + ; do, and stay as they were written.
UNESCAPED = frozenset(string.ascii_letters + string.digits + "-._~()',:@!$*")
ESCAPE = re.compile(r"%[0-9a-fA-F]{2}|[^\w.~()',:@!$*/?#&=+;-]")

# Mostly from mpchadwick/tracking-query-params-registry (public domain).
TRACKING = re.compile(
    r"(?:(?:utm|mtm|matomo|piwik|hsa|trk|gad)_\w*|pk_(?:campaign|kwd|keyword|source|medium|content)"
    r"|(?:fb|g|d|tw|y|ms|tt|nd)clid|gclsrc|[gw]braid|srsltid|irclickid|igsh(?:id)?|mibextid|mkt_tok|sccid"
    r"|_g[al]|_k[ex]|_hs(?:enc|mi)|_bta_\w+|_branch_match_id|mc_[ce]id|mkwid|pcrid|ef_id|s_kwcid|dm_i|epik"
    r"|ref|ref_|ref_src|ref_url|referr?er|phpsessid|jsessionid|aspsessionid\w*|cfid|cftoken)=",
    re.IGNORECASE,
)
# Names too plain to drop everywhere.
SHARING = dict.fromkeys(("youtube.com", "youtu.be", "open.spotify.com"), ("si=", "feature="))

WAYBACK = re.compile(r"(?:/web)?/(\d{1,14}|(?=\*))(\*|[a-z]{2}_)?/(?:(https?):/+)?(.+)", re.IGNORECASE)
WAYBACK_HOSTS = frozenset({"web.archive.org", "wayback.archive.org", "archive.org"})
DAY = re.compile(r"(?:199|20\d)\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])")


class Uri(Struct, frozen=True, gc=False):
    key: str  # ASCII, with no scheme and no "www.".
    url: str  # A real spelling to fetch, because the key is lossy.
    captured: str | None = None  # 14 digits, if the address was that of a Wayback capture.


def unify(url: str) -> Uri | None:
    """None if `url` is no http(s) address, or is too long."""
    if len(url) > MAX_URL_BYTES:
        return None
    if plain := PLAIN.fullmatch(url):
        host, path = plain.groups()
        if not host.endswith("archive.org"):
            return Uri(_without_www(host) + _without_index(path), url)
    uri = _parse(url)
    return uri if uri and max(len(uri.key) + len("https://www./"), len(uri.url)) <= MAX_URL_BYTES else None


def is_homepage(uri: Uri) -> bool:
    return not any(mark in uri.key for mark in "/?#")


def display(key: str, urls: Iterable[str]) -> str:
    """The key as people see it: with "www." if any of its spellings had it."""
    for url in urls:
        if url.startswith(WWW):
            return f"www.{key}"
    return key


def site(url: str) -> str:
    """The registrable domain of a URL or a key. An IP address is its own site."""
    uri = unify(url) or unify(f"http://{url}")
    host = re.split(r"[/?#]|:\d+(?![^/?#])", uri.key)[0] if uri else ""
    if not host or host.startswith("[") or host.rpartition(".")[2].isdigit():
        return host
    return _suffixes().privatesuffix(host) or host


@cache
def _suffixes() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()


def _parse(url: str) -> Uri | None:
    captured = None
    while True:
        try:
            parts = PARSED.fullmatch(normalize_url(url))
        except ValueError:
            return None
        if not parts:
            return None
        scheme, authority, host, port, path, query, fragment = parts.groups("")
        host = _without_www(host)
        plain_path = SESSION.sub("", _settle_escapes(path))
        replay = WAYBACK.fullmatch(plain_path) if host in WAYBACK_HOSTS else None
        if not replay:
            break
        stamp, mode, scheme, original = (WAYBACK.fullmatch(path) or replay).groups()
        url = f"{scheme or 'http'}://{original}{query}{fragment}"
        # A bare year or a star asks for any capture, and proves none.
        captured = stamp.ljust(14, "0") if DAY.match(stamp) and mode != "*" else captured
    route = fragment if ROUTE.match(fragment) else ""
    key = host + ("" if port in (":80", ":443") else port) + _without_index(plain_path)
    key += _settle_query(query, host) + _settle_escapes(route)
    return Uri(key, scheme + authority + path + query + route, captured)


def _without_www(host: str) -> str:
    while host.startswith("www.") and "." in host[4:]:
        host = host[4:]
    return host


def _without_index(path: str) -> str:
    while INDEX_PAGE.fullmatch(path := path.rstrip("/"), slash := path.rfind("/") + 1):
        path = path[:slash]
    return path


def _settle_escapes(text: str) -> str:
    return ESCAPE.sub(_settle_escape, text)


def _settle_escape(match: re.Match[str]) -> str:
    found = match[0]
    character = chr(int(found[1:], 16)) if len(found) == 3 else found
    return character if character in UNESCAPED else f"%{ord(character):02X}"


def _settle_query(query: str, host: str) -> str:
    """A bare word ("?beatles") names a page and stays; a parameter with an empty value goes."""
    if not query:
        return ""
    parameters = set(SEPARATOR.split("&" + _settle_escapes(query[1:]).replace("%20", "+")))
    kept = sorted(
        parameter
        for parameter in parameters
        if parameter.partition("=")[1:] != ("=", "")
        and parameter
        and not TRACKING.match(parameter)
        and not parameter.startswith(SHARING.get(host, ()))
    )
    return "?" + "&".join(kept) if kept else ""
