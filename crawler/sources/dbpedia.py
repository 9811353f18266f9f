"""DBpedia: the type of an English Wikipedia article's subject."""

import re
from urllib.parse import quote

from msgspec import Struct

from crawler.client import Client, read_json
from crawler.messages import Reply, Request
from crawler.sources.base import Source

ONTOLOGY = "http://dbpedia.org/ontology/"
TYPES = {"Person": "person", "Place": "place", "Organisation": "organisation", "Work": "work"}

# DBpedia escapes only these in its addresses. They include all that could end an IRI in SPARQL.
_ESCAPED = re.compile(r'[\x00-\x20"#%<>?\[\\\]^`{|}]')


class _Term(Struct):
    value: str


class _Bindings(Struct):
    bindings: list[dict[str, _Term]]


class _Answer(Struct):
    results: _Bindings


class Dbpedia(Source):
    name = "dbpedia"
    address = "https://dbpedia.org"
    path = "/sparql"
    rate = 1200  # A fifth of the published 100 a second.
    concurrency = 10

    async def entity_type(self, client: Client, title: str) -> str | None:
        """None if DBpedia gives it none of the four types, or more than one."""
        resource = _ESCAPED.sub(lambda found: quote(found[0]), title.replace(" ", "_"))
        sparql = (
            f"SELECT ?type WHERE {{ <http://dbpedia.org/resource/{resource}> a ?type "
            f'FILTER STRSTARTS(STR(?type), "{ONTOLOGY}") }}'
        )
        request = Request(self.endpoint, {"query": sparql}, {"Accept": "application/sparql-results+json"})
        return await client.call(self.service, request, _read_type)


def _read_type(reply: Reply) -> str | None:
    classes = {term.value for row in read_json(reply, _Answer).results.bindings for term in row.values()}
    types = [name for word, name in TYPES.items() if ONTOLOGY + word in classes]
    return types[0] if len(types) == 1 else None
