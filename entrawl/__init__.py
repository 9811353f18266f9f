"""Ranked, dated URIs for a name, consensus lyrics for a song, and categories for lists of names."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from entrawl.public import *  # noqa: F403


def __getattr__(name: str) -> object:
    """The API loads on first use, so that the command line starts quickly."""
    if (name.startswith("_") and name != "__all__") or find_spec(f"{__name__}.{name}"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("entrawl.public"), name)


def __dir__() -> list[str]:
    return list(import_module("entrawl.public").__all__)


for _package in ("workers", "crawler", "uristore", "extractors"):
    _found = find_spec(_package)
    if _found and _found.origin and Path(_found.origin).parents[1] != Path(__file__).parents[1]:
        raise ImportError(
            f"{_found.origin} hides Entrawl's package {_package!r}; rename it, or run python -P"
        )
