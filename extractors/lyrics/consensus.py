"""Decides which versions of a song count, and what they agree on."""

from collections.abc import Iterable, Sequence
from statistics import median

from msgspec import Struct, structs

from extractors.lyrics.fingerprint import cluster, fingerprint
from extractors.lyrics.repeats import expand_repeats
from extractors.lyrics.values import Consensus, Version
from extractors.lyrics.voting import vote
from extractors.lyrics.words import pairs, words

SAME_TEXT = 0.5  # Share of one text's word pairs that another must have to contain it.
UNRELATED = 0.2  # Below this share, common long words have linked two different songs.
JUDGES = 10  # Versions against which each is compared, so that the cost stays linear.


class _Text(Struct, eq=False):
    number: int  # Among the versions.
    version: Version
    sung: str
    fingerprint: list[str]
    pairs: set[tuple[str, str]]
    reason: str = "outlier"

    def within(self, other: "_Text") -> float:
        return len(self.pairs & other.pairs) / len(self.pairs) if self.pairs else float(self is other)


def find_consensus(versions: Sequence[Version], title: str = "") -> Consensus:
    """Versions come with the extractor's reasons, likeliest first. Texts leave with the vote's."""
    texts = _read(versions)
    voters, rivals = _elect(texts, title)
    notices = [version for version in versions if version.reason == "instrumental"]
    silent = len({version.site for version in notices} - _sites(voters))
    if instrumental := silent >= max(1, len(voters)):
        for text in texts:
            text.reason = "outvoted"
    judged = [structs.replace(version, kept=instrumental and version in notices) for version in versions]
    for text in texts:
        changes = {"reason": text.reason, "fingerprint": text.fingerprint, "kept": text.reason == "agrees"}
        judged[text.number] = structs.replace(text.version, **changes)
    if instrumental:
        return Consensus(judged, confidence=_confidence(silent, len(voters)), instrumental=True)
    if not voters:
        return Consensus(judged)
    agreed = vote({text.number: text.sung for text in voters})
    partial = all(text.version.reason == "preview" for text in voters)
    agreement = sum(word.support for word in agreed) / (len(agreed) or 1) * (0.5 if partial else 1)
    return Consensus(judged, agreed, _confidence(len(voters), rivals + silent, agreement), partial=partial)


def _read(versions: Sequence[Version]) -> list[_Text]:
    """Where "x2" can be read in two ways, the length of the copies that need no guess decides."""
    readings = {
        number: list(dict.fromkeys(expand_repeats(version.text, whole) for whole in (False, True)))
        for number, version in enumerate(versions)
        if version.text
    }
    usual = median([len(sung) for sung, *others in readings.values() if not others] or [0])
    chosen = {number: min(both, key=lambda sung: abs(len(sung) - usual)) for number, both in readings.items()}
    return [_Text(n, versions[n], sung, fingerprint(sung), pairs(sung)) for n, sung in chosen.items()]


def _elect(texts: list[_Text], title: str) -> tuple[list[_Text], int]:
    """The texts that vote, and the number of sites behind the strongest other text."""

    def merit(group: list[_Text]) -> tuple[bool, int, bool, bool]:
        sung = group[0].sung
        # No number of copies of "Drift (Into the Dark)" outvotes one of "Drift".
        exact = any(text.version.exact and text.version.reason != "unnamed" for text in group)
        # In a tie, the original is the text that sings the title, or that is not in Latin letters.
        foreign = sum(letter > "\u036f" for letter in sung) > len(sung) / 5
        sings_title = bool(title) and " ".join(words(title)) in " ".join(words(sung))
        return exact, len(_sites(group)), sings_title, foreign

    groups = [[texts[at] for at in group] for group in sorted(cluster([text.fingerprint for text in texts]))]
    # A text that does not say which song it is may confirm others, but proves nothing alone.
    named = [group for group in groups if any(text.version.reason != "unnamed" for text in group)]
    if not named:
        for text in texts:
            text.reason = "unnamed"
        return [], 0
    best = max(named, key=merit)
    voters = _judge(texts, best)
    sites = _sites(voters)
    others = (
        [text for text in group if text.reason == "outlier" and text.version.site not in sites]
        for group in named
    )
    rival = max(filter(None, others), key=merit, default=[])
    if rival and merit(rival) >= (merit(best)[0], len(voters), *merit(best)[2:]):
        for text in (*voters, *rival):
            text.reason = "contested"
        return [], 0
    return voters, len(_sites(rival))


def _judge(texts: list[_Text], group: list[_Text]) -> list[_Text]:
    """Gives each text its reason, and returns the one that speaks for each site."""
    # Other sites judge how typical a version is, so that a site's many copies cannot back each other.
    judges = list({text.version.site: text for text in group}.values())[:JUDGES]

    def typicality(text: _Text) -> tuple[bool, float]:
        others = (judge for judge in judges if judge.version.site != text.version.site)
        return text.version.reason != "preview", sum(
            text.within(judge) * judge.within(text) for judge in others
        )

    ranked = sorted(texts, key=typicality, reverse=True)
    centre = next(text for text in ranked if text in group and text.version.reason != "unnamed")
    voters: dict[str, _Text] = {}
    for text in ranked:
        # A slip in a long word, or verses that previews lack, change a fingerprint but not the song.
        if centre.within(text) >= SAME_TEXT or (text in group and text.within(centre) >= UNRELATED):
            text.reason = "agrees" if voters.setdefault(text.version.site, text) is text else "same_site"
        elif text.within(centre) >= SAME_TEXT:
            text.reason = "fragment"
    return list(voters.values())


def _sites(texts: Iterable[_Text]) -> set[str]:
    return {text.version.site for text in texts}


def _confidence(witnesses: int, rivals: int, agreement: float = 1) -> float:
    """A third for one witness, two thirds for two, and less for each dissenter and disputed word."""
    return round(witnesses**2 / (witnesses**2 + 2 + rivals**2) * agreement, 2)
