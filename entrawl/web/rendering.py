"""Templates, and the filters that keep other people's text and addresses harmless."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from urllib.parse import quote, urlencode

from aiohttp import web
from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from entrawl.cli.output import duration, plain
from entrawl.web import figures
from entrawl.web.guards import GUARD
from extractors.errors import InputError
from extractors.lists import read_names


def render(request: web.Request, template: str, status: int = 200, **values: object) -> web.Response:
    page = load_templates().get_template(f"{template}.html")
    html = page.render(values, request=request, locked=bool(request.app[GUARD].cookie))
    return web.Response(text=html, status=status, content_type="text/html")


def redirect(location: str) -> web.Response:
    return web.Response(status=303, headers={"Location": location})


def address(path: str, **query: object) -> str:
    given = {name: value for name, value in query.items() if value not in (None, "")}
    return f"{path}?{urlencode(given, errors='replace')}" if given else path


def entity_path(key: str) -> str:
    return f"/entities/{quote(key, safe=':')}"


def name_list(name: str) -> str:
    """A list that holds just this name, even if it looks like a header or a comment."""
    with suppress(InputError):
        if read_names(name) == [name]:
            return name
    return f"name\n{_cell(name)}"


def song_list(artist: str, title: str) -> str:
    return f"artist\ttitle\n{_cell(artist)}\t{_cell(title)}"


def _cell(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if re.search('^#|"', text) else text


@cache
def load_templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: plain(value) if type(value) is str else value,
    )
    templates.globals.update(
        address=address, entity_path=entity_path, here=_here, figures=figures, song_list=song_list
    )
    templates.filters.update(
        duration=duration,
        marked=_marked,
        name_list=name_list,
        moment=lambda seconds: datetime.fromtimestamp(seconds, UTC),
        number=lambda value: f"{value:,}" if isinstance(value, int) else f"{value:,.2f}",
        percent=lambda share: f"{share:.0%}",
        sentence=_sentence,
        spaced=lambda reason: reason.replace("_", " ").replace("http ", "HTTP "),
    )
    templates.tests["web_address"] = lambda url: bool(url and re.match("https?://", url, re.IGNORECASE))
    for name in templates.list_templates():  # So that no first visitor waits for the compiler.
        templates.get_template(name)
    return templates


@pass_context
def _here(context: Context, **changes: object) -> str:
    """This page with another query, from its start unless told otherwise."""
    request: web.Request = context["request"]
    return address(request.rel_url.raw_path, **{**request.query, "after": None, "at": None, **changes})


def _marked(text: str, phrases: list[str]) -> Markup:
    choices = "|".join(re.escape(phrase) for phrase in sorted(phrases, key=len, reverse=True))
    pieces = re.split(rf"(?<!\w)({choices})(?!\w)", plain(text), flags=re.IGNORECASE)
    return Markup().join(
        Markup("<mark>%s</mark>") % piece if place % 2 else piece for place, piece in enumerate(pieces)
    )


def _sentence(message: str) -> Markup:
    """An error's message, with its `commands` set as code."""
    # A file's name keeps its case.
    text = str(escape(plain(re.sub(r"^[a-z](?=[a-z]*:? )", lambda first: first[0].upper(), message))))
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", text) + ("" if text.endswith("?") else "."))
