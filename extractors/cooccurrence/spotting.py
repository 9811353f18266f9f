"""Spots what may be names in a text, so that only those need be looked up among millions."""

import re
from collections.abc import Iterator
from itertools import islice

from extractors.mentions import Mention, opens_sentence

READ = 50_000  # Characters of a page. Related entities show long before that.
RUNS = 600  # Distinct runs a page. More is a directory, whose entries are not related.
LONGEST_NAME = 8  # Words, or characters of an unspaced script.
SPANS = 6000  # Look-ups a page. Only scripts without capitals reach it.

CAPITAL = "[{}]".format("".join(filter(str.isupper, map(chr, range(0x2000)))))
UNSPACED = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3]"
CASELESS = "[\u0590-\u0dff]"  # Hebrew, Arabic and the scripts of India.
WORD = rf"{CAPITAL}(?:\.(?:{CAPITAL}\.)*|\w*(?:[-/'’]\w{{2,}})*)"
JOINER = r"(?: (?:[a-z]{1,3}|&)){0,2} "  # "of the", "van der", "&".
RUN = re.compile(
    rf"(?<!\w){WORD}(?:{JOINER}(?:{WORD}|\d+))*|{UNSPACED}{{2,}}|{CASELESS}+(?: {CASELESS}+)*",
)
UNIT = re.compile(rf"{UNSPACED}|\S+")
BESIDE_CAPITAL = re.compile(rf"{CAPITAL}\w{{3,}} \Z")
LOOK_BACK = 30  # Characters: one word.


def name_runs(text: str) -> list[str]:
    """The distinct runs of capitalised words, without lone ones that only a sentence's start explains."""
    text = text[:READ]
    runs: dict[str, None] = {}
    for match in RUN.finditer(text):
        run = match[0]
        if run not in runs and not (run.isalpha() and run.istitle() and opens_sentence(text, match.start())):
            runs[run] = None
    return list(runs)[:RUNS]


def possible_names(runs: list[str]) -> set[str]:
    return set(islice((span for run in runs for span in _spans(run)), SPANS))


def is_whole_name(text: str, mention: Mention) -> bool:
    """False for "Paul" in "Paul McCartney": one capitalised word beside another is part of a longer name."""
    written = text[mention.start : mention.end]
    if " " in written or not written[0].isupper():
        return len(written) > 1
    before = BESIDE_CAPITAL.search(text, max(0, mention.start - LOOK_BACK), mention.start)
    after = text[mention.end : mention.end + 2]
    return len(written) > 1 and not before and not (after[:1] in " -" and after[1:].isupper())


def _spans(run: str) -> Iterator[str]:
    units = list(UNIT.finditer(run))
    for n, first in enumerate(units):
        if not first[0].islower():
            for last in units[n : n + LONGEST_NAME]:
                if not last[0].islower():
                    yield run[first.start() : last.end()]
