"""The sources that a job may ask, and what their limits make of its time."""

from collections.abc import Mapping, Sequence

from crawler.sources.base import Source
from crawler.sources.registry import LOCAL, enabled_sources, why_off
from extractors.errors import InputError
from workers.plan import Estimate
from workers.workspace import Workspace


def sources_for(workspace: Workspace, chosen: Sequence[str] = ()) -> dict[str, Source]:
    """The chosen sources by name, or with no choice all that are enabled."""
    if chosen and isinstance(chosen, str):
        raise InputError(f"the sources are one text; give a list, such as [{chosen!r}]")
    settings = workspace.settings
    sources = enabled_sources(settings.sources, settings.contact)
    local = settings.sources.get(LOCAL)
    if (not local or local.enabled is not False) and (not chosen or LOCAL in chosen):
        from workers.local import Local  # Only jobs that may search it load tantivy.

        sources = {LOCAL: Local(workspace.index), **sources}
    for name in chosen:
        if name not in sources:
            raise InputError(why_off(name, settings.sources))
    return {name: source for name, source in sources.items() if not chosen or name in chosen}


def estimates(sources: Mapping[str, Source], requests: Mapping[str, int]) -> list[Estimate]:
    """Sources that share a limit, as Wikimedia's do, each take as long as all of them together."""

    def seconds(name: str) -> float:
        service = sources[name].service
        shared = sum(
            count for other, count in requests.items() if sources[other].service.name == service.name
        )
        return max(shared - 1, 0) * 60 / service.rate if service.rate else 0

    return [Estimate(name, count, seconds(name)) for name, count in requests.items() if count]
