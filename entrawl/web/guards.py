"""Who may ask what: the Host header, cross-site writes, the token and the size of a body."""

import hmac
from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from extractors.errors import InputError
from workers.settings import SHORTEST_TOKEN

HOME = "127.0.0.1"
LARGEST_BODY = 16 * 2**20  # Bytes: half a million names.
COOKIE = "entrawl_pass"
OPEN_PATHS = ("/healthz", "/sign-in", "/static")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # Other sites do not learn whom the user looked up.
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
    "Cache-Control": "private, no-cache",
    "Server": "entrawl",
}


class RefusalError(InputError):
    """A request that cannot be answered, and the HTTP status that says why."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Guard:
    def __init__(self, address: str, names: Collection[str], token: str | None) -> None:
        """`address` is the one that the server listens on, and `names` are others that lead to it."""
        making = "make one with `openssl rand -hex 16`"
        if not token and (address != HOME or names):
            raise InputError(f"to be reached other than at {HOME}, set ENTRAWL_TOKEN; {making}")
        if token and len(token) < SHORTEST_TOKEN:
            raise InputError(f"ENTRAWL_TOKEN is shorter than {SHORTEST_TOKEN} characters; {making}")
        self._hosts = {"localhost", HOME, "::1", address.lower(), *map(_host_name, names)}
        self._everywhere = address in ("0.0.0.0", "::")
        self._token = token
        # The browser keeps this in place of the token, since it sends cookies to every port of a host.
        self.cookie = hmac.new(_bytes(token), b"explorer", "sha256").hexdigest() if token else None

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self._is_ours(_host_name(request.headers.get("Host", ""))):
            raise RefusalError(403, "the Host header names another server; allow that name with --allow-host")
        if request.method not in ("GET", "HEAD") and _is_cross_site(request):
            raise RefusalError(
                403, "another site sent this request; changes come from the explorer's own pages"
            )
        resource = request.match_info.route.resource
        if not (resource and resource.canonical in OPEN_PATHS) and not self._admits(request):
            raise RefusalError(401, "the token is missing or wrong; send `Authorization: Bearer TOKEN`")
        if (request.content_length or 0) > LARGEST_BODY:
            raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, request.content_length or 0)
        return await handler(request)

    def is_token(self, given: str) -> bool:
        return _same(given, self._token)

    def _admits(self, request: web.Request) -> bool:
        scheme, _, bearer = request.headers.get("Authorization", "").partition(" ")
        return (
            not self._token
            or (scheme.lower() == "bearer" and self.is_token(bearer))
            or _same(request.cookies.get(COOKIE, ""), self.cookie)
        )

    def _is_ours(self, host: str) -> bool:
        """DNS rebinding needs a name, so a server on all of the machine's addresses takes any address."""
        try:
            return bool(host) and (host in self._hosts or (self._everywhere and bool(ip_address(host))))
        except ValueError:
            return False


GUARD = web.AppKey("guard", Guard)


async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


def _is_cross_site(request: web.Request) -> bool:
    """Browsers say where a write comes from. A request that does not say is not a browser's."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("Origin")
    return origin is not None and origin.partition("://")[2] != request.host


def _host_name(authority: str) -> str:
    try:
        return "" if "@" in authority else urlsplit(f"//{authority}").hostname or ""
    except ValueError:
        return ""


def _same(given: str, secret: str | None) -> bool:
    return secret is not None and hmac.compare_digest(_bytes(given), _bytes(secret))


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
