"""The stable reasons for which a request fails. Any other is `http_` and a status code."""

from http.client import responses

from crawler.messages import Failure, Reply

LASTING = {
    "invalid_url": "not an http or https address",
    "address_forbidden": "a private address; list its network in ENTRAWL_ALLOW_NETWORKS to fetch from it",
    "robots_forbidden": "the site's robots.txt forbids this page",
    "robots_too_slow": "the site's robots.txt asks for a longer Crawl-delay than a job can wait",
    "too_many_redirects": "the redirects never arrive at a page",
    "redirect_invalid": "redirected to something that is not an http or https address",
    "unsupported_type": "not HTML, XML or text",
    "too_large": "the body is over the size limit",
    "bad_reply": "not valid HTTP, or its headers are over the size limit",
}
PASSING = {
    "dns_not_found": "there is no host of this name",
    "dns_failed": "the host's name cannot be looked up; check this machine's network",
    "connection_refused": "the host refuses connections",
    "connection_failed": "the host cannot be reached",
    "tls_failed": "no secure connection: a bad certificate or handshake",
    "connection_lost": "the reply broke off or cannot be decoded",
    "timeout": "the reply took too long",
    "robots_unavailable": "the site's robots.txt cannot be read for now",
    "host_paused": "the host has asked to be left alone for now",
}
# No request was sent.
UNREACHED = frozenset(
    {
        "address_forbidden",
        "dns_not_found",
        "dns_failed",
        "connection_refused",
        "connection_failed",
        "tls_failed",
    }
)
SLOW_DOWN = frozenset({429, 503})


def failure(reason: str, fact: str = "") -> Failure:
    meaning = LASTING.get(reason) or PASSING[reason]
    return Failure(reason, f"{meaning} ({fact})" if fact else meaning, passing=reason in PASSING)


def http_failure(reply: Reply) -> Failure:
    status = reply.status
    detail = f"HTTP {status} {responses.get(status, '')}".rstrip()
    return Failure(f"http_{status}", detail, passing=status >= 500 or status in {408, 425, 429}, reply=reply)
