"""Dumps that make a collection of the published size: in no order, and with long tails of URIs and hosts."""

import json
import random
from itertools import accumulate, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

ENTITIES, URIS = 1_600_000, 22_800_000
WITHOUT_URI = 0.087
MOST_URIS = 5000  # Of one entity.
WORDS = 2003  # A prime whose square exceeds the number of entities, so that pairs of words are unique titles.
HOSTS = 300_000
PROPERTIES = 400
CLASSES = ("SoccerPlayer", "Writer", "Politician", "Village", "River", "Album", "Film", "Company")
# One address in eight needs the whole of unification.
PATHS = (*["/{1}/{2}{0}", "/{1}/{0}/{2}.html"] * 7, "/view.php?id={0}&amp;utm_source={1}", "/%7E{1}/{0}#{2}")

PAGE = (
    "<page>\n<title>{}</title>\n<ns>0</ns>\n<id>1</id>\n{}<revision>\n<id>1</id>\n"
    "<timestamp>2026-01-01T00:00:00Z</timestamp>\n<text>{}</text>\n</revision>\n</page>\n"
)
ARTICLE = "'''{}''' is a subject.&lt;ref&gt;http://news.example/{}&lt;/ref&gt;\n\n== External links ==\n{}"
CLAIM = (
    '"{0}":[{{"mainsnak":{{"snaktype":"value","property":"{0}","datavalue":{{"value":"{1}","type":"string"}},'
    '"datatype":"{2}"}},"type":"statement","rank":"normal"}}]'
)
ITEM = (
    '{{"type":"item","id":"Q{0}","labels":{{"en":{{"language":"en","value":"{1}"}}}},"claims":{{{2}}},'
    '"sitelinks":{{"enwiki":{{"site":"enwiki","title":"{1}"}}}}}},\n'
)
TRIPLE = (
    "<http://dbpedia.org/resource/{}> <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> "
    "<http://dbpedia.org/ontology/{}> .\n"
)


class Dumps(NamedTuple):
    files: dict[str, Path]  # By kind, in the order of import.
    titles: list[str]  # A sample.


def write_dumps(folder: Path, scale: float) -> Dumps:
    """Wikipedia lists most URIs. Half of the entities are in Wikidata too, and one in 32 is bookmarked."""
    chance = random.Random(1)
    words = _words(chance)
    counts = _uri_counts(round(ENTITIES * scale), round(URIS * scale))
    hosts = _hosts(chance, words)
    files = {kind: folder / kind for kind in ("dbpedia", "wikipedia", "wikidata", "bookmarks")}
    types, articles, items, bookmarks = streams = [path.open("w", buffering=2**20) for path in files.values()]
    articles.write("<mediawiki>\n<siteinfo><dbname>enwiki</dbname></siteinfo>\n")
    items.write("[\n")
    titles = []
    for number, count in enumerate(counts):
        first, last = (words[place] for place in divmod(number * 2_654_435 % WORDS**2, WORDS))
        title = f"{first.title()} {last.title()}{' (band)' * (number % 20 == 0)}"
        site = f"http://www.{first}-{last}.example/"
        identifiers = min(count // 3, PROPERTIES) if number % 2 else 0
        bookmarked = count // 2 if number % 32 == 0 else 0
        links = [
            f"* [https://{host}{PATHS[(number + at) % len(PATHS)].format(at, first, last)} About]\n"
            for at, host in enumerate(islice(hosts, max(count - identifiers - bookmarked - 1, 0)))
        ]
        links += [f"* {{{{Official website|{site}}}}}\n"] * (count > 0)
        articles.write(PAGE.format(title, "", ARTICLE.format(title, number, "".join(links))))
        if number % 3 == 0:
            articles.write(PAGE.format(f"{last.title()}, {first}", f'<redirect title="{title}" />\n', ""))
        types.write(TRIPLE.format(title.replace(" ", "_"), CLASSES[number % len(CLASSES)]))
        if number % 2:
            claims = [
                CLAIM.format(f"P{3000 + at}", f"{last}{number}", "external-id") for at in range(identifiers)
            ]
            claims += [CLAIM.format("P856", site, "url")] * (count > 0)
            items.write(ITEM.format(number, title, ",".join(claims)))
        bookmarks.writelines(
            f"2009-03-01\tu{number + user}\t{site}saved/{at}\t{first}_{last}\tband\t{words[at % WORDS]}\n"
            for at in range(bookmarked)
            for user in range(1 + 5 // (at + 1))
        )
        titles += [title] * (number % max(len(counts) // 2000, 1) == 0)
    articles.write("</mediawiki>\n")
    items.write(",\n".join(_formatter(at, words[at]) for at in range(PROPERTIES)) + "\n]\n")
    for stream in streams:
        stream.close()
    return Dumps(files, titles)


def _words(chance: random.Random) -> list[str]:
    syllables = [consonant + vowel for consonant in "bcdfghjklmnprstvwz" for vowel in "aeiou"]
    words = dict.fromkeys(
        "".join(chance.choices(syllables, k=chance.randint(3, 4))) for _ in range(2 * WORDS)
    )
    return list(words)[:WORDS]


def _uri_counts(entities: int, uris: int) -> list[int]:
    """Log-normal: the median entity has half the mean."""
    chance = np.random.default_rng(1)
    weights = np.minimum(chance.lognormal(0, 1.2, entities), MOST_URIS / 7)
    has_uri = chance.random(entities) >= WITHOUT_URI
    weights *= has_uri
    return (chance.multinomial(uris - has_uri.sum(), weights / weights.sum()) + has_uri).tolist()


def _hosts(chance: random.Random, words: list[str]):
    """By Zipf's law."""
    names = [f"{'www.' * (rank % 2)}{words[rank % WORDS]}{rank // WORDS}.example" for rank in range(HOSTS)]
    weights = list(accumulate(1 / rank for rank in range(1, HOSTS + 1)))
    drawn = chance.choices(names, cum_weights=weights, k=1_000_003)
    while True:
        yield from drawn


def _formatter(at: int, word: str) -> str:
    claims = json.loads("{" + CLAIM.format("P1630", f"https://{word}.example/record/$1", "string") + "}")
    return json.dumps({"type": "property", "id": f"P{3000 + at}", "claims": claims})
