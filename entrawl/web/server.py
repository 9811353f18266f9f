"""The application, and the socket that it listens on."""

import errno
import gc
import logging
import socket
from pathlib import Path

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError
from aiohttp.typedefs import Handler

from entrawl.public import Entrawl
from entrawl.web import endpoints, pages
from entrawl.web.endpoints import Problem
from entrawl.web.guards import GUARD, LARGEST_BODY, Guard, RefusalError, add_headers
from entrawl.web.rendering import load_templates, render
from entrawl.web.routing import API, json_response
from extractors.errors import EntrawlError, InputError

log = logging.getLogger(__name__)
# aiohttp quotes a malformed request in its log, and the token with it.
log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError)))

FOR_PROGRAMS = ("/api/", "/healthz", "/metrics")
PARTING_SECONDS = 1  # For requests that are under way when the server stops.
MESSAGES = {
    404: "there is nothing at this address",
    405: "this address does not take that method; /api lists what does",
    413: f"the request is over {LARGEST_BODY >> 20} MB; split the list, or use the command line",
}


def create_app(api: Entrawl, guard: Guard) -> web.Application:
    app = web.Application(middlewares=[_explain_errors, guard.check], client_max_size=LARGEST_BODY)
    app[API], app[GUARD] = api, guard
    app.on_response_prepare.append(add_headers)
    app.add_routes(route.definition() for route in (*endpoints.routes, *pages.routes))
    app.router.add_static("/static", Path(__file__).with_name("static"))
    load_templates()
    return app


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise EntrawlError(f"port {port} is in use; choose another with --port, or 0 for any") from None
        cause = str(error.strerror).partition(" (")[0]
        raise EntrawlError(
            f"cannot listen on {host}, port {port}: {cause}; check --host and --port"
        ) from None


def run(app: web.Application, listener: socket.socket) -> None:
    """Until Ctrl-C or SIGTERM."""
    gc.freeze()  # Or a full collection walks every module, and some request waits 50 ms for it.
    web.run_app(
        app,
        sock=listener,
        print=None,
        logger=log,
        access_log=None,
        auto_decompress=False,
        handler_cancellation=True,
        shutdown_timeout=PARTING_SECONDS,
    )


@web.middleware
async def _explain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPClientError as error:
        status, message = error.status, MESSAGES.get(error.status, error.reason)
    except RefusalError as error:
        status, message = error.status, str(error)
    except EntrawlError as error:
        status, message = 400 if isinstance(error, InputError) else 503, str(error)
    except Exception:
        log.exception("a request failed", extra={"path": request.path})
        status, message = 500, "this is a fault in Entrawl; the server's log has the details for a report"
    if request.path.startswith(FOR_PROGRAMS):
        response = json_response(Problem(message), status)
    elif status == 401:
        response = render(
            request, "sign_in", status, back=request.raw_path if request.method == "GET" else "/"
        )
    else:
        response = render(request, "error", status, message=message, code=status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
