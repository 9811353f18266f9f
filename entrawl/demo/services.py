"""Stand-ins that answer in the shape of the real services, as far as Entrawl asks."""

import json
from collections.abc import Callable, Mapping
from urllib.parse import unquote

from aiohttp.web import Response, json_response

from entrawl.demo.content import Content, Item
from extractors.names import name_key
from extractors.wikipedia import HEADINGS

Parameters = Mapping[str, str]
Json = dict[str, object]

PAGE_SIZE = 20
SNIPPET = 240  # Characters.
DBPEDIA_CLASSES = {5: "Person", 515: "Place", 44613: "Place", 215380: "Organisation", 11424: "Work"}


def wikidata(content: Content, path: str, query: Parameters) -> Response:
    if query["action"] == "wbsearchentities":
        name = query["search"]
        found = [
            {"id": item.id, "label": item.label, "description": item.description, "match": {"text": name}}
            for item in content.named.get(name_key(name), ())
        ]
        return json_response({"search": found})
    if "titles" in query:
        item = content.titled.get(query["titles"].replace("_", " "))
        return json_response({"entities": {item.id: _item(item)} if item else {"-1": {"missing": ""}}})
    return json_response({"entities": {key: _entity(content, key) for key in query["ids"].split("|")}})


def wikipedia(content: Content, path: str, query: Parameters) -> Response:
    if query["action"] == "query":
        pages = content.articles.search(query["srsearch"])
        hits = [{"title": page.title, "snippet": page.text} for page in pages[: int(query["srlimit"])]]
        return json_response({"query": {"searchinfo": {"totalhits": len(pages)}, "search": hits}})
    if not (item := content.titled.get(query["page"])):
        return json_response({"error": {"code": "missingtitle"}})
    if query["prop"] == "sections":
        heading = {"index": "1", "line": HEADINGS[item.lang][0].capitalize()}
        return json_response({"parse": {"sections": [heading] if item.links else []}})
    return json_response({"parse": {"externallinks": list(item.links)}})


def dbpedia(content: Content, path: str, query: Parameters) -> Response:
    title = unquote(query["query"].partition("/resource/")[2].partition(">")[0]).replace("_", " ")
    name = DBPEDIA_CLASSES.get(item.instance_of) if (item := content.titled.get(title)) else None
    rows = [{"type": {"value": f"http://dbpedia.org/ontology/{name}"}}] if name else []
    return json_response({"results": {"bindings": rows}})


def searxng(content: Content, path: str, query: Parameters) -> Response:
    start = (int(query["pageno"]) - 1) * PAGE_SIZE
    pages = content.web.search(query["q"])[start : start + PAGE_SIZE]
    return json_response(
        {
            "results": [
                {"url": page.url, "title": page.title, "content": page.text[:SNIPPET]} for page in pages
            ]
        }
    )


def lrclib(content: Content, path: str, query: Parameters) -> Response:
    tracks = content.tracks.get((name_key(query["artist_name"]), name_key(query["track_name"])), [])
    if path.startswith("api/search"):
        return json_response(tracks)
    for track in tracks:
        if query.get("album_name", track["albumName"]) == track["albumName"]:
            return json_response(track)
    return json_response({"name": "TrackNotFound"}, status=404)


def cdx(content: Content, path: str, query: Parameters) -> Response:
    if path.startswith("cdx"):
        page = content.pages.get(query["url"])
        rows = [
            {"url": query["url"], "timestamp": f"{year}0615120000", "status": "200"}
            for year in (page.years if page else ())
        ]
        return Response(text="".join(json.dumps(row) + "\n" for row in rows))
    if (page := content.pages.get(path.partition("/")[2])) and page.years:
        headers = {"Memento-Datetime": f"Mon, 15 Jun {path[:4]} 12:00:00 GMT"}
        return Response(text=page.html, content_type="text/html", headers=headers)
    return Response(status=404)


SERVICES: dict[str, Callable[[Content, str, Parameters], Response]] = {
    service.__name__: service for service in (wikidata, wikipedia, dbpedia, searxng, lrclib, cdx)
}


def _entity(content: Content, key: str) -> Json:
    if key in content.formatters:
        return {"type": "property", "id": key, "claims": {"P1630": _claim("string", content.formatters[key])}}
    return _item(content.items[key]) if key in content.items else {"id": key, "missing": ""}


def _item(item: Item) -> Json:
    claims = {key: _claim("external-id", value) for key, value in item.identifiers.items()}
    claims["P31"] = _claim("wikibase-item", {"numeric-id": item.instance_of})
    if item.website:
        claims["P856"] = _claim("url", item.website)
    return {
        "type": "item",
        "id": item.id,
        "labels": {item.lang: {"value": item.label}},
        "descriptions": {item.lang: {"value": item.description}},
        "aliases": {item.lang: [{"value": alias} for alias in item.aliases]},
        "sitelinks": {f"{item.lang}wiki": {"title": item.title, "url": item.article}} if item.title else {},
        "claims": claims,
    }


def _claim(datatype: str, value: object) -> list[Json]:
    return [{"rank": "normal", "mainsnak": {"datatype": datatype, "datavalue": {"value": value}}}]
