"""`entrawl cooccur`."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

from typer import Option, Typer

from entrawl.cli.options import Detach, DryRun, Json, Refresh, Sources, examples, list_bytes
from entrawl.cli.output import heading, note, print_json, print_table, say

if TYPE_CHECKING:
    from extractors.cooccurrence.results import Answer

T = TypeVar("T")

TAGS_SHOWN = 5
CONFUSED_SHOWN = 5  # Instances named for each confusion.

app = Typer()


@app.command(
    epilog=examples(
        "cooccur --instances artists.txt --categories genres.txt --source local",
        "cooccur --instances artists.txt --categories genres.txt --method dm --truth known.tsv",
    )
)
def cooccur(
    instances: Annotated[Path, Option(metavar="FILE", help="The names, one a line.")],
    categories: Annotated[Path | None, Option(metavar="FILE", help="The categories, one a line.")] = None,
    synonyms: Annotated[
        Path | None, Option(metavar="FILE", help="Lines of a category or instance, then its other names.")
    ] = None,
    tags: Annotated[
        Path | None, Option(metavar="FILE", help="Tags to rank for each instance, one a line.")
    ] = None,
    truth: Annotated[
        Path | None,
        Option(metavar="FILE", help="Lines of an instance and its category, to measure accuracy."),
    ] = None,
    method: Annotated[
        str | None, Option(metavar="pm|pcm|dm", help="A published method, with raw counts.")
    ] = None,
    patterns: Annotated[
        Path | None, Option(metavar="FILE", help="For pm: lines like '[category] such as [instance]'.")
    ] = None,
    top_k: Annotated[int, Option(metavar="N", help="The hits to read for each query.")] = 10,
    neighbours: Annotated[
        int, Option(metavar="N", help="The related instances that have a say in a category.")
    ] = 5,
    lang: Annotated[str, Option(metavar="CODE", help="The language in which to ask a web engine.")] = "en",
    explain: Annotated[bool, Option("--explain", help="Show the snippets behind each answer.")] = False,
    source: Sources = None,
    refresh: Refresh = False,
    detach: Detach = False,
    dry_run: DryRun = False,
    json: Json = False,
) -> None:
    """Categorise, relate and tag names by how they occur together."""
    from functools import partial
    from itertools import chain

    from entrawl.api.cooccur import Cooccurrences
    from entrawl.cli.running import start
    from extractors.cooccurrence import lists
    from extractors.lists import read_names

    def read(file: Path | None, reader: Callable[[bytes, str], T]) -> T | None:
        return reader(list_bytes(file), str(file)) if file else None

    def present(results: Iterable["Answer"]) -> None:
        first = next(rest := iter(results))
        answers = api.answers(first.run, explain=True) if explain and first.date else chain([first], rest)
        (show_json if json else show)(answers)

    with Cooccurrences() as api:
        plan = api.plan_cooccur(
            read(instances, partial(read_names, column=lists.INSTANCE)) or (),
            read(categories, partial(read_names, column=lists.CATEGORY)) or (),
            synonyms=read(synonyms, lists.read_synonyms) or {},
            tags=read(tags, partial(read_names, column=lists.TAG)) or (),
            truth=read(truth, lists.read_truth) or {},
            patterns=read(patterns, lists.read_patterns) or (),
            method=method,
            top_k=top_k,
            neighbours=neighbours,
            lang=lang,
            sources=source or (),
            refresh=refresh,
        )
        if not source:
            note(f"Asking {plan.sources[0]}; --source chooses another engine.")
        # JSON is printed by `present` too, since accuracy and evidence go with it.
        start(api, plan, present, detach=detach, dry_run=dry_run, json=json and (detach or dry_run))


def show(results: Iterable["Answer"]) -> None:
    answers = list(results)
    columns: dict[str, Callable[[Answer], object]] = {
        "instance": lambda one: one.instance,
        "category": lambda one: one.category or ("-" if one.counts else None),
        "confidence": lambda one: one.confidence,
        "problems": lambda one: "; ".join(one.problems),
        "tags": lambda one: ", ".join(tag.name for tag in one.tags[:TAGS_SHOWN]),
        "related": lambda one: ", ".join(other.name for other in one.related),
    }
    columns = {name: cell for name, cell in columns.items() if any(map(cell, answers))}
    print_table(list(columns), ([cell(answer) for cell in columns.values()] for answer in answers))
    for answer in answers:
        for other, snippets in (answer.evidence or {}).items():
            if snippets:
                say()
                heading(f"{answer.instance} and {other}")
            for snippet in snippets:
                say(f"  {snippet.text}\n    {snippet.url}")
    if not any(answer.category or answer.related or answer.tags or answer.problems for answer in answers):
        why = (
            "in a pattern. Give --patterns that suit its language and subject"
            if answers[0].method == "pm"
            else "together. Import more"
        )
        note(f"No page of {answers[0].engine} has these names {why}, or name another --source.")
    _report_accuracy(answers, say)


def show_json(results: Iterable["Answer"]) -> None:
    judged = []
    for answer in results:
        print_json([answer])
        if answer.truth:
            judged.append(answer)
    _report_accuracy(judged, note)


def _report_accuracy(answers: Iterable["Answer"], write: Callable[[str], None]) -> None:
    from extractors.cooccurrence.truth import accuracy

    if (found := accuracy(answers)).judged:
        write(
            f"\nAccuracy: {found.correct / found.judged:.1%} ({found.correct:,} of {found.judged:,}); "
            f"{found.correct_alone / found.judged:.1%} without the neighbours"
        )
    for confusion in found.confusions:
        names = ", ".join(confusion.instances[:CONFUSED_SHOWN]) + ", …" * (
            len(confusion.instances) > CONFUSED_SHOWN
        )
        taken = f"taken for {confusion.answer}" if confusion.answer else "without an answer"
        write(f"{len(confusion.instances):>5}  {confusion.truth} {taken}: {names}")
