"""The forms in which names and tags are compared."""

import re
import unicodedata

# Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points, and invisible characters.
# The marks of Indic scripts, Thai and kana make other letters, and stay.
ACCENTS = re.compile("[\u0300-\u036f\u05b0-\u05bc\u064b-\u0652\u00ad\u200b-\u200f\u2060\ufeff]")
# What Unicode does not decompose, but people type without.
LOOKALIKES = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys("‘’ʼʻ", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‐‒–—−", "-")
)
SILENT = re.compile("[.'\"]")
SPACES = re.compile(r"[\s\x00-\x1f_,:-]+")
# + and # are no separators: C, C++ and C# are three things.
SEPARATORS = re.compile(r"""^#|[\s\x00-\x1f!"$%&'()*,./:;<=>?@\[\\\]^_`{|}~«»·¡¿\u2010-\u205e、。・-]+""")
DISAMBIGUATED = re.compile(r"(.*[^\s_])[\s_]++\(([^()]++)\)")


def fold(text: str) -> str:
    """Without case and accents."""
    if text.isascii():
        return text.lower()
    bare = ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare.translate(LOOKALIKES))


def name_key(name: str) -> str:
    """What a look-up compares: `R.E.M.` is `rem`, and `New_York_(State)` is `new york (state)`."""
    folded = fold(name)
    return SPACES.sub(" ", SILENT.sub("", folded)).strip() or folded.strip()


def split_title(title: str) -> tuple[str, str]:
    """A title's name and its disambiguation term, which is empty if it has none."""
    match = DISAMBIGUATED.fullmatch(title) if title.endswith(")") else None
    return (match[1], match[2]) if match else (title, "")


def tag_key(text: str) -> str:
    """A tag or a title as one word: `new-york` and `New_York_(State)` are both `newyork`."""
    return SEPARATORS.sub("", fold(split_title(text)[0]))
