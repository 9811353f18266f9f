"""A page's own title, without the name of its site."""

import re

from extractors.document.metadata import Metadata
from extractors.document.text import one_line

SEPARATOR = re.compile(r"(\s(?:[-–—·•»«›>/~]|::|--)\s|\s?[|｜]\s?|(?<=[\u3000-\u9fff])[_-])")
WORD = re.compile(r"[\u3000-\u9fff]|[^\W_]+")
LONGEST_HEADLINE = 200  # Characters.
LONGEST_SITE_NAME = 40  # Characters.
AGREEMENT = 0.5  # Dice overlap of words from which a headline and a declared title name the same thing.


def choose_title(metadata: Metadata, headlines: list[str], url: str) -> str:
    """`headlines` are the page's <h1> texts. One that agrees with a declared title is the best witness."""
    host = url.partition("//")[2].partition("/")[0].lower().split(".")
    site_names = {_key(name) for name in (metadata.site, *host[:-1], "".join(host).removeprefix("www"))}
    titles = [_trim(title, site_names) for title in metadata.titles]
    lines = [one_line(line).strip(" ¶") for line in headlines if len(line) <= LONGEST_HEADLINE]
    own_titles, own_lines = (
        [each for each in texts if _key(each) not in site_names] for texts in (titles, lines)
    )
    agreed = [line for line in own_lines if any(_agree(line, title) for title in own_titles)]
    return next(filter(None, agreed + own_titles + own_lines + titles + lines), "")


def _key(text: str) -> str:
    return "".join(WORD.findall(text.casefold())).removeprefix("the")


def _agree(headline: str, title: str) -> bool:
    shown, declared = (set(WORD.findall(text.casefold())) for text in (headline, title))
    return title.startswith(headline) or 2 * len(shown & declared) >= AGREEMENT * (len(shown) + len(declared))


def _trim(title: str, site_names: set[str]) -> str:
    pieces = SEPARATOR.split(title.strip("| "))  # Parts, with their separators between them.
    if len(pieces) == 1:
        return pieces[0]
    first, rest, separator, last = pieces[0], "".join(pieces[:-2]), pieces[-2], pieces[-1]
    if _key(first) in site_names and _key(last) not in site_names:
        return "".join(pieces[2:])
    is_suffix = len(last) <= LONGEST_SITE_NAME and ("|" in separator or len(last) < len(rest))
    if is_suffix or any(len(name) > 3 and _key(last).startswith(name) for name in site_names):
        return rest.partition(" | ")[0]
    return title
