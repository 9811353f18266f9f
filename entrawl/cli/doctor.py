"""`entrawl doctor` and `entrawl prune`."""

from typing import Annotated

from typer import Exit, Option, Typer

from entrawl.cli.options import Json, examples
from entrawl.cli.output import print_json, say

app = Typer()


@app.command(epilog=examples("doctor"))
def doctor(json: Json = False) -> None:
    """Check settings, disk, store, Redis, workers and sources, and name the fixes."""
    from entrawl.api.upkeep import Upkeep

    failed = False
    with Upkeep() as api:
        for check in api.doctor():
            failed |= check.status == "failed"
            if json:
                print_json([check])
            else:
                say(f"{check.status:<8} {check.name:<12} {check.finding}")
    raise Exit(int(failed))


@app.command(epilog=examples("prune", "prune --days 0 --compact"))
def prune(
    days: Annotated[
        float | None, Option(metavar="N", help="Keep this many days. By default ENTRAWL_KEEP_DAYS.")
    ] = None,
    compact: Annotated[bool, Option("--compact", help="Also give the space back to the system.")] = False,
    json: Json = False,
) -> None:
    """Remove old finished jobs and kept replies. URIs, documents and lyrics stay."""
    from entrawl.api.upkeep import Upkeep

    with Upkeep() as api:
        pruned = api.prune(days, compact=compact)
    if json:
        print_json([pruned])
    else:
        say(f"Removed: finished jobs {pruned.jobs:,}, kept replies {pruned.replies:,}.")
