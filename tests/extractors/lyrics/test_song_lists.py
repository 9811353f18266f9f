import pytest

from extractors.errors import InputError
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
        ("Canción,Artista\nSalt,Mira Vale", Song("Mira Vale", "Salt")),
        ('"Mira Vale - Salt, Again"', Song("Mira Vale", "Salt, Again")),
        ('"Mira Vale" - "Salt"', Song("Mira Vale", "Salt")),
    ],
    ids=range(12),
)
def test_lists_as_people_save_them(text, song):
    assert read_songs(f"{text}\n".encode()) == [song]


@pytest.mark.parametrize(
    "marks", [("01 - ", "02 - "), ("01 ", "02 "), ("7. ", "9. "), ("0:00 ", "[1:03:20] - ")]
)
def test_track_numbers_and_times_are_no_part_of_the_artist(marks):
    songs = read_songs(f"{marks[0]}Mira Vale - Salt\n\n{marks[1]}50 Gulls - Tin - Live\n")
    assert songs == [Song("Mira Vale", "Salt"), Song("50 Gulls", "Tin - Live")]


@pytest.mark.parametrize("second", ["Mira Vale - Tin", "44 - Tin - Live"])
def test_an_artist_may_be_a_number(second):
    assert read_songs(f"44 - Salt - Live\n{second}\n")[0] == Song("44", "Salt - Live")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Kappale,Artist\nSalt,Mira Vale", "lacks 'title'"),
        ("Mira Vale,Low Tide,Salt,4 Jan 2020", "no duration"),
    ],
)
def test_columns_in_an_unknown_order_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_songs(text)
