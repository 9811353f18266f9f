"""Kinds of page that the labelled sets lack, derived from those that they have."""

import copy
import re
import string
from html import escape

import msgspec

from extractors.document.tags import Role

TAG_NAMES = re.compile(
    r"a|article|aside|body|d[dlt]|div|figure|footer|form|h\d|header|li|main|[ou]l|p|pre|section"
)
CYRILLIC = "абцдефгхийклмнопярстувшжыз"
ALPHABETS = [
    str.maketrans(string.ascii_letters, CYRILLIC + CYRILLIC.upper()),
    str.maketrans(string.ascii_letters, 2 * "".join(map(chr, range(0x0E01, 0x0E1B))), ".,"),  # Thai
]
WORD = re.compile(r"([^\W\d]+) ?")
SENTENCE_END = re.compile(r"(?<=[.!?]) ")
BLOCK_TAGS = {Role.TITLE: "h1", Role.HEADING: "h2", Role.ITEM: "li", Role.CODE: "pre"}
FRAMES = [
    "{main}",
    "{main}",
    "<article>{main}</article>",
    "<div>{menu}</div><div>{main}</div>",
    "<main>{main}</main><footer>{last}</footer>",
    "<header>{menu}</header><article>{main}</article><aside>{menu}</aside><footer>{last}</footer>",
    '<div class="menu">{menu}</div><div id="content">{main}</div><div class="footer">{last}</div>',
]


def unnamed(outline):
    """As if no element had a class or an id."""
    outline = copy.copy(outline)
    outline.labels = [
        " ".join(word for word in label.split() if TAG_NAMES.fullmatch(word)) for label in outline.labels
    ]
    return outline


def foreign(outline, metadata, random):
    """As if written in another script, in words that the lexicon does not know."""
    alphabet = random.choice([*ALPHABETS, None])

    def respell(text):
        return text.translate(alphabet) if alphabet else WORD.sub(_ideographs, text)

    outline = copy.copy(outline)
    outline.texts = [text and (respell(text) or "-") for text in outline.texts]
    titles = [respell(title) for title in metadata.titles]
    return outline, msgspec.structs.replace(
        metadata, titles=titles, description=respell(metadata.description)
    )


def _ideographs(match):
    word = match[1].lower()
    return "".join(
        chr(0x4E00 + sum(word[start : start + 3].encode()) * 7) for start in range(0, len(word), 3)
    )


def small_page(blocks, labels, title, random):
    """A few of a page's blocks in the plainest markup, and the texts among them that are main text."""
    main = [block for block, label in zip(blocks, labels, strict=True) if label > 0.5]
    other = [text[:100] for (text, _), label in zip(blocks, labels, strict=True) if label < 0.5] or [""]
    start = random.randrange(len(main))
    main = main[start : start + random.choice([1, 1, 2, 3, 5, 10, 20])]
    if random.random() < 0.5:
        main = [(SENTENCE_END.split(text)[0], role) for text, role in main]
    title = " ".join(title.split()[: random.choice([2, 3, 20])])
    if random.random() < 0.7:
        main.insert(0, (title, Role.TITLE))
    tags = [next((tag for kind, tag in BLOCK_TAGS.items() if role & kind), "p") for _, role in main]
    markup = "".join(f"<{tag}>{escape(text)}</{tag}>" for tag, (text, _) in zip(tags, main, strict=True))
    links = (f"<a href=/>{escape(text[:20])}</a>" for text in other[: random.randint(2, 6)])
    menu = random.choice([" ", "<li>"]).join(["", *links])
    body = random.choice(FRAMES).format(main=markup, menu=menu, last=escape(other[-1]))
    head = f"<title>{escape(title)}</title>" if random.random() < 0.7 else ""
    return f"{head}<body>{body}", {text for text, _ in main}
