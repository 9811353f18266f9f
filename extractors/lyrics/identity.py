"""Which song a page is about."""

import re
from itertools import islice
from urllib.parse import unquote

from msgspec import Struct

from extractors.lyrics.albums import BYLINE_REACH, NUMBERED
from extractors.lyrics.headings import Naming, mentions_artist, read_heading
from extractors.lyrics.lines import Box, Line
from extractors.lyrics.roles import Role, role
from extractors.lyrics.titles import BREAK, Names, key, name_tokens, spelling
from extractors.lyrics.vocabulary import LYRICS, PERFORMER
from extractors.lyrics.words import plain
from extractors.page import Page

INTRODUCTION = 10  # Lines under a title that may say in passing whose song it is.
LONGEST_FIELD = 80  # Characters of a line such as "Singers: ...".
MOST_MENTIONS = 200  # Lines that are checked for being the title.

_LYRICS = re.compile(rf" (?:song )?(?:{LYRICS})\b")
_SITE_NAME = re.compile("site|logo|blog|brand", re.IGNORECASE)
_DISCLAIMER = re.compile(r"\b(?:see|not|confused)\b")
_DURATION = re.compile(r"\s\(?\d{1,2}:\d\d\)?$")


class Identity(Struct):
    headlines: list[Naming]  # What the page's title and main headings say.
    anchors: list[int]  # The lines that are the song's title and nothing else.
    links: list[int]  # The same, but links: only an album's page keeps lyrics under those.
    artist: bool
    other_title: int | None  # A heading that seems to be another song's title.

    @property
    def title(self) -> bool:
        return any(naming.title for naming in self.headlines)


def read_headlines(page: Page) -> list[str]:
    nodes = page.tree.css("head title, body > title, meta[property='og:title'], h1")[:6]
    texts = (node.attributes.get("content") or node.text(separator=" | ", strip=True) for node in nodes)
    return [text for text in texts if text.strip("| ")]


def identify(headlines: list[str], lines: list[Line], url: str, names: Names) -> Identity:
    namings = [read_heading(text.replace(" | ", " "), names) for text in headlines if " | " in text]
    namings += [read_heading(text, names) for text in headlines]
    titles = [position for position in _mentions(lines, names) if _is_anchor(lines, position, names)]
    links = [position for position in titles if lines[position].link and not lines[position].heading]
    anchors = [position for position in titles if position not in links]
    mains = [position for position, line in enumerate(lines) if line.box.tag == "h1"][:2]
    # A stranger in the page's title who also stands right under its heading is the artist.
    strangers = {phrase for naming in namings if naming.title for phrase in naming.rest}
    bylines = (read_heading(line.text, names) for at in mains for line in lines[at + 1 : at + 2])
    rival = any(strangers.intersection(naming.rest) and not naming.artist for naming in bylines)
    artist = (
        not names.artists
        or any(naming.artist for naming in namings)
        or _is_own_site(headlines, namings, names)
        or any(key(part) in names.artists for part in re.split(r"[/,.]", unquote(url)))
        or (not rival and _has_byline(lines, mains, anchors, namings, names))
        or _is_credited(lines, mains + anchors[:5], not (rival or _is_contested(namings)), names)
    )
    return Identity(namings, anchors, links, artist, _other_title(headlines, lines, strangers, url, names))


def _other_title(
    headlines: list[str], lines: list[Line], strangers: set[str], url: str, names: Names
) -> int | None:
    """A heading that the page's title has too, and is not the site's name or ours in another script."""
    host = key("".join(url.split("/")[2:3]))
    others = {
        one for one in strangers if key(one) not in host and one.isascii() == key(names.title).isascii()
    }
    if not others:
        return None
    said = f" {BREAK} ".join(" ".join(name_tokens(text)) for text in headlines)
    with_lyrics = {one for one in others if _LYRICS.match(said.partition(one)[2])}
    posts = (
        read_heading(line.text, names) for line in islice((one for one in lines if one.box.tag == "h2"), 3)
    )
    if any(naming.title and naming.artist for naming in posts):
        others = with_lyrics  # A blog's name stands over the post's title.
    for at, line in enumerate(lines):
        if line.box.tag in ("h1", "h2") and not (line.link or _SITE_NAME.search(line.box.name)):
            naming = read_heading(line.text, names)
            if not naming.title and (others if line.box.tag == "h1" else with_lyrics).intersection(
                naming.rest
            ):
                return at
            # "Another Lyrics - Ours" names the song and then its film.
            if line.box.tag == "h1" and " ".join(name_tokens(line.text)).startswith(tuple(with_lyrics)):
                return at
    return None


def _mentions(lines: list[Line], names: Names) -> list[int]:
    """The lines worth a closer look, which costs ten times as much."""
    clues = (r"\W*".join(map(re.escape, re.sub("(?<=in).*", "", title[:5]))) for title in names.titles)
    pattern = re.compile("|".join(clues))
    found = (
        at for at, line in enumerate(lines) if len(line.text) < 150 and pattern.search(spelling(line.text))
    )
    return list(islice(found, MOST_MENTIONS))


def _is_anchor(lines: list[Line], position: int, names: Names) -> bool:
    line = lines[position]
    after = lines[position + 1] if position + 1 < len(lines) else Line("", Box())
    # A sung line may be the title too, but it looks like the lines around it.
    apart = line.box.shape not in (lines[position - 1].box.shape, after.box.shape) and line.box.tag != "li"
    bold = line.bold and not (after.bold and after.box is line.box)
    capitals = line.text.isupper() and not after.text.isupper()
    spaced = line.gap and (after.gap or capitals or role(after.text) is Role.SYMBOLS)
    marked = line.heading or position < 2 or NUMBERED.match(line.text) or role(line.text) is Role.CREDIT
    if not (marked or apart or bold or spaced):
        return False
    naming = read_heading(_DURATION.sub("", line.text), names)
    return naming.title and not naming.rest


def _is_own_site(headlines: list[str], namings: list[Naming], names: Names) -> bool:
    """ "The Unofficial Mira Vale Page". A name of one word stands in too many titles by chance."""
    name = re.compile(rf"\b{re.escape(plain(names.artist))}\b")
    general = not any(naming.title for naming in namings)
    return general and " " in names.artist and any(name.search(plain(text)) for text in headlines)


def _is_contested(namings: list[Naming]) -> bool:
    """Beside a site's name, a second stranger in the page's title may be the artist."""
    return any(naming.title and len(naming.rest) > 1 for naming in namings)


def _has_byline(
    lines: list[Line], titles: list[int], anchors: list[int], namings: list[Naming], names: Names
) -> bool:
    if any((naming := read_heading(lines[at].text, names)).title and naming.rest for at in titles):
        return False  # The main heading gives the song to someone else.
    near = {at + step for at in (*titles, *anchors[:5]) for step in range(-BYLINE_REACH, BYLINE_REACH + 1)}
    if not any(naming.title and naming.rest for naming in namings):
        near.update(range(30))  # A band's own site names it once, at the top.
    contested = _is_contested(namings)  # Then a link is only a link.
    shown = (lines[at] for at in near if 0 <= at < len(lines))
    bylines = (
        read_heading(line.text, names) for line in shown if line.heading or not (contested and line.link)
    )
    return any(naming.artist and not naming.rest for naming in bylines)


def _is_credited(lines: list[Line], titles: list[int], in_passing: bool, names: Names) -> bool:
    """Whether a field or the introduction names the artist, as where the heading names a film."""
    near = {at + step for at in titles for step in range(1, INTRODUCTION)}
    for at, line in enumerate(lines):
        prose = len(line.text) > LONGEST_FIELD
        if line.box.hint == "other" or (prose and at not in near):
            continue
        # A table keeps a field's name in the cell before it.
        text = (
            f"{lines[at - 1].text.rstrip(':')}: {line.text}"
            if line.box.tag in ("td", "dd") and not PERFORMER.match(line.text.lower())
            else line.text
        )
        credit = PERFORMER.search(text.lower()) if at in near else PERFORMER.match(text.lower())
        if credit:
            text = text[credit.end() :][:LONGEST_FIELD]
        if (
            (credit or (in_passing and prose and not line.link))
            and not _DISCLAIMER.search(line.text)
            and mentions_artist(text, names)
        ):
            return True
    return False
