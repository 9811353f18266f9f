"""Checks what a run is given, chooses its engine and divides its queries."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypedDict, cast, get_args

from msgspec import structs
from sqlalchemy import Connection

from crawler.sources.base import Engine
from crawler.sources.registry import LOCAL
from extractors.batches import batched
from extractors.cooccurrence import queries
from extractors.cooccurrence.lists import Names, clean_names
from extractors.cooccurrence.results import NEIGHBOURS, TOP_K, Flags, Method
from extractors.cooccurrence.truth import align_truth
from extractors.cooccurrence.vocabulary import Vocabulary
from extractors.errors import InputError
from extractors.names import name_key, split_title
from uristore.related import known_aliases
from workers.jobs.cooccur.asking import QUERIES, Options
from workers.plan import FINISH, Estimate, Part, Plan, title_of
from workers.sourcing import estimates, sources_for
from workers.workspace import Workspace

MOST_QUERIES = 1_000_000  # Page counts for about 1,400 instances.
MOST_NAMES = 100_000
MOST_HITS = 1000
MOST_NEIGHBOURS = 100
# The queries in a part, and the parts at once. The collection is bound by the CPU, an engine by its limits.
LOCAL_PARTS, REMOTE_PARTS = (100, 2), (10, 16)
# Engines that the user set up come before those that are on by default.
PREFERRED = ("searxng", "serper", "mojeek", "marginalia", "wikipedia")
SAMPLE = 20  # Instances looked up to see whether the collection is about them.


class Choices(TypedDict, total=False):
    synonyms: Mapping[str, Iterable[str]]
    tags: Iterable[str]
    truth: Mapping[str, str]
    method: str | None
    top_k: int
    neighbours: int
    patterns: Iterable[str]
    lang: str
    sources: Sequence[str]
    refresh: bool


def plan(workspace: Workspace, instances: Iterable[str], categories: Iterable[str], choices: Choices) -> Plan:
    vocabulary = _vocabulary(instances, categories, choices)
    method = _method(choices.get("method"))
    patterns = _patterns(method, choices)
    top_k = _within("--top-k", choices.get("top_k", TOP_K), 1, MOST_HITS)
    neighbours = _within("--neighbours", choices.get("neighbours", NEIGHBOURS), 0, MOST_NEIGHBOURS)
    truth = choices.get("truth")
    truth = align_truth(truth, vocabulary.instances, vocabulary.categories) if truth else {}
    engine = _engine(workspace, method, choices.get("sources", ()), vocabulary)
    if (count := queries.count_questions(method, vocabulary, patterns)) > MOST_QUERIES:
        raise InputError(
            f"{method} needs {count:,} queries for these lists, and the limit is {MOST_QUERIES:,}; "
            "shorten them, or leave out --method"
        )
    with workspace.store.read() as connection:
        vocabulary = _with_aliases(connection, vocabulary, method)
    flags = Flags(method, engine.name, top_k, neighbours, patterns, choices.get("lang", "en"))
    size, width = LOCAL_PARTS if engine.name == LOCAL else REMOTE_PARTS
    batches = batched(queries.questions(method, vocabulary, patterns), size)
    parts = [
        Part(QUERIES, position, " ".join(batch[0].phrases), batch, engine.name, width, size=len(batch))
        for position, batch in enumerate(batches)
    ]
    costs = estimates({engine.name: engine}, {engine.name: count})
    if engine.name != LOCAL and method in ("weighted", "dm"):
        costs.append(Estimate("pages", count * top_k, 0))
    return Plan(
        "cooccur",
        title_of(vocabulary.instances, len(vocabulary.instances)),
        Options(flags, vocabulary, truth, workspace.settings.extractor),
        [*parts, Part(FINISH, 0, "counting")],
        [engine.name],
        choices.get("refresh", False),
        costs,
    )


def _vocabulary(instances: Iterable[str], categories: Iterable[str], choices: Choices) -> Vocabulary:
    vocabulary = Vocabulary(
        clean_names(instances, "instance"),
        clean_names(categories, "category"),
        clean_names(choices.get("tags", ()), "tag"),
    )
    if not vocabulary.instances:
        raise InputError("no instance was given; give at least one")
    if len(vocabulary.terms) > MOST_NAMES:
        raise InputError(
            f"the lists have {len(vocabulary.terms):,} names, over the limit of {MOST_NAMES:,}; split them"
        )
    listed, given = Names(vocabulary.terms), choices.get("synonyms", {})
    synonyms: dict[str, list[str]] = {}
    for typed, others in given.items():
        line = clean_names([typed, *clean_names(others, "synonym")], "synonym")
        if name := next(filter(None, map(listed.get, line)), None):
            synonyms.setdefault(name, []).extend(line)
    if given and not synonyms:
        raise InputError(
            f"the synonyms are for names such as {next(iter(given))!r}, which are in none of the lists; "
            "start each line with an instance or a category"
        )
    return structs.replace(vocabulary, synonyms=synonyms)


def _with_aliases(connection: Connection, vocabulary: Vocabulary, method: Method) -> Vocabulary:
    """Leaves out the aliases that are some other term's name."""
    taken = {name_key(spelling.text) for spelling in vocabulary.spellings()}
    plurals = vocabulary.plurals() if method == "weighted" else {}
    aliases = {
        name: free
        for name, known in (plurals | known_aliases(connection, vocabulary.instances)).items()
        if (free := [alias for alias in known if name_key(split_title(alias)[0]) not in taken])
    }
    return structs.replace(vocabulary, aliases=aliases)


def _method(given: str | None) -> Method:
    if (method := (given or "weighted").lower()) not in get_args(Method):
        raise InputError(
            f"there is no method called {given!r}; choose pm, pcm or dm, or none for the default"
        )
    return cast(Method, method)


def _patterns(method: Method, choices: Choices) -> list[str]:
    patterns = clean_names(choices.get("patterns", ()), "pattern")
    if patterns and method != "pm":
        raise InputError("only the pattern method uses patterns; add --method pm")
    for pattern in patterns:
        queries.check_pattern(pattern)
    return patterns or list(queries.PATTERNS if method == "pm" else ())


def _within(flag: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise InputError(f"{flag} is {value}; give a number from {least} to {most:,}")
    return value


def _engine(workspace: Workspace, method: Method, chosen: Sequence[str], vocabulary: Vocabulary) -> Engine:
    engines = {name: one for name, one in sources_for(workspace, chosen).items() if isinstance(one, Engine)}
    if chosen and len(engines) > 1:
        raise InputError(f"counts from {' and '.join(engines)} cannot be mixed; name one engine for each run")
    if not engines:
        raise InputError("none of the sources is a search engine; name one with --source, such as local")
    able = [name for name, engine in engines.items() if not _lacks(engine, method)]
    if not able:
        name, engine = next(iter(engines.items()))
        raise InputError(
            f"{name} gives no {_lacks(engine, method)}, which {method} needs; "
            "choose another method, or an engine that does, such as local"
        )
    if LOCAL in able and len(able) > 1:
        sample = vocabulary.instances[:: max(1, len(vocabulary.instances) // SAMPLE)]
        held = sum(workspace.index.search([split_title(name)[0]], limit=0).total > 0 for name in sample)
        able = [LOCAL] if 2 * held >= len(sample) else [name for name in able if name != LOCAL]
    return engines[next(name for name in (*PREFERRED, *able) if name in able)]


def _lacks(engine: Engine, method: Method) -> str | None:
    if method == "pcm" and not engine.counts:
        return "hit counts"
    return "phrase search" if method in ("pm", "pcm") and not engine.phrases else None
