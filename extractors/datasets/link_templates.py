"""Wikipedia's common link templates, which make an address out of an identifier."""

import re
from urllib.parse import quote

# Each address takes the first argument. `{:0>7}` pads it with zeros.
ADDRESSES = {
    "https://www.imdb.com/name/nm{:0>7}/": "imdb name, imdb nom, imdb nombre, imdb nome, imdb naam, imdb имя",
    "https://www.imdb.com/title/tt{:0>7}/": "imdb title, imdb episode, imdb titre, imdb título, imdb titel, "
    "imdb titolo, imdb film, imdb фильм",
    "https://www.imdb.com/company/co{:0>7}/": "imdb company",
    "https://www.imdb.com/event/ev{:0>7}/": "imdb event",
    "https://twitter.com/{}": "twitter",
    "https://www.facebook.com/{}": "facebook",
    "https://www.instagram.com/{}/": "instagram",
    "https://myspace.com/{}": "myspace",
    "https://soundcloud.com/{}": "soundcloud",
    "https://github.com/{}": "github",
    "https://www.youtube.com/watch?v={}": "youtube",
    "https://curlie.org/{}": "curlie, dmoz",
    "https://www.discogs.com/artist/{}": "discogs artist",
    "https://www.discogs.com/master/{}": "discogs master",
    "https://www.discogs.com/release/{}": "discogs release",
    "https://musicbrainz.org/artist/{}": "musicbrainz artist",
    "https://musicbrainz.org/release-group/{}": "musicbrainz release group",
    "https://www.allmusic.com/artist/{}": "allmusic",
    "https://www.allmovie.com/movie/v{}": "allmovie title, amg movie",
    "https://www.rottentomatoes.com/m/{}": "rotten tomatoes, rotten-tomatoes",
    "https://www.metacritic.com/movie/{}": "metacritic film",
    "https://www.boxofficemojo.com/movies/?id={}.htm": "mojo title",
    "https://www.tcm.com/tcmdb/title/{}": "tcmdb title",
    "https://www.ibdb.com/broadway-cast-staff/{}": "ibdb name",
    "https://www.isfdb.org/cgi-bin/ea.cgi?{}": "isfdb name",
    "https://www.findagrave.com/memorial/{}": "find a grave, findagrave",
    "https://www.gutenberg.org/author/{}": "gutenberg author",
    "https://www.gutenberg.org/ebooks/{}": "gutenberg, gutenberg book",
    "https://openlibrary.org/authors/{}": "ol author",
    "https://www.goodreads.com/author/show/{}": "goodreads author",
    "https://www.worldcat.org/identities/{}": "worldcat id",
    "https://scholar.google.com/citations?user={}": "google scholar id",
    "https://mathgenealogy.org/id.php?id={}": "mathgenealogy",
    "https://mathshistory.st-andrews.ac.uk/Biographies/{}/": "mactutor, mactutor biography",
    "https://plato.stanford.edu/entries/{}/": "sep, sep entry",
    "https://iep.utm.edu/{}/": "iep",
    "https://bioguide.congress.gov/search/bio/{}": "congbio",
    "https://www.theguardian.com/{}": "guardian topic, guardiantopic",
    "https://www.openstreetmap.org/relation/{}": "osmrelation, osmrelation-inline",
    "https://www.olympedia.org/athletes/{}": "olympedia",
    "https://d-nb.info/gnd/{}": "dnb-portal",
}
TEMPLATES = {name: address for address, names in ADDRESSES.items() for name in names.split(", ")}
# These take an address, which editors often write without its scheme.
OFFICIAL = re.compile(
    r"official(?: ?website| site| homepage| url)?|url|offizielle website|site officiel|página web|"
    r"sitio oficial|sito ufficiale|(?:site )?oficial|официальный сайт|"
    r"公式サイト|官方网站|官方網站|공식 웹사이트"
)
# Arguments that choose another kind of page.
VARIANTS = {
    ("youtube", "user"): "https://www.youtube.com/user/{}",
    ("youtube", "u"): "https://www.youtube.com/user/{}",
    ("youtube", "channel"): "https://www.youtube.com/channel/{}",
    ("youtube", "c"): "https://www.youtube.com/channel/{}",
    ("youtube", "handle"): "https://www.youtube.com/@{}",
}
FIRST_ARGUMENT = ("1", "id", "url", "mbid", "artist", "master", "release", "no")
IMDB_ID = re.compile(r"(nm|tt|co|ev)?(\d+)")
IMDB_KINDS = {"nm": "imdb name", "tt": "imdb title", "co": "imdb company", "ev": "imdb event"}
NESTED = re.compile(r"\{\{[^{}]*\}\}|\[\[[^\[\]]*\]\]")


def template_url(name: str, arguments: str) -> str | None:
    """None also where the template has no argument, and takes its value from Wikidata."""
    name = " ".join(name.lower().replace("_", " ").split())
    if name not in TEMPLATES and not OFFICIAL.fullmatch(name) and name != "imdb":
        return None
    values = _read_arguments(arguments)
    value = next((values[key] for key in FIRST_ARGUMENT if values.get(key)), "")
    if "://" in value:  # Read already, as any address in the text is.
        return None
    if OFFICIAL.fullmatch(name):
        return f"http://{value.lstrip('/')}" if "." in value else None
    if name.startswith("imdb"):
        found = IMDB_ID.fullmatch(value)
        address = found and TEMPLATES.get(IMDB_KINDS.get(found[1], name))
        return address.format(found[2]) if found and address else None
    address = TEMPLATES[name]
    for key, given in values.items():
        if variant := VARIANTS.get((name, key)):
            address, value = variant, given
    if name == "allmusic":
        address = address.replace("artist", quote(values.get("class") or "artist"))
    return address.format(quote(value.lstrip("@/"), safe="/%+,:")) if value else None


def _read_arguments(arguments: str) -> dict[str, str]:
    values, position = {}, 0
    for argument in NESTED.sub("", arguments).split("|")[1:]:
        key, named, value = argument.partition("=")
        if not named or "/" in key:  # An address may hold an equals sign.
            position += 1
            key, value = str(position), argument
        values[key.strip().lower()] = value.strip()
    return values
