"""Signing in with the token, and out."""

import re

from aiohttp import web

from entrawl.web.guards import COOKIE, GUARD
from entrawl.web.rendering import redirect, render
from entrawl.web.routing import Routes

OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")  # A browser reads //host and /\host as another site.

routes = Routes()


@routes.add("POST", "/sign-in")
def sign_in(request: web.Request, token: str = "", back: str = "/") -> web.Response:
    guard = request.app[GUARD]
    if not (guard.cookie and guard.is_token(token.strip())):
        return render(request, "sign_in", 401, back=back)
    response = redirect(back if OWN_PATH.fullmatch(back) else "/")
    secure = request.headers.get("Origin", "").startswith("https:")
    response.set_cookie(COOKIE, guard.cookie, httponly=True, samesite="Lax", secure=secure)
    return response


@routes.add("POST", "/sign-out")
def sign_out() -> web.Response:
    response = redirect("/")
    response.del_cookie(COOKIE)
    return response
