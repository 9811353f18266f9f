"""Decides which versions of a song count, and what they agree on."""

from collections.abc import Sequence

from msgspec import Struct, structs

from extractors.lyrics.fingerprint import cluster, fingerprint
from extractors.lyrics.repeats import expand_repeats
from extractors.lyrics.voting import Word, vote
from extractors.lyrics.words import pairs

SAME_TEXT = 0.7  # Share of one text's word pairs that another must have to contain it.
UNRELATED = 0.2  # Below this share, common long words have linked two different songs.
CLEAR = 0.7  # The confidence at which asking further would change little: three sites that agree.


class Version(Struct, frozen=True):
    """What one page or upload says about a song."""

    url: str
    site: str  # Each site has one vote.
    reason: str  # Why it was kept or dropped.
    text: str | None = None
    fingerprint: list[str] = []
    kept: bool = False
    source: str = ""  # Who led to it.
    archived: str | None = None  # The copy that was read, if the page is dead.


class Consensus(Struct, frozen=True):
    versions: list[Version]
    words: list[Word] = []
    confidence: float = 0.0
    instrumental: bool = False
    partial: bool = False  # Only previews were found.

    @property
    def lyrics(self) -> str | None:
        return "".join(word.before + word.text for word in self.words) or None


def find_consensus(versions: Sequence[Version]) -> Consensus:
    """Versions come with the extractor's reasons; those with a text leave with the vote's."""
    sung = {
        number: text
        for number, version in enumerate(versions)
        if (text := expand_repeats(version.text or ""))
    }
    prints = {number: fingerprint(text) for number, text in sung.items()}
    shingles = {number: pairs(text) for number, text in sung.items()}
    numbers = list(sung)
    groups = [[numbers[position] for position in group] for group in cluster(list(prints.values()))]
    # A text that does not say which song it is may confirm others, but proves nothing alone.
    named = [group for group in groups if any(versions[number].reason != "unnamed" for number in group)]
    best = max(
        named,
        key=lambda group: (len(_sites(versions, group)), max(len(shingles[n]) for n in group)),
        default=[],
    )
    reasons = _judge(versions, best, shingles)
    voters = [number for number, reason in reasons.items() if reason == "agrees"]
    voting_sites = _sites(versions, voters)
    silent = [number for number, version in enumerate(versions) if version.reason == "instrumental"]
    silent_sites = _sites(versions, silent) - voting_sites
    instrumental = len(silent_sites) >= max(1, len(voters))
    if instrumental:
        reasons = dict.fromkeys(reasons, "outvoted")
    kept = silent if instrumental else voters
    judged = [
        structs.replace(
            version, reason=reasons.get(n, version.reason), fingerprint=prints.get(n, []), kept=n in kept
        )
        for n, version in enumerate(versions)
    ]
    if instrumental:
        return Consensus(judged, confidence=_confidence(len(silent_sites), len(voters)), instrumental=True)
    if not voters:
        return Consensus(judged)
    words = vote({number: sung[number] for number in voters})
    rivals = max(
        len(_sites(versions, [n for n in group if reasons[n] == "outlier"]) - voting_sites) for group in named
    )
    partial = all(versions[number].reason == "preview" for number in voters)
    agreement = sum(word.support for word in words) / (len(words) or 1) * (0.5 if partial else 1)
    return Consensus(
        judged, words, _confidence(len(voters), rivals + len(silent_sites), agreement), partial=partial
    )


def _sites(versions: Sequence[Version], numbers: list[int]) -> set[str]:
    return {versions[number].site for number in numbers}


def _judge(
    versions: Sequence[Version], group: list[int], shingles: dict[int, set[tuple[str, str]]]
) -> dict[int, str]:
    """A reason for each version with a text."""
    if not group:
        return dict.fromkeys(shingles, "unnamed")

    def within(one: int, other: int) -> float:
        return (
            len(shingles[one] & shingles[other]) / len(shingles[one])
            if shingles[one]
            else float(one == other)
        )

    # Other sites judge how typical a version is, so that a site's many copies cannot back each other.
    judges = list({versions[number].site: number for number in group}.values())[:10]

    def typicality(number: int) -> tuple[float, int]:
        others = [judge for judge in judges if versions[judge].site != versions[number].site]
        return sum(within(number, judge) * within(judge, number) for judge in others), len(shingles[number])

    centre = max((number for number in group if versions[number].reason != "unnamed"), key=typicality)
    reasons = {}
    sites = set()
    for number in sorted(shingles, key=typicality, reverse=True):
        # A slip in a long word, or verses that previews lack, change a fingerprint but not the song.
        contains = within(centre, number) >= SAME_TEXT
        if contains or (number in group and within(number, centre) >= UNRELATED):
            reasons[number] = "same_site" if versions[number].site in sites else "agrees"
            sites.add(versions[number].site)
        else:
            reasons[number] = "fragment" if within(number, centre) >= SAME_TEXT else "outlier"
    return reasons


def _confidence(witnesses: int, rivals: int, agreement: float = 1) -> float:
    """A third for one witness, two thirds for two, and less for each dissenter and disputed word."""
    return round(witnesses**2 / (witnesses**2 + 2 + rivals**2) * agreement, 2)
