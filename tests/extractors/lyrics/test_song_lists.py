import pytest

from extractors.lyrics.song_lists import read_songs
from extractors.lyrics.values import Song


@pytest.mark.parametrize(
    ("text", "song"),
    [
        ("Mira Vale - Salt", Song("Mira Vale", "Salt")),
        ("Mira Vale – Salt - Remastered 2009", Song("Mira Vale", "Salt - Remastered 2009")),
        ("Mira Vale\xa0-\xa0Salt", Song("Mira Vale", "Salt")),
        ("Mira Vale\tSalt\t\t1.855E+05 ms", Song("Mira Vale", "Salt", None, 185.5)),
        ("Wind, Rain & Tide - Salt, Again", Song("Wind, Rain & Tide", "Salt, Again")),
        ("Mira Vale\tSalt\tLow Tide\t3:05", Song("Mira Vale", "Salt", "Low Tide", 185)),
        ("Title;Artist;Length\nSalt;Mira Vale;03:05:00", Song("Mira Vale", "Salt", None, 185)),
        (
            "Name\tArtist\tComposer\tAlbum\tTime\nSalt\tMira Vale\t\tLow Tide\t185",
            Song("Mira Vale", "Salt", "Low Tide", 185),
        ),
        (
            "Track URI,Track Name,Album Name,Artist Name(s),Duration (ms)\n"
            'x:1,"Salt, Again",Low Tide,Mira Vale;Jo Tern,185500',
            Song("Mira Vale;Jo Tern", "Salt, Again", "Low Tide", 185.5),
        ),
    ],
    ids=range(9),
)
def test_lists_as_people_save_them(text, song):
    assert read_songs(f"{text}\n".encode()) == [song]
