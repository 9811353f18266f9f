"""DBpedia's instance types, one triple a line."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from urllib.parse import unquote

from msgspec import Struct

TRIPLE = re.compile(rb"<([^>]+)>\s+<([^>]+)>\s+(?:<([^>]+)>|\".*\"\S*)\s*(?:<[^>]*>\s*)?\.")
RESOURCE = re.compile(r"https?://(?:([a-z-]+)\.)?dbpedia\.org/resource/(.+)")
CLASS = re.compile(rb"https?://(?:dbpedia\.org/ontology|schema\.org|xmlns\.com/foaf/0\.1)/(\w+)")
ESCAPE = re.compile(r"\\u(?![dD][89a-fA-F])([0-9a-fA-F]{4})|\\U(000[1-9a-fA-F][0-9a-fA-F]{4})")


class Instance(Struct, gc=False):
    title: str
    lang: str  # `wikidata` in the edition whose titles are QIDs.
    type: str


def read_instance(line: bytes) -> Instance | None:
    """None unless the triple makes an article a person, a place, an organisation or a work."""
    triple = TRIPLE.match(line)
    if not triple:
        raise ValueError("the line is not a triple, or is cut off")
    kind = CLASS.fullmatch(triple[3] or b"")
    entity_type = kind and triple[2].endswith(b"#type") and _types().get(kind[1].decode())
    resource = entity_type and RESOURCE.fullmatch(triple[1].decode())
    # A double underscore marks a part of an infobox, such as one of a footballer's clubs.
    if not entity_type or not resource or "__" in resource[2]:
        return None
    title = unquote(ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), resource[2]))
    return Instance(title.replace("_", " "), resource[1] or "en", entity_type)


@cache
def _types() -> dict[str, str]:
    table = tomllib.loads(files(__package__).joinpath("dbpedia_classes.toml").read_text("utf-8"))
    return {name: entity_type for entity_type, names in table.items() for name in names.split()}
