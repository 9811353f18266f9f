"""The usual scripts for reading dumps. `datasets.py KIND FILE` prints the processor seconds and the links."""

import bz2
import gzip
import sys
import time
from urllib.parse import urljoin

import lxml.html
import mwparserfromhell
import mwxml
from qwikidata.entity import WikidataItem, WikidataProperty
from qwikidata.json_dump import WikidataJsonDump
from warcio import ArchiveIterator


def wikidata(path):
    """Names, the article, the type, and the values of URL and identifier statements."""
    for entity in WikidataJsonDump(path):
        if entity["type"] == "property":
            WikidataProperty(entity).get_truthy_claim_group("P1630")
            continue
        item = WikidataItem(entity)
        item.get_label(), item.get_aliases(), item.get_description(), item.get_enwiki_title()
        item.get_truthy_claim_group("P31")
        for name, claims in (entity["claims"] or {}).items():
            # Building only the groups that are needed is the quick way to use this library.
            if claims[0]["mainsnak"].get("datatype") in ("url", "external-id"):
                group = item.get_claim_group(name)
                yield from (
                    claim.mainsnak.datavalue.value
                    for claim in group
                    if claim.rank != "deprecated" and claim.mainsnak.datavalue
                )


def wikipedia(path):
    """The External links section with its templates, and every other address in the article."""
    with {"bz2": bz2.open, ".gz": gzip.open}.get(path[-3:], open)(path, "rb") as file:
        for page in mwxml.Dump.from_file(file):
            if page.namespace == 0 and not page.redirect:
                code = mwparserfromhell.parse(next(iter(page)).text or "")
                code.filter_external_links()
                for section in code.get_sections(matches="external links"):
                    section.filter_templates()
                    yield from (str(link.url) for link in section.filter_external_links())


def warc(path):
    """Each page's links, absolute and with their texts."""
    with open(path, "rb") as file:  # noqa: PTH123
        for record in ArchiveIterator(file):
            if record.rec_type != "response" or "html" not in record.http_headers.get("Content-Type", ""):
                continue
            tree = lxml.html.document_fromstring(record.content_stream().read())
            url = record.rec_headers["WARC-Target-URI"]
            base = urljoin(url, next(iter(tree.xpath("//base/@href")), ""))
            for anchor in tree.iter("a"):
                try:
                    if href := anchor.get("href"):
                        yield urljoin(base, href), " ".join(anchor.text_content().split())
                except ValueError:
                    continue


if __name__ == "__main__":
    started = time.process_time()
    links = sum(1 for _ in globals()[sys.argv[1]](sys.argv[2]))
    print(time.process_time() - started, links)
