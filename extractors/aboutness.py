"""Whether a search hit or a page is about an entity, and not about a namesake.

The text must have the name. The words around it then decide: those of the entity's own descriptions
against those of each rival's. Words are compared by their first letters, which carries over endings and
often over languages.
"""

import re
from collections.abc import Iterable
from itertools import pairwise
from urllib.parse import unquote

from msgspec import Struct

from extractors.nationalities import CALLINGS, NATIONALITIES
from extractors.uris import Uri
from extractors.words import words

STEM = 5  # Letters: "chemist" meets "chemistry" and "Chemiker", but "composer" does not meet "computer".
SHORTEST_WORD = 4  # Letters. Shorter words are mostly articles and prepositions, in any language.
REACH = 300  # Characters on each side of a mention in which words count.
MENTIONS = 8  # Only the first ones are read: a page says early whom it is about.
OPENING = 500  # Characters. A page that has the name once, and later than this, only mentions it.
LONGEST_TEXT = 50_000  # Characters read of a page.
FAMOUS = 10  # Sitelinks. With these, and `LEAD` times any rival's, an entity is what its name means.
LEAD = 4
WEAK = 0.4  # The weight of a nationality, which millions share.

_ARTICLES = frozenset(["the", "der", "die", "das", "le", "la", "les", "el", "los", "il", "os", "de"])
_FILLERS = """
    from with that this which based known born also other their about former between during into name person
    human nach eine einer eines oder sowie uber dans pour avec entre para como sobre desde della delle degli
    nella voor door oraz fran
"""
# A site's search page repeats any name that it is given.
_SEARCH_PAGE = re.compile(
    r"search results|no results|suchergebnis|résultats de recherche|результаты поиска|検索結果"
)
# "Ada Lark is a ...": the text is about to say what its subject is.
_DEFINING = re.compile(
    r"(?:(?:born |geboren |nee? )?(?:\w+ ){0,2}\d{4} (?:\d{4} )?)?"
    r"(?:(?:is|was|ist|war|est|etait|es|fue|era|e|foi|ar|var|er) "
    r"(?:an?|eine?|une?|una|uno|uma?|een|en|ett) |jest |это )"
)


def _stems(tokens: list[str]) -> set[str]:
    """Where a script has no spaces, each character is a token and each pair of them a stem."""
    pairs = {a + b for a, b in pairwise(tokens) if len(a) == len(b) == 1 and min(a, b) >= "\u0e00"}
    return pairs | {token[:STEM] for token in tokens if len(token) >= SHORTEST_WORD}


_FILLER_STEMS = _stems(_FILLERS.split())
_WEAK_STEMS = _stems(words(f"{NATIONALITIES} {CALLINGS}"))


class Identity(Struct, frozen=True):
    """What tells one bearer of a name from another."""

    descriptions: list[str] = []  # In any languages.
    uris: list[str] = []  # The keys of pages known to be about it.
    homes: list[str] = []  # The keys of its own sites, under which every page is.
    fame: int = 0
    may_be_work: bool = True


class Profile(Struct, frozen=True):
    names: list[str]  # The label first.
    own: Identity = Identity()
    rivals: list[Identity] = []
    longer_names: list[str] = []  # Other entities' names that contain this one: Paris Hilton for Paris.
    lang: str = "en"
    asked: str = ""  # The alias by which the user asked, if not by the label.


class Judge:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        spelled = [tokens for name in profile.names if (tokens := words(name))]
        # A one-word alias, such as a surname or an acronym, is shared too widely to stand alone.
        sure = [tokens for number, tokens in enumerate(spelled) if not number or len(tokens) > 1]
        sure += filter(None, [words(profile.asked)])
        self._names = _spellings(sure)
        self._short_names = _spellings(spelled) - self._names
        self._label = spelled[0] if spelled else []
        self._longer = [_spaced(name) for name in profile.longer_names]
        self._idle = _FILLER_STEMS.union(*map(_stems, sure))
        self._own = self._context(profile.own)
        # An album by the band, or a film about the man, is no other bearer of the name.
        rivals = [
            one
            for one in profile.rivals
            if not (one.may_be_work and self._places(_spaced(*one.descriptions[:1])))
        ]
        self._rivals = [self._context(rival) for rival in rivals]
        needed = max([FAMOUS, *(LEAD * rival.fame for rival in rivals)])
        self.is_contested = bool(rivals) and profile.own.fame < needed

    def judge(self, uri: Uri, title: str, text: str) -> bool | None:
        """None where the text has the name but cannot tell whose it is."""
        if (known := self._known(uri)) is not None:
            return known
        if _SEARCH_PAGE.search(title.lower()):
            return False
        if not self._label:  # A name of signs alone.
            return self._profile.names[0] in f"{title} {text}"
        heading = _spaced(title, unquote(uri.key))
        folded = heading + _spaced(text[:LONGEST_TEXT])[1:]
        places = self._places(folded) or self._loose_places(folded)
        is_sure = bool(places) and not self._only_in_longer_names(folded)
        if not (places := places or _find(self._short_names, folded)):
            return None if "".join(self._label) in uri.key else False
        nearby = (folded[max(0, start - REACH) : end + REACH].split() for start, end in places)
        found = _stems(heading.split()).union(*map(_stems, nearby))
        verdict = self._weigh(found)
        is_passing = len(places) == 1 and places[0][0] > len(heading) + OPENING
        if verdict is False or is_passing:
            return False
        if verdict:
            return True
        is_defined = self._own and any(_DEFINING.match(folded, end) for _, end in places)
        return True if is_sure and not self.is_contested and not is_defined else None

    def is_named_in(self, text: str) -> bool:
        return bool(self._places(_spaced(text)))

    def is_headed(self, uri: Uri, title: str) -> bool:
        """Whether the page is known, or announces the name. A snippet has it even for a passing mention."""
        return bool(self._known(uri)) or self.is_named_in(f"{title} {unquote(uri.key)}")

    def keyword(self) -> str | None:
        """A word to search for beside the name, which no rival shares."""
        distinct = self._own.difference(_WEAK_STEMS, *self._rivals)
        tokens = re.split(r"[\s,;()]+", " ".join(self._profile.own.descriptions[:1]))
        return next((word for word in tokens if word.isalpha() and _stems(words(word)) & distinct), None)

    def _known(self, uri: Uri) -> bool | None:
        for identity in (self._profile.own, *self._profile.rivals):
            if uri.key in identity.uris or any(
                f"{uri.key}/".startswith(f"{home}/") for home in identity.homes
            ):
                return identity is self._profile.own
        return None

    def _weigh(self, found: set[str]) -> bool | None:
        """Only the words that tell two bearers apart count between them."""
        own = found & self._own
        margins = [(_weight(own - rival), _weight(found & rival - self._own)) for rival in self._rivals]
        if any(against >= 1 and against > support for support, against in margins):
            return False
        if self.is_contested and any(support <= against for support, against in margins):
            return None
        # Weak words do where there are no others: the "state" of New York (state).
        return True if _weight(own) >= 1 or (own and own == self._own) else None

    def _context(self, identity: Identity) -> set[str]:
        return _stems(_spaced(*identity.descriptions).split()) - self._idle

    def _places(self, folded: str) -> list[tuple[int, int]]:
        return _find(self._names, folded)

    def _loose_places(self, folded: str) -> list[tuple[int, int]]:
        """The label with a middle name in it or, in languages that have them, with case endings."""
        inflects = self._profile.lang != "en"
        parts = [
            re.escape(token.rstrip("aeiouyаяоеиь")) + r"\w{0,3}"
            if inflects and len(token) >= SHORTEST_WORD
            else re.escape(token)
            for token in self._label
        ]
        gap = r" (?:\w+ )?" if len(parts) == 2 and self._label[0] not in _ARTICLES else " "
        if self._label[-1][:3] not in folded:  # Spares most texts the cost of compiling.
            return []
        return [found.span() for found in re.finditer(f" {gap.join(parts)} ", folded)][:MENTIONS]

    def _only_in_longer_names(self, folded: str) -> bool:
        masked = folded
        for name in self._longer:
            masked = masked.replace(name, "  ")
        return masked != folded and not self._places(masked)


def _spaced(*texts: str) -> str:
    return f" {' '.join(words(' '.join(texts)))} "


def _spellings(names: Iterable[list[str]]) -> set[str]:
    """Each name as it is, without its article, and with the surname first."""
    spellings = set()
    for tokens in names:
        other = tokens[1:] if tokens[0] in _ARTICLES else tokens[::-1] if len(tokens) == 2 else []
        spellings |= {f" {' '.join(form)} " for form in (tokens, other) if form}
    return spellings


def _find(names: Iterable[str], folded: str) -> list[tuple[int, int]]:
    places = []
    for name in names:
        start = -1
        for _ in range(MENTIONS):
            if (start := folded.find(name, start + 1)) < 0:
                break
            places.append((start, start + len(name)))
    return sorted(places)[:MENTIONS]


def _weight(stems: set[str]) -> float:
    return len(stems - _WEAK_STEMS) + (WEAK if stems & _WEAK_STEMS else 0)
