"""Which sources exist, and which of them the settings switch on."""

from collections.abc import Mapping
from functools import cache
from pkgutil import resolve_name

from crawler.sources.base import Source
from crawler.sources.settings import SourceSettings
from extractors.errors import InputError

LOCAL = "local"  # The user's own collection. It reads the store, so `workers` builds it.
PLUGIN_GROUP = "entrawl.sources"

# Named, not imported: every command reads the settings, and few need the network.
BUILT_IN = {
    "wikidata": "crawler.sources.wikidata:Wikidata",
    "wikipedia": "crawler.sources.wikipedia:Wikipedia",
    "dbpedia": "crawler.sources.dbpedia:Dbpedia",
    "arquivo": "crawler.sources.arquivo:Arquivo",
    "mwmbl": "crawler.sources.mwmbl:Mwmbl",
    "lrclib": "crawler.sources.lrclib:Lrclib",
    "wayback": "crawler.sources.wayback:Wayback",
    "commoncrawl": "crawler.sources.commoncrawl:CommonCrawl",
    "searxng": "crawler.sources.searxng:Searxng",
    "marginalia": "crawler.sources.marginalia:Marginalia",
    "mojeek": "crawler.sources.mojeek:Mojeek",
    "serper": "crawler.sources.serper:Serper",
    "cdx": "crawler.sources.cdx:Cdx",
}


def source_names() -> list[str]:
    return [LOCAL, *_classes()]


def enabled_sources(settings: Mapping[str, SourceSettings], contact: str | None) -> dict[str, Source]:
    """Keyless sources are on unless switched off; the others are on once they are configured."""
    sources = {}
    for name in _classes():
        own = settings.get(name, SourceSettings())
        if own.enabled is False:
            continue
        kind = source_class(name)
        if kind.needs is None or getattr(own, kind.needs):
            sources[name] = kind(own, contact)
        elif own.enabled:
            raise InputError(why_off(name, settings))
    return sources


def why_off(name: str, settings: Mapping[str, SourceSettings]) -> str:
    """A message for a user who asked for a source that is not enabled."""
    if name not in source_names():
        return f"there is no source called {name!r}; choose from {', '.join(source_names())}"
    variable = f"ENTRAWL_SOURCES__{name.upper()}__"
    if name in settings and settings[name].enabled is False:
        return f"the source {name} is switched off; set {variable}ENABLED=true"
    return f"the source {name} is not configured; set {variable}{str(source_class(name).needs).upper()}"


def source_class(name: str) -> type[Source]:
    try:
        kind: type[Source] = resolve_name(_classes()[name])
    except (ImportError, AttributeError) as error:
        raise InputError(
            f"cannot load the source {name}: {error}; repair its package, "
            f"or set ENTRAWL_SOURCES__{name.upper()}__ENABLED=false"
        ) from error
    return kind


@cache
def _classes() -> dict[str, str]:
    from importlib.metadata import entry_points  # Slow to import.

    plugins = {plugin.name: plugin.value for plugin in entry_points(group=PLUGIN_GROUP)}
    return BUILT_IN | {name: plugins[name] for name in sorted(plugins.keys() - {LOCAL, *BUILT_IN})}
