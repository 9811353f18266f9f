"""`entrawl evaluate`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from entrawl.cli.collection import print_coverage
from entrawl.cli.options import Detach, DryRun, Json, Refresh, examples
from entrawl.cli.output import heading, note, print_json, print_table, say
from extractors.errors import InputError

if TYPE_CHECKING:
    from uristore.evaluation import Comparison, Evaluation

app = Typer()


@app.command(epilog=examples("evaluate", "evaluate --engine searxng --sample 500"))
def evaluate(
    engine: Annotated[
        str | None, Option(metavar="NAME", help="Instead, compare with this engine's first ten results.")
    ] = None,
    sample: Annotated[
        int | None, Option(min=1, metavar="N", help="Entities to ask the engine about. By default 100.")
    ] = None,
    lang: Annotated[str, Option(metavar="CODE", help="The language in which to ask the engine.")] = "en",
    refresh: Refresh = False,
    detach: Detach = False,
    dry_run: DryRun = False,
    json: Json = False,
) -> None:
    """Measure coverage, overlap, MRR and nDCG."""
    from entrawl.api.evaluate import SAMPLE, Evaluations

    if not engine and (sample or detach or dry_run):
        raise InputError("--sample, --detach and --dry-run are for the comparison; add --engine NAME")
    with Evaluations() as api:
        if engine:
            from entrawl.cli.running import start

            plan = api.plan_compare(engine, sample=sample or SAMPLE, lang=lang, refresh=refresh)
            start(api, plan, show, detach=detach, dry_run=dry_run, json=json)
        elif json:
            print_json([api.evaluate()])
        else:
            _print_tables(api.evaluate())


def show(results: Iterable["Comparison"]) -> None:
    print_table(
        ("engine", "entities", "top URI found", "mean position", "recall"),
        [(r.engine, r.entities, r.top_found, r.mean_position, r.recall) for r in results],
    )


def _print_tables(result: "Evaluation") -> None:
    if not result.quality:
        note('The collection has no URIs. Try `entrawl entity "The Beatles"`, or `entrawl import`.')
        return
    heading("Coverage (wiki is Wikipedia and Wikidata)")
    print_coverage(result.coverage)
    say()
    heading("Rank of a source's URIs in the merge of the others")
    print_table(
        ("type", "source", "MRR", "nDCG"), [(r.type, r.source, r.mrr, r.ndcg) for r in result.quality]
    )
    if result.overlap:
        say()
        heading("Overlap")
        rows = [(r.type, r.source, r.other, r.uris, r.share) for r in result.overlap]
        print_table(("type", "source", "also in", "URIs", "share"), rows)
    if by_vote := result.bookmark_overlap:
        say()
        heading("Share of bookmarks that other sources have, by vote")
        print_table(
            ("vote", "URIs", *by_vote[0].shares), [(r.vote, r.uris, *r.shares.values()) for r in by_vote]
        )
