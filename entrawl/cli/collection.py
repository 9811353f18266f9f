"""`entrawl uris`, `vote` and `stats`."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Protocol

from typer import Argument, Option, Typer

from entrawl.cli.options import Json, examples
from entrawl.cli.output import heading, note, print_json, print_table, say
from extractors.errors import InputError

if TYPE_CHECKING:
    from uristore.entities import Entity
    from uristore.ranking import RankedUri, Reason
    from uristore.statistics import Coverage

SHOWN = 20  # URIs in a listing for people.
OTHERS_SHOWN = 5
TAGS_SHOWN = 20

app = Typer()
Name = Annotated[str, Argument(metavar="NAME", help="The entity's title, alias or QID, in any letter case.")]


class Named(Protocol):
    @property
    def key(self) -> str: ...
    @property
    def label(self) -> str: ...
    @property
    def type(self) -> str | None: ...
    @property
    def description(self) -> str | None: ...


@app.command(epilog=examples('uris "The Beatles"', "uris Q1299 --year 2005 --limit 5 --explain"))
def uris(
    name: Name,
    year: Annotated[int | None, Option(metavar="YEAR", help="Only URIs that are dated to this year.")] = None,
    tag: Annotated[str | None, Option(metavar="WORD", help="Only URIs with this tag.")] = None,
    source: Annotated[
        str | None, Option(metavar="NAME", help="Only URIs that this source voted for.")
    ] = None,
    limit: Annotated[
        int | None,
        Option(min=0, metavar="N", help=f"The most URIs; 0 for all. By default {SHOWN}, or all with --json."),
    ] = None,
    explain: Annotated[bool, Option("--explain", help="Show each vote's origin, and hidden URIs.")] = False,
    json: Json = False,
) -> None:
    """List an entity's URIs, best first."""
    from entrawl.api.collection import Collection
    from uristore.entities import unknown

    with Collection() as api:
        if not (candidates := api.find(name)):
            note(unknown(name, api.near(name)))
            return
        found = api.uris(candidates[0], year=year, tag=tag, source=source, explain=explain)
        passed_over = [] if found else api.uris(candidates[0])
    _name_the_others(candidates)
    shown = found[: (limit or None) if json or limit is not None else SHOWN]
    if json:
        print_json(shown)
        return
    heading(describe(candidates[0]))
    print_uris(shown, year)
    if not found:
        note(_no_match(passed_over) if passed_over else "It has no URIs yet; `entrawl entity` collects them.")
    elif len(shown) < len(found):
        note(f"{len(found) - len(shown):,} more; --limit 0 lists all.")


@app.command(
    epilog=examples(
        'vote "The Beatles" https://www.beatlesbible.com/ 9 --tag fans --curator ann',
        "vote Q1299 spam.example/beatles --hide",
    )
)
def vote(
    name: Name,
    url: Annotated[str, Argument(metavar="URL", help="Any spelling of the page. A new one is added.")],
    rating: Annotated[
        int | None, Argument(metavar="VOTE", help="From 1 to 10; 5 if nothing else is said.")
    ] = None,
    tag: Annotated[list[str] | None, Option(metavar="WORD", help="Add this tag. Can be repeated.")] = None,
    hide: Annotated[bool, Option("--hide", help="Keep it out of the ranking.")] = False,
    undo: Annotated[bool, Option("--undo", help="Take back your vote, tags and hiding.")] = False,
    curator: Annotated[
        str | None, Option(metavar="NAME", help="Who votes. By default your login name.")
    ] = None,
    json: Json = False,
) -> None:
    """Add, rate, tag or hide a URI. No import changes these votes."""
    from entrawl.api.collection import Collection

    if undo and (rating is not None or tag or hide):
        raise InputError("--undo takes back everything; give it no vote, --tag or --hide")
    curator = _login_name() if curator is None else curator
    with Collection() as api:
        if undo:
            key = api.unvote(name, url, curator=curator)
        else:
            key = api.vote(name, url, rating, curator=curator, tags=tag or (), hide=hide)
        candidates = api.find(name)
        placed = [(at, uri) for at, uri in enumerate(api.uris(name, explain=True), 1) if uri.key == key]
    _name_the_others(candidates)
    if json:
        print_json(uri for _, uri in placed)
    elif not placed or placed[0][1].hidden:
        say(f"{key} is {'hidden' if placed else 'gone'} for {describe(candidates[0])}.")
    else:
        [(place, uri)] = placed
        say(f"{uri.uri} is number {place} for {describe(candidates[0])}, with a score of {uri.score}.")


@app.command(epilog=examples("stats", "stats --refresh --json"))
def stats(
    refresh: Annotated[bool, Option("--refresh", help="Count a large collection again.")] = False,
    json: Json = False,
) -> None:
    """Count entities and URIs, by type and source."""
    from entrawl.api.collection import Collection

    with Collection() as api:
        counted = api.stats(refresh=refresh)
    if counted.stale:
        note("The collection has changed since this count; `entrawl stats --refresh` counts again.")
    if json:
        print_json([counted])
    elif counted.entities:
        moment = datetime.fromtimestamp(counted.counted_at).astimezone()
        say(f"{counted.entities:,} entities and {counted.uris:,} URIs on {moment:%Y-%m-%d at %H:%M}\n")
        print_coverage(counted.coverage)
    else:
        note('The collection is empty. Try `entrawl entity "The Beatles"`, or `entrawl import`.')


def describe(entity: Named) -> str:
    return f"{entity.label} ({', '.join(filter(None, (entity.key, entity.description or entity.type)))})"


def print_uris(found: Iterable["RankedUri"], year: int | None = None) -> None:
    """With `year`, each URI has a link to its copy from that year. A dead one always has its last."""
    for place, uri in enumerate(found, 1):
        votes = ", ".join(f"{source} {vote}" for source, vote in uri.votes.items())
        state = "hidden" if uri.hidden else "dead" if uri.alive is False else ""
        facts = (
            f"score {uri.score}: {votes}",
            _spans(uri.years),
            " ".join(f"#{tag}" for tag in uri.tags),
            state,
        )
        say(f"{place:>3}. {uri.uri}")
        when = year or (uri.years[-1] if uri.alive is False and uri.years else None)
        copy = uri.archived(when) if when else ""
        for line in uri.title, " | ".join(filter(None, facts)), copy, *map(_explain, uri.explanation):
            if line:
                say(f"     {' '.join(line.split())}")


def print_coverage(rows: Iterable["Coverage"]) -> None:
    print_table(
        ("type", "source", "entities", "URIs", "URIs each", "with a URI", "with a shared URI"),
        [
            (r.type, r.source, r.entities, r.uris, r.uris_per_entity, r.with_uri, r.with_shared_uri)
            for r in rows
        ],
    )


def _name_the_others(candidates: Sequence["Entity"]) -> None:
    chosen, *others = candidates
    if others:
        more = f"; and {len(others) - OTHERS_SHOWN:,} more" if len(others) > OTHERS_SHOWN else ""
        listed = "; ".join(map(describe, others[:OTHERS_SHOWN]))
        note(f"Chose {describe(chosen)}. For another, give its key: {listed}{more}.")


def _no_match(found: Sequence["RankedUri"]) -> str:
    """Says what the filters could have matched."""
    choices = {
        "Years": _spans(sorted({year for uri in found for year in uri.years})),
        "Sources": ", ".join(sorted({source for uri in found for source in uri.votes})),
        "Tags": ", ".join(sorted({tag for uri in found for tag in uri.tags})[:TAGS_SHOWN]),
    }
    return " ".join(["No URI matches.", *(f"{name}: {some or 'none'}." for name, some in choices.items())])


def _explain(reason: "Reason") -> str:
    verdict = "hid it" if reason.hidden else reason.vote or "tagged it"
    moments = (datetime.fromtimestamp(at).astimezone() for at in (reason.first_seen, reason.last_seen))
    seen = " to ".join(dict.fromkeys(f"{moment:%Y-%m-%d}" for moment in moments))
    origin = f" ({reason.origin})" if reason.origin else ""
    return f"- {reason.source}{origin}: {verdict}, for {reason.subject}, seen {seen}"


def _spans(years: Sequence[int]) -> str:
    """`2001-2003, 2007`."""
    runs = ([year for _, year in run] for _, run in groupby(enumerate(years), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _login_name() -> str:
    from getpass import getuser

    try:
        return getuser()
    except (KeyError, OSError):
        raise InputError("this account has no login name; say who votes with --curator") from None
