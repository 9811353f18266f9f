import random

import pytest

from extractors.lyrics.consensus import find_consensus
from extractors.lyrics.repeats import expand_repeats
from extractors.lyrics.timed import agreeing_lines, read_lrc, write_lrc
from extractors.lyrics.values import CLEAR, Reading, TimedLine, Version
from tests.support.songs import (
    BRIDGE,
    CHORUS,
    FIRST,
    HEBREW,
    JAPANESE,
    LYRICS,
    OTHER,
    SECOND,
    THIRD,
    damage,
    invent_song,
    line_ends,
    word_error_rate,
)


def version(site, text=None, reason="found"):
    return Version(f"http://{site}.example/", str(site), reason, text)


def agree(*texts):
    return find_consensus([version(site, text) for site, text in enumerate(texts)])


@pytest.mark.parametrize("seed", range(5))
def test_damaged_copies_correct_each_other(seed):
    rng = random.Random(seed)
    original = invent_song(rng, 400)
    result = agree(*[damage(original, rng) for _ in range(7)], *[invent_song(rng, 400) for _ in range(4)])
    assert [version.reason for version in result.versions] == ["agrees"] * 7 + ["outlier"] * 4
    assert word_error_rate(result.lyrics, original) < 0.005
    assert line_ends(result.lyrics) == line_ends(original)


def test_a_disputed_word_keeps_its_alternatives():
    result = agree(
        LYRICS.replace("suitcase", "briefcase"), THIRD, LYRICS, LYRICS, LYRICS.replace("a suitcase", "a")
    )
    assert result.lyrics == LYRICS
    [word] = [word for word in result.words if word.support < 1]
    assert (word.text, word.support) == ("suitcase", 0.5)
    assert sorted(word.alternatives, key=str) == [Reading("", [4]), Reading("briefcase", [0])]


@pytest.mark.parametrize(
    ("original", "copy"),
    [
        (LYRICS, LYRICS.lower().replace("'", "")),
        (LYRICS, LYRICS.replace("\n\n", "\n")),
        (LYRICS, LYRICS.replace("asleep\nNets", "asleep, nets")),
        (LYRICS, LYRICS + "\nVisit us again for more great songs"),
        ("¡Ay! — sí, « claro »\n" + LYRICS, LYRICS),
        (JAPANESE, JAPANESE.replace("切符", "手紙")),
        (HEBREW, HEBREW.replace("ארוך", "קצר")),
    ],
    ids=range(7),
)
def test_the_majority_keeps_its_case_punctuation_and_lines(original, copy):
    assert agree(copy, original, original).lyrics == original


@pytest.mark.parametrize("censored", ["s******e", "s---e", "****", "s#@%!e", "[bleep]", "suit****"])
def test_one_uncensored_copy_is_enough(censored):
    hidden = LYRICS.replace("suitcase", censored)
    assert agree(hidden, hidden, LYRICS).lyrics == LYRICS


def test_previews_vote_only_on_what_they_show():
    preview = f"{FIRST}\n\n{CHORUS}"
    versions = [
        *(version(site, preview, "preview") for site in "abc"),
        version("d", LYRICS.replace("Nets", "Pets")),
    ]
    result = find_consensus(versions)
    assert (result.lyrics, result.partial) == (LYRICS, False)
    assert result.confidence < CLEAR
    assert find_consensus(versions[:3]).partial


@pytest.mark.parametrize("ending", ["", "\n\n(same as above)", "\n\n(back to the top)"])
@pytest.mark.parametrize("short_copies", [1, 2, 3])
def test_copies_that_write_the_chorus_once_are_not_spliced_into_it(ending, short_copies):
    bridge = "Keep the faith, keep the faith\nAll the boats are in"
    full = "\n\n".join([FIRST, CHORUS, SECOND, CHORUS, bridge, CHORUS])
    short = "\n\n".join([FIRST, CHORUS, SECOND, bridge]) + ending
    stanzas = agree(full, full, *[short] * short_copies).lyrics.split("\n\n")
    assert [stanza for stanza in stanzas if stanza != ending.strip()] == full.split("\n\n")


def test_a_fragment_is_dropped():
    assert [version.reason for version in agree(LYRICS, LYRICS, BRIDGE).versions] == [
        "agrees",
        "agrees",
        "fragment",
    ]


def test_a_site_votes_once():
    wrong = LYRICS.replace("candle", "sandal")
    versions = [
        *[version("a", wrong)] * 4,
        *[version("z", OTHER)] * 5,
        version("b", LYRICS),
        version("c", LYRICS),
    ]
    result = find_consensus(versions)
    assert result.lyrics == LYRICS
    assert [version.site for version in result.versions if version.kept] == ["a", "b", "c"]
    assert [version.reason for version in result.versions].count("same_site") == 3


def test_confidence_grows_with_witnesses_and_falls_with_dissent():
    one, two, three = (agree(*[LYRICS] * count) for count in (1, 2, 3))
    assert one.lyrics == LYRICS
    assert one.confidence < 0.4 < two.confidence < CLEAR <= three.confidence
    assert agree(*[LYRICS] * 3, OTHER, OTHER).confidence < CLEAR


def test_a_tie_goes_to_the_text_that_sings_the_title_or_to_none():
    versions = [version("a", OTHER), version("a", OTHER), version("b", LYRICS)]
    assert find_consensus(versions, "Harbour Lantern").lyrics == LYRICS
    undecided = find_consensus(versions, "Salt Song")
    assert (undecided.lyrics, undecided.versions[2].reason) == (None, "contested")


def test_a_text_that_names_no_song_only_confirms():
    unnamed = [version(site, OTHER, "unnamed") for site in "ab"]
    assert find_consensus(unnamed).lyrics is None
    result = find_consensus([*unnamed, version("c", LYRICS), version("d", LYRICS, "unnamed")])
    assert [version.kept for version in result.versions] == [False, False, True, True]


@pytest.mark.parametrize(
    ("notices", "texts", "instrumental"), [(1, 0, True), (1, 1, True), (2, 1, True), (1, 2, False)]
)
def test_instrumental_notices_vote_against_lyrics(notices, texts, instrumental):
    versions = [version(f"n{n}", reason="instrumental") for n in range(notices)] + [
        version(n, OTHER) for n in range(texts)
    ]
    result = find_consensus(versions)
    assert (result.instrumental, result.lyrics) == (instrumental, None if instrumental else OTHER)


@pytest.mark.parametrize(
    ("written", "sung"),
    [
        (
            f"[Verse 1]\n{FIRST}\n\n[Chorus]\n{CHORUS}\n\n[Verse 2:"
            f" Mira]\n{SECOND}\n\n[Chorus]\n\n[Bridge]\n{BRIDGE}",
            LYRICS,
        ),
        (f"{FIRST}\n\nChorus:\n\n{CHORUS}\n\n{SECOND}\n\n(Repeat chorus)\n\n{BRIDGE}", LYRICS),
        (f"{FIRST}\n\nПрипев:\n{CHORUS}\n\n{SECOND}\n\nПрипев\n\n{BRIDGE}", LYRICS),
        (f"[Chorus x2]\n{CHORUS}", f"{CHORUS}\n\n{CHORUS}"),
        (f"[Chorus] (2x)\n{CHORUS}", f"{CHORUS}\n\n{CHORUS}"),
        (f"{CHORUS}\n(x2)\n\n{FIRST}", f"{CHORUS}\n\n{CHORUS}\n\n{FIRST}"),
        (f"[x2]\n{CHORUS}", f"{CHORUS}\n\n{CHORUS}"),
        (f"{FIRST}\n\n[2x]\n{CHORUS}", f"{FIRST}\n\n{CHORUS}\n\n{CHORUS}"),
        ("Row me home x3\nSlowly (×2)", "Row me home\nRow me home\nRow me home\nSlowly\nSlowly"),
        ("Bridge over the harbour\nHook and line\nMy old 4x4", None),
        (f"{FIRST}\n\nChorus: {CHORUS}\n\nVerse 2: Mira Vale\n{SECOND}\n\nChorus\n\n{BRIDGE}", LYRICS),
        (f"{FIRST}\n\n*{CHORUS}\n\n{SECOND}\n\nRepeat *\n\n{BRIDGE}", LYRICS),
        (f"{FIRST}\n\n※{CHORUS}\n\n{SECOND}\n\n(※くり返し)\n\n{BRIDGE}", LYRICS),
        (f"{FIRST}\n\n(*)\n{CHORUS}\n\n{SECOND}\n\n(*)\n\n{BRIDGE}", LYRICS),
        ("**** the rain\n#1 on the pier", None),
    ],
    ids=range(15),
)
def test_repeats_are_written_out(written, sung):
    assert expand_repeats(written) == (sung or written)


def test_a_chorus_marked_twice_at_its_last_line_agrees_with_one_in_full():
    full = f"{FIRST}\n\n{CHORUS}\n\n{CHORUS}\n\n{SECOND}"
    short = f"{FIRST}\n\n{CHORUS} (x2)\n\n{SECOND}"
    assert agree(short, short, full).lyrics == full


def timed(text):
    return [TimedLine(5.5 * number, line) for number, line in enumerate(text.split("\n"))]


def test_timed_lines_take_the_wording_of_the_consensus():
    own = (
        LYRICS.replace("suitcase", "briefcase").replace("Nets are", "are")
        + "\nSynced by a friend of the band"
    )
    assert agreeing_lines(timed(own), LYRICS) == timed(LYRICS)
    assert agreeing_lines(timed(OTHER), LYRICS) == []


def test_lrc_is_read_and_written():
    lines = read_lrc("[ar:Mira]\r\n[00:01.50][01:02]Row <00:02.00>home\r\n[00:59.999]\r\n")
    assert write_lrc(lines) == "[00:01.50]Row home\n[01:00.00]\n[01:02.00]Row home\n"


def test_a_duets_voices_are_not_sung():
    assert expand_repeats("Male : Hold the rope\nFemale: Let it go") == "Hold the rope\nLet it go"
