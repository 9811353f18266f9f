"""The rows that lists, Wikipedia, DBpedia and Wikidata give: entities, their names and their own links."""

from msgspec import msgpack

from extractors.datasets import dbpedia, wikidata, wikipedia
from extractors.datasets.entities import Listed
from extractors.datasets.formats import FORMATTERS
from extractors.datasets.records import Record
from extractors.uris import unify
from extractors.wikidata import Claim, Item, direct_links, indirect_links
from extractors.wikipedia import subject_key
from uristore.endorsements import short_hash
from uristore.identifiers import DumpedFormatter, Identifiers
from uristore.naming import ListedName, MentionedSubject, PendingRedirect, Sitelinks, TypedSubject
from uristore.subjects import Link, Subject, bare_key, name_rows
from workers.imports.harvest import Harvest
from workers.imports.origin import Origin, checked
from workers.link_votes import wikidata_votes, wikipedia_votes

_decode_listed = msgpack.Decoder(Listed).decode
_decode_claims = msgpack.Decoder(tuple[str, list[tuple[str, str, bool, int | None, int | None]]]).decode
_decode_identifiers = msgpack.Decoder(Identifiers).decode


def from_list(harvest: Harvest, origin: Origin, record: Record) -> None:
    entry = _decode_listed(record[1])
    key = checked(entry.qid or bare_key(entry.name))
    if entry.qid:
        harvest.rows.append(MentionedSubject(key, entry.name, entry.type))
    else:
        harvest.rows += Subject(key, entry.name, entry.type), ListedName(key)
    harvest.rows += name_rows(key, [entry.name], entry.aliases)
    harvest.counts["entities"] += 1


def from_wikipedia(harvest: Harvest, origin: Origin, record: Record) -> None:
    page = wikipedia.read_page(record[1], origin.edition)
    if isinstance(page, wikipedia.Redirect):
        target = checked(subject_key(page.target.partition("#")[0], origin.lang))
        harvest.rows.append(PendingRedirect(target, checked(page.title) + "#" * page.to_section))
        harvest.counts["redirects"] += 1
    elif page:
        key = checked(subject_key(page.title, origin.lang))
        votes = list(wikipedia_votes(key, page.links, origin.lang, origin.seen))
        harvest.rows += Subject(key, page.title), *name_rows(key, [page.title]), *votes
        harvest.cited.update([vote.uri for vote in votes], [uri.key for uri in map(unify, page.cited) if uri])
        harvest.counts["entities"] += 1
        harvest.counts["links"] += len(votes)


def from_dbpedia(harvest: Harvest, origin: Origin, record: Record) -> None:
    instance = dbpedia.read_instance(record[1])
    if not instance or wikipedia.LIST.match(instance.title):
        return
    title = checked(instance.title)
    if instance.lang == "wikidata":
        harvest.rows.append(MentionedSubject(title, title, instance.type))
    else:
        key = subject_key(title, origin.lang or instance.lang)
        harvest.rows += TypedSubject(checked(key), title, instance.type), *name_rows(key, [title])
    harvest.counts["types"] += 1


def from_wikidata(harvest: Harvest, origin: Origin, record: Record) -> None:
    lang = origin.lang or "en"
    is_table = origin.format == FORMATTERS.name
    for entity in (
        [wikidata.read_formatter(record[1])] if is_table else wikidata.read_entities(record[1], lang)
    ):
        if isinstance(entity, Item):
            if entity.is_subject:
                _add_item(harvest, entity, lang, origin.seen)
        elif entity and entity.formatter:
            harvest.rows.append(DumpedFormatter(checked(entity.id), checked(entity.formatter)))
            harvest.counts["formatters"] += 1


def from_identifiers(formatters: list[dict[str, str]], harvest: Harvest, _: Origin, record: Record) -> None:
    item = _decode_identifiers(record[1])
    lang, fields = _decode_claims(item.claims)
    claims = [Claim(*claim) for claim in fields]
    if waiting := sum(not formatters or claim.property not in formatters[0] for claim in claims):
        harvest.counts["identifiers that wait for a formatter"] += waiting
    for some in formatters:
        links = indirect_links(claims, some, lang)
        harvest.rows += wikidata_votes(item.subject, links, item.seen)
        harvest.counts["links from identifiers"] += len(links)


def _add_item(harvest: Harvest, item: Item, lang: str, seen: int) -> None:
    key = checked(item.id)
    articles = {code: title for code, title in (("en", item.english_title), (lang, item.title)) if title}
    rows = [Link(checked(subject_key(title, code)), key) for code, title in articles.items()]
    subject = Subject if item.label else MentionedSubject
    # The article itself is left out, or every entity would have a URI and coverage would say nothing.
    links = [link for link in direct_links(item, lang) if link.origin != "sitelink"]
    harvest.rows += (
        subject(key, item.label or key, item.type, item.description or None, item.sitelinks),
        *rows,
        *name_rows(key, {item.label, item.title or ""}, item.aliases),
        *wikidata_votes(key, links, seen),
    )
    if others := {
        site: title for site, title in item.titles.items() if site.endswith("wiki") and site != "enwiki"
    }:
        harvest.rows.append(Sitelinks(key, msgpack.encode(others)))
    if item.identifiers:
        fields = [(one.property, one.value, one.preferred, one.start, one.end) for one in item.identifiers]
        claims = msgpack.encode((lang, fields))
        harvest.rows.append(Identifiers(key, short_hash(claims), claims, seen))
    harvest.counts["entities"] += 1
    harvest.counts["links"] += len(links)
    harvest.counts["identifiers"] += len(item.identifiers)
