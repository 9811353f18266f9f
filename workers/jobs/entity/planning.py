"""Planning an entity job: its parts, and the requests that they will take."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from crawler.sources.base import Archive, Engine, Source
from crawler.sources.registry import LOCAL
from extractors.batches import batched
from extractors.errors import InputError
from extractors.names import name_key
from uristore import documents
from workers.jobs.entity.resolving import qid_of
from workers.jobs.entity.values import COLLECT, Options, Wanted, paced
from workers.plan import FINISH, Estimate, Part, Plan, title_of
from workers.sourcing import estimates, sources_for
from workers.workspace import Workspace

LONGEST_NAME = 250  # Characters; Wikidata's own limit.
QIDS_AT_ONCE = 25  # Half of what Wikidata allows, because famous items take 300 kB each.
EDITION = re.compile(r"(?!mul$)[a-z]{2,3}(?:-[a-z]+)*|simple")
DATABASES = {"wikidata", "dbpedia"}


def plan(workspace: Workspace, names: Sequence[str], chosen: Sequence[str], options: Options) -> Plan:
    _check(names, options)
    sources = sources_for(workspace, chosen)
    asked = [one for one in sources.values() if isinstance(one, Engine) or one.name in DATABASES]
    if not asked and not any(isinstance(source, Archive) for source in sources.values()):
        raise InputError("none of the chosen sources knows about entities; try --source wikidata")
    with workspace.store.read() as connection:
        options.local = LOCAL in chosen or documents.any_imported(connection)
    qids = list(dict.fromkeys(filter(None, map(qid_of, names))))
    batch_of = {qid: batch for batch in batched(qids, QIDS_AT_ONCE) for qid in batch}
    parts = [
        paced(Part(COLLECT, position, name, Wanted(name, batch_of.get(qid_of(name) or "", []))), asked)
        for position, name in enumerate(names)
    ]
    if not asked:
        parts.append(Part(FINISH, 0, "archives"))
    costs = estimates(sources, _requests(sources, len(names), len(qids), options))
    if options.pages and {source.name for source in asked} - {LOCAL}:
        # Most entities have a page on one busy host, their Wikipedia.
        seconds = (len(names) - 1) * workspace.settings.host_delay
        costs.append(Estimate("pages", len(names) * options.pages, seconds))
    return Plan("entity", title_of(names, len(names)), options, parts, chosen, options.refresh, costs)


def _check(names: Sequence[str], options: Options) -> None:
    if not EDITION.fullmatch(options.lang):
        raise InputError(f"{options.lang!r} is not the code of a Wikipedia; use one such as en, de or pt")
    if min(options.pages, options.dates) < 0:
        raise InputError("the numbers of URIs to read and to date cannot be negative")
    for name in names:
        if len(name) > LONGEST_NAME or not name_key(name).strip("\0"):
            raise InputError(f"{name[:40]!r} is no name; give 1 to {LONGEST_NAME} characters")


def _requests(sources: Mapping[str, Source], entities: int, qids: int, options: Options) -> dict[str, int]:
    engines = [name for name, source in sources.items() if isinstance(source, Engine)]
    requests = Counter(dict.fromkeys(engines, entities))
    # A search and a fetch for each name. A QID needs a search only to warn the engines of its namesakes.
    requests["wikidata"] += 2 * (entities - qids) + math.ceil(qids / QIDS_AT_ONCE) + (qids if engines else 0)
    requests["wikidata"] += math.isqrt(4 * entities)  # Formatter URLs, of which ever fewer are new.
    requests["wikipedia"] += 2 * entities
    requests["dbpedia"] += entities
    for name, source in sources.items():
        if isinstance(source, Archive):
            requests[name] += entities * options.dates * source.requests_per_url
    return {name: requests[name] for name in sources if name != LOCAL}
