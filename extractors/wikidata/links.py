"""The votes that an item gives: direct for its URLs, indirect for its identifiers."""

import re
from collections.abc import Iterable, Mapping
from urllib.parse import quote

from msgspec import Struct

from extractors.priors import ARTICLE, OFFICIAL, REPEAT_PENALTY, brand, prior
from extractors.wikidata.reader import Claim, Item

# Wildemann & Holzmann 2019.
DIRECT_VOTE = 10
INDIRECT_VOTE = 5

OFFICIAL_WEBSITE = "P856"
# A company may list its site once for each country. Only so many of one brand vote in full.
FULL_VOTES_PER_BRAND = 2
# URLs for programs and small print, which do not describe the subject: feeds, endpoints, ontology terms,
# data files, bug trackers, privacy policies, terms of service and job pages.
SIDE_URLS = {
    *("P1019", "P5305", "P6269", "P1628", "P1709", "P2235", "P2236", "P2888", "P3950", "P1325"),
    *("P1401", "P7101", "P7014", "P10311"),
}

# Some formatters go through a redirecting tool that names the real site in a parameter.
_REDIRECTOR = re.compile(r"wikidata-externalid-url.*[?&]url_prefix=(https?://[^&]+)")
# Unification drops such a fragment, which would leave every item with the same page.
_ONLY_IN_FRAGMENT = re.compile(r"[^$#]*#(?![!/])")
_IMDB_FOLDERS = {"nm": "name/", "tt": "title/", "co": "company/", "ev": "event/", "ch": "character/"}
_URL_SAFE = re.compile(r"[\w./~-]*", re.ASCII).fullmatch


class Link(Struct, frozen=True, gc=False):
    url: str
    vote: int
    prior: int  # Breaks ties between equal scores; see `extractors.priors`.
    origin: str  # The property, or `sitelink`.
    start: int | None = None
    end: int | None = None


def direct_links(item: Item, lang: str) -> list[Link]:
    """The item's own URLs, the present official site first, and its Wikipedia article."""
    links: list[Link] = []
    seen: dict[str, int] = {}
    for claim in sorted(item.urls, key=_standing):
        if not claim.value.startswith(("http://", "https://")):
            continue
        repeats = _count(seen, brand(claim.value))
        if claim.property in SIDE_URLS:
            vote, worth = INDIRECT_VOTE, 0
        else:
            vote = DIRECT_VOTE if repeats < FULL_VOTES_PER_BRAND else INDIRECT_VOTE
            is_present_site = claim.property == OFFICIAL_WEBSITE and claim.end is None
            worth = OFFICIAL - bool(links) if is_present_site else prior(claim.value, lang)
        links.append(_link(claim, claim.value, vote, worth, repeats))
    if item.title:
        url = item.article or f"https://{lang}.wikipedia.org{article_path(item.title)}"
        links.append(Link(url, DIRECT_VOTE, ARTICLE, "sitelink"))
    return links


def indirect_links(
    identifiers: Iterable[Claim], formatters: Mapping[str, str | None], lang: str
) -> list[Link]:
    """One item's identifiers as URLs. Each further one on a site is worth less, so that sites take turns."""
    links = []
    seen: dict[str, int] = {}
    for claim in sorted(identifiers, key=_standing):
        if (formatter := formatters.get(claim.property)) and not _ONLY_IN_FRAGMENT.match(formatter):
            pattern = _pattern(formatter)
            repeats = _count(seen, brand(pattern))
            url = identifier_url(formatter, claim.value)
            links.append(_link(claim, url, INDIRECT_VOTE, prior(pattern, lang, claim.value), repeats))
    return links


def article_path(title: str) -> str:
    return "/wiki/" + quote(title.replace(" ", "_"), safe="/:,()!*;@$")


def identifier_url(formatter: str, identifier: str) -> str:
    pattern = _pattern(formatter)
    if pattern is not formatter:  # The redirector closes up the groups of digits in an ISNI.
        identifier = identifier.replace(" ", "")
    if pattern.endswith("imdb.com/$1") and identifier[:2] in _IMDB_FOLDERS:
        identifier = f"{_IMDB_FOLDERS[identifier[:2]]}{identifier}/"
    return pattern.replace("$1", identifier if _URL_SAFE(identifier) else quote(identifier))


def _pattern(formatter: str) -> str:
    redirected = "url_prefix=" in formatter and _REDIRECTOR.search(formatter)
    return f"{redirected[1]}$1" if redirected else formatter


def _standing(claim: Claim) -> tuple[bool, bool, bool, int]:
    """Present before former, preferred before normal, and old properties, which are major, before new."""
    is_official = claim.property == OFFICIAL_WEBSITE
    return not is_official, claim.end is not None, not claim.preferred, int(claim.property[1:])


def _count(seen: dict[str, int], name: str) -> int:
    seen[name] = count = seen.get(name, -1) + 1
    return count


def _link(claim: Claim, url: str, vote: int, worth: int, repeats: int) -> Link:
    return Link(url, vote, max(worth - REPEAT_PENALTY * repeats, 0), claim.property, claim.start, claim.end)
