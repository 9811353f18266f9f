"""Small files in the formats that `entrawl import` reads."""

import gzip
import json
from xml.sax.saxutils import escape, quoteattr


def wiki_page(title, text="", ns=0, redirect=None):
    target = f"<redirect title={quoteattr(redirect)} />" if redirect else ""
    revision = f'<revision><id>1</id><text xml:space="preserve">{escape(text)}</text></revision>'
    return f"  <page>\n<title>{escape(title)}</title><ns>{ns}</ns><id>1</id>{target}\n{revision}\n  </page>\n"


def wiki_head(lang="en"):
    return (
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10">\n'
        f"<siteinfo><sitename>Wikipedia</sitename><dbname>{lang}wiki</dbname><namespaces>"
        '<namespace key="1">Talk</namespace></namespaces></siteinfo>\n'
    )


def wiki_dump(*pages, lang="en"):
    return f"{wiki_head(lang)}{''.join(pages)}</mediawiki>\n".encode()


def statement(name, value, datatype, rank="normal", start=None, end=None):
    def time(year):
        return [
            {"datatype": "time", "datavalue": {"value": {"time": f"+{year}-01-01T00:00:00Z", "precision": 9}}}
        ]

    snak = {"snaktype": "value", "property": name, "datatype": datatype, "datavalue": {"value": value}}
    period = {key: time(year) for key, year in (("P580", start), ("P582", end)) if year}
    return {"mainsnak": snak, "type": "statement", "rank": rank, "qualifiers": period}


def item(qid, label, *statements, aliases=(), lang="en", **sitelinks):
    claims = {}
    for one in statements:
        claims.setdefault(one["mainsnak"]["property"], []).append(one)
    return {
        "type": "item",
        "id": qid,
        "labels": {lang: {"language": lang, "value": label}},
        "aliases": {lang: [{"language": lang, "value": alias} for alias in aliases]},
        "claims": claims,
        "sitelinks": {site: {"site": site, "title": title} for site, title in sitelinks.items()},
    }


def formatter(name, url):
    return {"type": "property", "id": name, "claims": {"P1630": [statement("P1630", url, "string")]}}


def wikidata_dump(*entities):
    return ("[\n" + ",\n".join(map(json.dumps, entities)) + "\n]\n").encode()


def triple(title, kind, host="dbpedia.org"):
    predicate = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"
    return f"<http://{host}/resource/{title}> {predicate} <http://dbpedia.org/ontology/{kind}> .\n"


def warc_record(kind, url, content, date="2010-05-01T10:00:00Z", content_type="application/http"):
    fields = (
        f"WARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\nWARC-Date: {date}\r\nContent-Type: {content_type}"
    )
    return f"WARC/1.0\r\n{fields}\r\nContent-Length: {len(content)}\r\n\r\n".encode() + content + b"\r\n\r\n"


def http(body, status=200, headers="Content-Type: text/html\r\n"):
    return f"HTTP/1.1 {status} X\r\n{headers}\r\n".encode() + (
        body.encode() if isinstance(body, str) else body
    )


def response(url, body, year=2010, **reply):
    return warc_record("response", url, http(body, **reply), f"{year}-05-01T10:00:00Z")


def linking(url, links, year=2010):
    anchors = "".join(f'<a href="{href}">{text}</a> ' for href, text in links)
    return response(url, f"<title>Links</title><p>Some pages that we like: {anchors}</p>", year)


def warc_gz(*records):
    return b"".join(gzip.compress(record, 1, mtime=0) for record in records)
