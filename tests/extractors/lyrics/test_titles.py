import pytest

from extractors.lyrics.headings import read_heading
from extractors.lyrics.titles import is_same_song, song_names

SAME = [
    ("Mira Vale", "Salt (feat. Jo Tern)", "Mira Vale - Salt Lyrics"),
    ("Mira Vale", "Salt feat. Jo Tern", "Salt by Mira Vale"),
    ("Mira Vale feat. Jo Tern", "Salt", "Mira Vale – Salt"),
    ("Mira Vale;Jo Tern", "Salt", "Mira Vale & Jo Tern - Salt"),
    ("Mira Vale", "Salt", "Mira Vale ft. Jo Tern - Salt (Live) lyrics"),
    ("Mira Vale", "Salt - Remastered 2009", "MIRA VALE LYRICS - Salt"),
    ("Mira Vale", "Salt - 2009 Remaster", "Lyrics for Salt by Mira Vale"),
    ("Mira Vale", "Salt Remastered 2009", "Mira Vale Salt lyrics"),
    ("Mira Vale", "Salt (Live)", "Mira Vale: Salt"),
    ("Mira Vale", "Salt - Live at the Pier, 1999 [Bonus Track]", 'Mira Vale - "Salt"'),
    ("Mira Vale", "Salt (Original Mix)", "Salt / Mira Vale"),
    ("Mira Vale", "Salt (Gull Remix)", "Mira Vale - Salt [Gull Remix] Lyrics"),
    ("Mira Vale", "Salt, Pt. II", "Mira Vale - Salt (Part 2)"),
    ("Zoe Muller", "Cafe deja vu", "Paroles de la chanson Café Déjà-Vu par Zoé Müller"),
    ("The Tin Herons", "Walking Home", "Tin Herons - Walkin’ Home"),
    ("Tin Herons, The", "Rock & Rain", "The Tin Herons :: Rock and Rain"),
    ("Mira Vale", "(I Can't Find) The Ferry", "Vale Mira - The Ferry - tekst piosenki"),
    ("Mira Vale", "The Ferry", "Mira Vale - (I Can't Find) The Ferry"),
    ("Mira Vale", "The Ferry", "Mira Vale - Ferry Lyrics"),
    ("Mira Vale", "S.O.S.", "SOS Songtext von Mira Vale"),
    ("Mira Vale", "Salt", "Salt Song Lyrics - Mira Vale"),
    ("Mira Vale", "Salt", "Mira Vale Salt Şarkı Sözleri"),
    ("Mira Vale", "Salt", "Salt testo Mira Vale"),
    ("Mira Vale", "Salt", "Lirik Lagu Salt - Mira Vale"),
    ("Mira Vale", "Salt", "Salt, Mira Vale - Letra"),
    ("Mira Vale", "Salt", "Mira Vale-Salt"),
    ("Mira Vale", "Salt", "Mira Vale - Salt - Karaoke, video and lyrics"),
    ("Mira Vale", "Mira Vale", "Mira Vale - Mira Vale Lyrics"),
    ("Мира Вейл", "Соль", "Текст песни Мира Вейл — Соль"),
    ("Mira", "Spring Tide", "미라 (Mira) - 봄 물결 (Spring Tide) 가사"),
    ("Mira Vale", "Salt", "Lyrics: Mira Vale’s Salt"),
    ("Mira Vale", "Salt", "Salt full lyrics and video | Mira Vale"),
    ("!!?", "Salt", "!!? - Salt"),
    ("Mira Veyl", "Belyy mayak", "Мира Вейл - Белый маяк текст песни"),
    ("Jörg Müller", "Über dem Hafen", "Joerg Mueller - Ueber dem Hafen Songtext"),
    ("Mira Işık", "Kırık Fener", "Mira Isik Kirik Fener Şarkı Sözü"),
    ("林小雨", "纸船", "林小雨 - 紙船"),
    ("林小雨", "纸船", "林小雨纸船歌词"),
    ("Mira", "봄 물결", "Mira - Spring Tide (봄 물결) Lyrics"),
    ("Mira Vale", "Laut Aao", "लौट आओ Laut Aao Hindi Song Lyrics - Mira Vale"),
    ("Élise Vale", "Sel", "Paroles de « Sel » d'Élise Vale"),
    ("Mira Vale & Jo Tern", "Salt", "Salt - Mira Vale e Jo Tern"),
    ("Mira Vale & Jo Tern", "Salt", "Jo Tern - Salt"),
    ("Mira Vale", "Sale", "Mira Vale, Sale: testo e video"),
    ("M!ra", "Rock 'n' Rain", "Mira - Rock and Rain"),
    ("Mira Vale", "Runnin' Thru 2 Tides, Pt. II", "Mira Vale - Running Through Two Tides Part 2"),
    ("Mira Vale", "03. Salt - Recorded at the Pier", "Salt | Mira Vale Wiki"),
]
DIFFERENT = [
    ("Mira Vale", "Home", "Mira Vale - Home Again"),
    ("Mira Vale", "Home", "Mira Vale - Long Way Home"),
    ("Mira Vale", "Home", "Mira Vale - Homeward"),
    ("Mira Vale", "Home", "Mira Vale - Home, Sweet Home"),
    ("Mira Vale", "Home", "Mira Vale - Home by the Pier"),
    ("Mira Vale", "Home", "Mira Vale - Home with You"),
    ("Mira Vale", "Home", "Mira Vale - Salt (Home Demo)"),
    ("Mira Vale", "Home", "Mira Vale - Home 2"),
    ("Mira Vale", "Home", "Mira Vale - Home Remix"),
    ("Mira Vale", "Home", "Mira Vale - Home (Remix)"),
    ("Mira Vale", "Home (Remix)", "Mira Vale - Home"),
    ("Mira Vale", "Home (Gull Remix)", "Mira Vale - Home (Tern Remix)"),
    ("Mira Vale", "Home (Part 1)", "Mira Vale - Home (Part 2)"),
    ("Mira Vale", "Home (Morning)", "Mira Vale - Home (Evening)"),
    ("Mira Vale", "Home", "Mira Vale - Home (Reprise)"),
    ("Mira Vale", "Mira Vale", "Mira Vale - Salt"),
    ("Mira", "Home", "Mira Vale - Home"),
    ("Mira Vale", "Good", "Mira Vale - God"),
    ("Mira Vale", "Harbour Song 11", "Mira Vale - Harbour Song 1"),
    ("林小雨", "船", "林小雨 - 传"),
    ("Yes", "Yes I Will", "Mira Vale - Yes I Will"),
]


@pytest.mark.parametrize(("artist", "title", "heading"), SAME)
def test_spellings_of_one_song(artist, title, heading):
    naming = read_heading(heading, song_names(artist, title))
    assert (naming.title, naming.artist) == (True, True)


@pytest.mark.parametrize(("artist", "title", "heading"), DIFFERENT)
def test_other_songs(artist, title, heading):
    names = song_names(artist, title)
    naming = read_heading(heading, names)
    assert not (naming.title and naming.artist)
    assert not is_same_song(*heading.split(" - "), names)


def test_searches_leave_out_guests_and_recording_notes():
    names = song_names("Mira Vale feat. Jo Tern", "Salt (Of the Sea) [feat. Jo Tern] - Remastered 2009")
    assert (names.artist, names.title) == ("Mira Vale", "Salt (Of the Sea)")
