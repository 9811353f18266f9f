"""Writes out what a copy abbreviates: "x2", and a "[Chorus]" that stands for the chorus."""

import re
from itertools import pairwise

from msgspec import Struct

from extractors.lyrics.vocabulary import SECTION
from extractors.lyrics.words import words

LONGEST_SINGER = 3  # Words. After a label, more are the section's first line.
MOST_REPEATS = 8  # A greater count is a fade-out that nobody writes in full.
LONGEST_COUNT = 24  # Characters, as in "(repeat 12 times)".

_COUNT = r"(?:[x×х] ?(\d{1,2})|(\d{1,2}) ?(?:[x×х]|times|veces|vezes|fois|раза?)|(twice|bis|repeat))"
_TIMES = re.compile(
    rf"(?:^|\s|(?=[(\[]))(?:[(\[{{] ?(?:repeat )?{_COUNT} ?[)\]}}]|(?:repeat )?(?:[x×] ?(\d)|(\d)[x×]))$",
    re.IGNORECASE,
)
_INNER_TIMES = re.compile(rf"\b{_COUNT}(?!\w)|×(\d)", re.IGNORECASE)
_LABEL = re.compile(
    rf"\W*(?:repeat |repetir )?(?:the )?((?:{SECTION})(?: ?\d+\b(?! ?[x×]))?)(?!\w)(.*)", re.IGNORECASE
)
_LABEL_BEFORE_WORDS = re.compile(rf"^((?:{SECTION})(?: ?\d+)?\.?[:：]) *(.*)", re.IGNORECASE | re.MULTILINE)
_VOICE = re.compile(r"^(?:male|female|both) ?: +", re.IGNORECASE | re.MULTILINE)
# A sign marks a refrain where it is written out, and stands for it later: "(*)", "Repeat *", "※くり返し".
_SIGN = r"[*＊※#＃△☆★]{1,3}"
_AGAIN = r"(?:repeat|ulangi?|くり返し|繰り返し|くりかえし|重唱|重复|重複|반복|ซ้ำ)"
_SIGN_CALL = re.compile(
    rf"^(?=.*(?:[(（]|{_AGAIN}))[(（]? ?(?:{_AGAIN} ?)?[(（]?({_SIGN})[)）]?(?: ?{_AGAIN})? ?[)）]?$",
    re.IGNORECASE | re.MULTILINE,
)
_REFRAIN = re.compile(r"chorus|hook|ref|coro|estribillo|ritornello|nakarat|припев|פזמון|副歌|サビ|후렴")


class _Section(Struct):
    lines: list[str]
    name: str | None = None
    times: int = 1


def expand_repeats(text: str, whole_stanza: bool = False) -> str:
    """The text as it is sung, without section labels.

    A count on a stanza's last line may mean that line or, with `whole_stanza`, all of them.
    """
    known: dict[str, list[str]] = {}
    stanzas = []
    waiting = None  # A label that was set apart from the first lines that it names.
    for section in _sections(_with_plain_labels(text), whole_stanza):
        if waiting and section.lines and section.name is None:
            section.name, section.times = waiting.name, max(section.times, waiting.times)
        lines = section.lines or known.get(section.name or "", [])
        waiting = None if lines else section
        if section.name and _REFRAIN.search(section.name) and lines:
            known[section.name] = lines
        stanzas += [lines] * section.times if lines else []
    return "\n\n".join("\n".join(lines) for lines in stanzas)


def _with_plain_labels(text: str) -> str:
    """Gives each label a line of its own, and makes labels of the signs that stand for refrains."""

    def apart(label: re.Match[str]) -> str:
        is_sung = len(words(label[2])) > LONGEST_SINGER
        return f"{label[1]}\n{label[2]}" if is_sung else f"[{label[0]}]"

    text = _LABEL_BEFORE_WORDS.sub(apart, _VOICE.sub("", text))
    signs = {sign: number for number, sign in enumerate(_SIGN_CALL.findall(text), 100)}
    text = _SIGN_CALL.sub(lambda call: f"[Chorus {signs[call[1]]}]", text)
    for sign, number in signs.items():
        marked = rf"(?m)^{re.escape(sign)}(?!{_SIGN})\s*(.*?)(?: ?{re.escape(sign)})?$"
        text = re.sub(marked, rf"[Chorus {number}]\n\1", text, count=1)
    return text


def _sections(text: str, whole_stanza: bool) -> list[_Section]:
    sections = [_Section([])]
    for line, following in pairwise([*map(str.strip, text.splitlines()), ""]):
        times = _TIMES.search(line[-LONGEST_COUNT:])
        sung = line.removesuffix(times[0]).rstrip() if times else line
        if not line:
            sections.append(_Section([]))
        elif times and not sung:
            # On its own line, a count belongs to the stanza that it touches, or else to the last one.
            written = (section for section in reversed(sections) if section.lines or section.name)
            (sections[-1] if following else next(written, sections[-1])).times = _count(times)
        elif label := _read_label(line):
            sections.append(label)
        elif times and whole_stanza and not following:
            sections[-1].lines.append(sung)
            sections[-1].times = _count(times)
        else:
            sections[-1].lines += [sung] * (_count(times) if times else 1)
    return [section for section in sections if section.lines or section.name]


def _read_label(line: str) -> _Section | None:
    bracketed = bool(re.fullmatch(r"\[[^\[\]]*\]:?", _TIMES.sub("", line).strip())) and line != "[?]"
    match = _LABEL.fullmatch(line)
    if not match:
        return _Section([], line.lower()) if bracketed else None
    # "Bridge over the river" is sung.
    if not bracketed and re.search(r"\w", _INNER_TIMES.sub("", match[2])):
        return None
    counts = [_count(found) for found in _INNER_TIMES.finditer(match[2]) if found[0].lower() != "repeat"]
    return _Section([], match[1].lower(), max(counts, default=1))


def _count(match: re.Match[str]) -> int:
    number = next(filter(None, match.groups()))
    return max(1, min(int(number), MOST_REPEATS)) if number.isdigit() else 2
