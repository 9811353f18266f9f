"""`entrawl search`."""

import sys
from typing import Annotated

from typer import Argument, Option, Typer

from entrawl.cli.options import Json, examples
from entrawl.cli.output import heading, note, print_json, say

app = Typer()


@app.command(
    epilog=examples("search harbour festival --year 2004", 'search --phrase "rock and roll" --count')
)
def search(
    query: Annotated[
        list[str] | None, Argument(metavar="QUERY", help="Words that a document must all hold.")
    ] = None,
    phrase: Annotated[bool, Option("--phrase", help="The words must stand together, in order.")] = False,
    year: Annotated[int | None, Option(metavar="YEAR", help="Only documents dated in this year.")] = None,
    limit: Annotated[int, Option(min=0, metavar="N", help="The most documents; 0 for all.")] = 10,
    count: Annotated[bool, Option("--count", help="Print only the number of documents.")] = False,
    rebuild: Annotated[bool, Option("--rebuild", help="First make the index anew from the store.")] = False,
    json: Json = False,
) -> None:
    """Search the text of everything that was crawled or imported."""
    from entrawl.api.cooccur import Cooccurrences

    most = 0 if count else limit or sys.maxsize
    with Cooccurrences() as api:
        if rebuild:
            note(f"Documents indexed: {api.rebuild_index():,}.")
            if not query:
                return
        found = api.search(" ".join(query or ()), phrase=phrase, year=year, limit=most)
    if count:
        print_json([{"total": found.total} if json else found.total])
        return
    if json:
        print_json(found.hits)
    else:
        for hit in found.hits:
            heading(" ".join(hit.title.split()) or hit.url)
            capture = f"{hit.file} at {hit.offset or 0}" if hit.file else None
            say("  ".join(filter(None, (hit.url, hit.date and hit.date[:10], capture))))
            say(f"{hit.snippet}\n")
    if found.total:
        note(f"Documents: {len(found.hits):,} of {found.total:,}.")
    else:
        note("No document matches. `entrawl import` and `entrawl crawl` add documents.")
