"""Songs written for these tests, and pages that hold them."""

import gzip
import json
import random
from itertools import zip_longest

from rapidfuzz.distance import Levenshtein

from extractors.lyrics.words import words

ARTIST, TITLE = "Mira Vale", "Harbour Lantern"
CHORUS = """\
Keep the harbour lantern burning
Keep it swinging in the rain
All the wandering boats are turning
And I'm coming home again"""
FIRST = """\
Morning finds the fishermen asleep
Nets are drying on the wall
I have promises I couldn't keep
And a suitcase in the hall"""
SECOND = """\
Seagulls quarrel over yesterday
Salt has whitened every door
Nobody remembers what to say
To a stranger on the shore"""
BRIDGE = """\
If the lighthouse ever darkens
If the northern waters freeze
Leave a candle in the window
For the likes of you and me"""
LYRICS = "\n\n".join([FIRST, CHORUS, SECOND, CHORUS, BRIDGE])

OTHER = """\
Underneath the motorway we counted passing cars
Traded all our pocket money for a jar of stars
Your bicycle was borrowed and my overcoat was thin
We knocked on every factory but no one let us in

Paper aeroplanes, paper aeroplanes
Throw them from the balcony and watch them miss the trains
Paper aeroplanes, paper aeroplanes
Everything we ever wrote is floating down the drains"""

THIRD = """\
My grandmother kept thunder in a biscuit tin
She only ever opened it to let the summer in
The neighbours called it nonsense and the vicar called it sin
But they all came round for lightning when the cold began

So rattle the lid, rattle the lid
Do what your grandmother did
Rattle the lid, rattle the lid
And tell me where the weather hid"""

SPANISH = """\
La mañana encuentra dormidos a los pescadores
Las redes se secan en el muro
Tengo promesas que no pude cumplir
Y una maleta en el pasillo

Mantén encendido el farol del puerto
Que se balancee bajo la lluvia
Todos los barcos errantes dan la vuelta
Y yo vuelvo otra vez a casa

Las gaviotas discuten por el ayer
La sal ha blanqueado cada puerta
Nadie recuerda qué decirle
A un extraño en la orilla

Mantén encendido el farol del puerto
Que se balancee bajo la lluvia
Todos los barcos errantes dan la vuelta
Y yo vuelvo otra vez a casa

Si alguna vez se apaga el faro
Si se hielan las aguas del norte
Deja una vela en la ventana
Para gente como tú y como yo"""

JAPANESE = """\
港の灯りが揺れている
雨の中で君を待つ
濡れた切符を握りしめ
最後の船を見送った

帰っておいで 帰っておいで
波の向こうの小さな町へ
帰っておいで 帰っておいで
夜が明けるその前に"""

HEBREW = """\
הפנס בנמל עוד דולק
והגשם יורד על הים
ספינה אחרונה מתרחקת
ואני מחכה לך שם

תחזרי אל החוף תחזרי
הלילה ארוך וקר
תחזרי אל החוף תחזרי
לפני שיהיה מאוחר"""

HINDI = """\
बंदरगाह का दिया जलता रहे
बारिश में भी झूलता रहे
भटकी हुई नावें लौट रही हैं
मेरा दिल घर को चलता रहे

लौट आओ तुम लौट आओ
रात बहुत अंधेरी है
लौट आओ तुम लौट आओ
सुबह में अभी देरी है"""

# The fingerprints of twelve texts found for one song, from Geleijnse's thesis.
_SONG = "temperature something prisoners daylight silence"
WORKED_EXAMPLE = [
    *[_SONG] * 3,
    "satisfied important seriously caution foolish",
    _SONG,
    "temperatur something prisoners daylight someone",
    _SONG,
    "shotgun praying hunter hunted house",
    "rivers lights silver these shine",
    _SONG,
    "punctures waterless disappear carnival tonight",
    _SONG,
]

TRACKS = [
    "Paper Aeroplanes",
    "The Long Way Round",
    TITLE,
    "Salt",
    "Biscuit Tin",
    "Nobody's Ferry",
    "Low Tide",
]
MENU = "<ul>" + "".join(f'<li><a href="/{n}">{name}</a></li>' for n, name in enumerate(TRACKS)) + "</ul>"
CAPTCHA = """<html><title>One moment</title><body><h1>Are you a robot?</h1>
<p>We noticed unusual traffic from your network.</p><div class="g-recaptcha"></div></body></html>"""


def breaks(text):
    return text.replace("\n", "<br>\n")


def paragraphs(text, opening="<p>", closing="</p>"):
    return "".join(opening + breaks(stanza) + closing for stanza in text.split("\n\n"))


def site_page(body, artist=ARTIST, title=TITLE):
    return f"""<!doctype html><html><head><title>{artist} - {title} Lyrics | Songbook</title></head><body>
    <div><a href="/">Home</a> <a href="/new">New songs</a></div><h1>{title}</h1>{body}
    <div><h3>More from {artist}</h3>{MENU}</div><p>All lyrics belong to their owners.</p></body></html>"""


def song_page(text=LYRICS, artist=ARTIST, title=TITLE):
    return site_page(f"<div>{breaks(text)}</div>", artist, title)


def invent_song(rng: random.Random, size: int) -> str:
    """About `size` made-up words, as unevenly used as a language's, with a chorus that comes back."""
    vocabulary = sorted({_invent_word(rng) for _ in range(2000)}, key=lambda word: (len(word), word))
    weights = [1 / rank for rank in range(3, len(vocabulary) + 3)]

    def stanza():
        lines = (" ".join(rng.choices(vocabulary, weights, k=rng.randint(5, 9))) for _ in range(4))
        return "\n".join(line.capitalize() + rng.choice(["", "", ","]) for line in lines)

    chorus = stanza()
    return "\n\n".join(chorus if number % 3 == 1 else stanza() for number in range(round(size / 28)))


def damage(text: str, rng: random.Random, word_errors=0.05, missing_lines=0.05) -> str:
    """A copy with words misspelt, misheard, left out or added, and with some lines missing."""
    pool = text.lower().replace(",", "").split()

    def slip(word):
        if rng.random() >= word_errors:
            return word
        at = rng.randrange(len(word))
        misspelt = word[:at] + rng.choice("aeioustrn") + word[at + rng.randrange(2) :]
        return rng.choice([misspelt, rng.choice(pool), "", f"{word} {rng.choice(pool)}"])

    lines = [line for line in text.split("\n") if not line or rng.random() >= missing_lines]
    return "\n".join(" ".join(filter(None, map(slip, line.split()))) for line in lines)


def _invent_word(rng):
    syllables = rng.choice([1, 1, 2, 2, 2, 3, 3, 4])
    return "".join(
        rng.choice("bdfghklmnprstvw") + rng.choice(["a", "e", "i", "o", "u", "ou", "an"])
        for _ in range(syllables)
    )


def word_error_rate(text, original):
    return Levenshtein.distance(words(text), words(original)) / len(words(original))


def line_ends(text):
    """Each line's length in words, which changes if a line break moves."""
    return [len(line.split()) for line in text.split("\n")]


def lrc(text):
    return "".join(
        f"[{n * 4 // 60:02}:{n * 4 % 60:02}.00]{line}\n" for n, line in enumerate(text.split("\n"))
    )


def write_flac(path, seconds=180, **tags):
    """A FLAC file with tags and a duration, and no sound."""
    rate = 44_100
    info = bytes(10) + (rate << 44 | 1 << 41 | 15 << 36 | rate * seconds).to_bytes(8) + bytes(16)
    fields = [f"{name}={value}".encode() for name, value in tags.items()]
    comment = bytes(4) + len(fields).to_bytes(4, "little")
    comment += b"".join(len(field).to_bytes(4, "little") + field for field in fields)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"fLaC\0" + len(info).to_bytes(3) + info + b"\x84" + len(comment).to_bytes(3) + comment)
    return path


def saved_pages(shared):
    """Each labelled lyrics page: its row of the index, its bytes and its expected text."""
    folder = shared / "data/lyrics"
    for row in map(json.loads, (folder / "index.jsonl").read_text().splitlines()):
        body = gzip.decompress((folder / f"pages/{row['id']}.html.gz").read_bytes())
        yield row, body, (folder / f"expected/{row['id']}.txt").read_text()


def serve_lady_madonna(web, shared):
    """Saved pages of one song, other songs and captchas, a host for each site. Gives the song's URLs."""
    right = []
    pages = [page for page in saved_pages(shared) if page[0]["has_lyrics"] or page[0]["kind"] == "captcha"]
    ours = [page for page in pages if page[0]["title"] == "Lady Madonna"]
    others = [page for page in pages if page not in ours and page[0]["id"].endswith("-02")][:8]
    for number, (row, body, _) in enumerate(
        [page for pair in zip_longest(others, ours) for page in pair if page]
    ):
        url = web.page(row["site"], f"/{number}", "The Beatles Lady Madonna lyrics", html=body.decode())
        right += [url] if row["has_lyrics"] and row["title"] == "Lady Madonna" else []
    return right
