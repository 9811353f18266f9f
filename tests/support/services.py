"""Sources pointed at a loopback server that plays back replies.

For services that answer from invented content, see `entrawl.demo.web.Web`.
"""

import json

from aiohttp import web as http

from crawler.sources.registry import source_class
from crawler.sources.settings import SourceSettings
from tests.support.web import page

KEY = "s3cret"


def source_at(web, name):
    return source_class(name)(SourceSettings(web.url(), KEY, rate=0, concurrency=0))


def recorded(shared, name):
    """A handler that plays back a recording, such as `wayback/cdx_small`."""
    path = shared / "data/services" / f"{name}.meta.json"
    meta = json.loads(path.read_text())
    headers = {key: value for key, value in (meta["headers"] or {}).items() if key != "date"}
    body = path.with_name(meta["body"]).read_bytes()

    async def answer(_):
        return http.Response(body=body, status=meta["status"] or 200, headers=headers)

    return answer


def synthetic(value, code=200, **headers):
    """A handler for a reply written from a service's documentation: text as it is, anything else as JSON."""
    body = value if isinstance(value, str | bytes) else json.dumps(value)
    headers = {name.replace("_", "-"): text for name, text in headers.items()}
    return page(body, "application/json", code=code, headers=headers)
