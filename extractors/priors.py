"""How much a researcher is likely to want a URI, from 0 to 100, judged by its address alone.

A prior only orders URIs with equal scores, such as the hundreds of identifiers of a famous person.
"""

import re
from functools import lru_cache

from extractors.uris import site

OFFICIAL = 100
ARTICLE = 90  # The entity's own article in the user's Wikipedia.
ENCYCLOPEDIA = 78
MAJOR_DATABASE = 70  # The one that its field looks in first.
DATABASE = 58
PROFILE = 50  # An account, a topic page or a collection: about the entity, but no account of it.
UNKNOWN = 35
CATALOGUE = 10  # Authority records and data for programs.

FOREIGN_PENALTY = 30  # The page is probably in a language that the user did not ask for.
REPEAT_PENALTY = 30  # For each better URI from the same brand.
NATIVE_BONUS = 5
NAMED_BONUS = 4  # Pages for people have words in their address; records have numbers.

# Sites by what they offer, and the language of those whose domain does not tell it.
_SITES = {
    ENCYCLOPEDIA: """
        britannica.com:en oxforddnb.com:en anb.org:en plato.stanford.edu:en iep.utm.edu:en
        sf-encyclopedia.com:en thecanadianencyclopedia.ca:en adb.anu.edu.au teara.govt.nz dib.ie
        encyclopedia.com:en worldhistory.org:en poetryfoundation.org:en oxfordartonline.com:en
        oxfordmusiconline.com:en brockhaus.de deutsche-biographie.de munzinger.de hls-dhs-dss.ch
        universalis.fr larousse.fr treccani.it sapere.it snl.no ne.se lex.dk denstoredanske.dk
        enciclopedia.cat rah.es infopedia.pt itaucultural.org.br bigenc.ru pwn.pl enciklopedija.hr
        kotobank.jp encykorea.aks.ac.kr baike.baidu.com:zh vle.lt esu.com.ua kansallisbiografia.fi
        islamansiklopedisi.org.tr biografischportaal.nl wikipedia.org
    """,
    MAJOR_DATABASE: """
        imdb.com musicbrainz.org discogs.com openlibrary.org orcid.org doi.org nobelprize.org olympedia.org
        openstreetmap.org geonames.org whc.unesco.org opencorporates.com ror.org
    """,
    DATABASE: """
        allmusic.com:en gutenberg.org isfdb.org:en goodreads.com:en imslp.org themoviedb.org allocine.fr
        filmportal.de mobygames.com:en boardgamegeek.com:en dblp.org scholar.google.com arxiv.org
        mathgenealogy.org mathshistory.st-andrews.ac.uk rkd.nl:en moma.org:en transfermarkt.com
        sports-reference.com:en baseball-reference.com:en basketball-reference.com:en espncricinfo.com:en
        pleiades.stoa.org historicengland.org.uk cia.gov:en sec.gov:en bloomberg.com:en
        company-information.service.gov.uk companieshouse.gov.uk congress.gov:en parliament.uk
        ballotpedia.org:en europarl.europa.eu github.com eol.org iucnredlist.org pubchem.ncbi.nlm.nih.gov
    """,
    PROFILE: """
        x.com twitter.com facebook.com instagram.com youtube.com linkedin.com bandcamp.com soundcloud.com
        spotify.com last.fm genius.com nytimes.com:en theguardian.com:en bbc.co.uk bbc.com:en ted.com:en
        c-span.org:en spiegel.de lemonde.fr elpais.com:es commons.wikimedia.org archive.org findagrave.com:en
        npg.org.uk librarything.com:en snaccooperative.org:en rottentomatoes.com:en metacritic.com:en
        crunchbase.com:en
    """,
    CATALOGUE: """
        viaf.org isni.org loc.gov d-nb.info bnf.fr idref.fr worldcat.org oclc.org bne.es ndl.go.jp nla.gov.au
        sbn.it nkp.cz kb.se kb.nl bibsys.no nii.ac.jp getty.edu freebase.com google.com googleapis.com
        wikidata.org dbpedia.org babelnet.org dmoz.org curlie.org toolforge.org wmflabs.org wolframalpha.com
    """,
}
SITES = {
    name: (worth, language)
    for worth, names in _SITES.items()
    for name, _, language in (entry.partition(":") for entry in names.split())
}

# Other sites often say what they are.
_ENCYCLOPEDIC = re.compile(r"en[czt]s?[iy][ck]lop|le[xk]s?i[ck]on|biogra[fp]|dictionar|di[cz]+ionari")
_CATALOGUING = re.compile(
    r"opac|aleph|authorit|autorit|[ck]atalog|thesaur|vocab|ontolog|sparql|/auth/|/resource/|/entity/"
    r"|//(?:id|ids|data|datos|dati|lod|api|purl|aut|libris)\.|\.(?:json|xml|rdf)\b"
)
_HOST = re.compile(r"https?://(?:[^/?#@]*@)?([^/?#:]*)")
_NAME = re.compile(r"\D{4,}")

# Country domains whose language has another code. Most others, such as `de` and `fr`, are their own.
_COUNTRY_LANGUAGES = {
    country: language
    for language, countries in {
        "en": "uk au nz ie us ca za", "de": "at ch", "es": "ar cl mx uy pe", "pt": "br", "nl": "be",
        "sv": "se", "da": "dk", "cs": "cz", "ja": "jp", "ko": "kr", "zh": "cn tw hk", "el": "gr", "he": "il",
        "uk": "ua", "et": "ee", "sl": "si", "sr": "rs", "fa": "ir", "vi": "vn", "ca": "cat", "ar": "eg",
        "": "eu io co tv fm me ai cc ly to",
    }.items()
    for country in countries.split()
}  # fmt: skip
_LANGUAGE_LABEL = re.compile(r"(?://|/)(en|de|fr|es|it|pt|nl|ru|pl|sv|ja|zh|ko)[./]")


def prior(url: str, lang: str, identifier: str = "") -> int:
    """The worth of a URL, or of a formatter URL with the identifier that goes into it."""
    return _worth(url, lang) + (NAMED_BONUS if _NAME.fullmatch(identifier) else 0)


def is_catalogue(url: str) -> bool:
    return _worth(url, "") == CATALOGUE


@lru_cache(maxsize=2**14)  # Wikidata has about 10,000 formatters.
def brand(url: str) -> str:
    """`google` for google.com and google.de alike."""
    domain = site(f"http://{_host(url)}/")
    return domain if domain[-1:].isdigit() else domain.partition(".")[0]


@lru_cache(maxsize=2**14)
def _worth(url: str, lang: str) -> int:
    url = url.lower()
    labels = _host(url).split(".")
    domains = (".".join(labels[start:]) for start in range(len(labels)))
    worth, language = next((SITES[domain] for domain in domains if domain in SITES), (None, ""))
    if worth is None:
        worth = (
            MAJOR_DATABASE
            if _ENCYCLOPEDIC.search(url)
            else CATALOGUE
            if _CATALOGUING.search(url)
            else UNKNOWN
        )
    language = language or _language(url, labels[-1])
    if not language or worth == CATALOGUE:
        return worth
    if language == lang:
        return worth + NATIVE_BONUS
    return worth - (FOREIGN_PENALTY // 2 if language == "en" else FOREIGN_PENALTY)  # Most can read English.


def _language(url: str, top_level: str) -> str:
    if label := _LANGUAGE_LABEL.search(url):
        return label[1]
    return _COUNTRY_LANGUAGES.get(top_level, top_level if len(top_level) == 2 and top_level.isalpha() else "")


def _host(url: str) -> str:
    found = _HOST.match(url)
    return found[1].replace("$1", "").strip(".") if found else ""
