import pytest

from extractors import lists
from extractors.cooccurrence.lists import read_synonyms
from extractors.errors import InputError
from extractors.lists import Column, read_entities, read_list_file, read_names, read_table, read_urls

NAMES = ["Björk", "Earth, Wind & Fire", '"Weird Al" Yankovic', "#1 Dads"]
PLAIN = "\n".join(NAMES)
QUOTED = ["Björk", '"Earth, Wind & Fire"', '"""Weird Al"" Yankovic"', "#1 Dads"]
SONG = [Column("artist"), Column("title", ("song", "track name")), Column("album", required=False)]
ENTITY = [
    Column("name"),
    Column("qid", required=False, pattern=r"Q\d+"),
    Column("aliases", ("alias",), required=False, rest=True),
]


def table(header, pattern):
    return "\n".join([header, *(pattern.format(name) for name in QUOTED)])


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN,
        *(PLAIN.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", " \n\n\u00a0"),
        PLAIN.replace("ö", "o\u0308"),
        f"{PLAIN}\nBjörk\n",
        f"# my bands\n{PLAIN}",
        f"```text\n\x1b[32m{PLAIN}\x1b[0m\n```",
        f"NAMES\n{PLAIN}",
        f"Bands to look up\nName\n{PLAIN}",
        f"Bands\nfor the talk\nin May\n\nName\n{PLAIN}",
        table("name,,", "{},,") + "\n,,\n",
        table("name,", "{},a note with no heading"),
        f"{'-' * 80}\n{PLAIN}",
        table("Id,Entity,Note", "1,{},x"),
        table("sep=;\nMy list;;\n;;\nid;Name;note", "1;{};"),
        table("name\tnote", '{}\t"two\nlines"'),
        table("| Name | Note |\n| --- | --- |", "| {} | x |"),
        table("name, note", "{}, x"),
    ],
)
def test_names_read_the_same_however_they_were_saved(saved):
    assert read_names(saved) == NAMES


@pytest.mark.parametrize(
    "saved",
    [
        '"Earth, Wind & Fire",September\nQueen,Flash',
        "Earth, Wind & Fire\tSeptember\nQueen\tFlash",
        "Earth, Wind & Fire;September\nQueen;Flash",
        "Earth, Wind & Fire - September\nQueen – Flash",
        'Party\n\nTrack Name,Year,Artist(s)\nSeptember,1978,"Earth, Wind & Fire"\nFlash,1980,Queen',
        "artist;song\nEarth, Wind & Fire;September\nartist;song\nQueen;Flash",
    ],
)
def test_songs_read_the_same_however_they_were_saved(saved):
    assert [row.cells for row in read_table(saved, SONG)] == [
        {"artist": "Earth, Wind & Fire", "title": "September", "album": ""},
        {"artist": "Queen", "title": "Flash", "album": ""},
    ]


@pytest.mark.parametrize(
    "saved",
    [
        "The Beatles,Q1299,Fab Four,Beatles\nQueen",
        "The Beatles\tQ1299\tFab Four|Beatles\nQueen",
        "Alias,Name,QID\nFab Four; Beatles,The Beatles,Q1299\n,Queen,",
    ],
)
def test_optional_columns_and_cells_with_several_values(saved):
    rows = [(row["name"], row["qid"], row.several("aliases")) for row in read_table(saved, ENTITY)]
    assert rows == [("The Beatles", "Q1299", ["Fab Four", "Beatles"]), ("Queen", "", [])]


@pytest.mark.parametrize(
    "saved",
    [
        "http://a.example/1,2\nhttp://b.example/3,4",
        "URL\na.example/1,2\nb.example/3,4",
        "title;link\nA;http://a.example/1,2\nB;http://b.example/3,4",
    ],
)
def test_urls_keep_their_commas(saved):
    assert read_urls(saved) == ["http://a.example/1,2", "http://b.example/3,4"]


def test_a_qid_says_who_is_meant():
    assert read_entities("Wikidata ID;Name\nQ2;Mira Voss\n;Ada Quill") == ["Q2", "Ada Quill"]
    assert read_entities(PLAIN) == NAMES
    with pytest.raises(InputError, match="line 2: 'n/a' is no QID"):
        read_entities("name,qid\nAda Quill,n/a")


def test_names_may_all_hold_commas():
    assert read_names("Adams, Douglas\nWoolf, Virginia") == ["Adams, Douglas", "Woolf, Virginia"]


@pytest.mark.parametrize(
    ("saved", "columns", "message"),
    [
        (b"PK\x03\x04\x14\x00", SONG, "workbook"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01", SONG, "binary"),
        (b"", SONG, "no entries"),
        ("artist,title\n", SONG, "no entries"),
        ("artist,album\nQueen,Jazz", SONG, "line 1: the header .* lacks 'title'"),
        ("artist,title\n\nEarth, Wind & Fire,September", SONG, "line 3: 3 cells"),
        ("Queen,Flash\nEarth, Wind & Fire,September", SONG, "line 2: .*comma"),
        ('artist,title\n"a\nb",c\nQueen', SONG, "line 4: no title"),
        ('artist,title\nQueen,"Flash\nBlur,Tender', SONG, "line 2: .*quote"),
        ("act,country\nQueen,UK", [lists.NAME], "line 1: ',' seems to separate"),
        ("Queen\nBlur\nPulp\nEntity\nSuede", [lists.NAME], "line 4: 'Entity' could be a header"),
    ],
)
def test_what_cannot_be_read_gets_a_message(saved, columns, message):
    with pytest.raises(InputError, match=message):
        read_table(saved, columns, "songs.csv")


@pytest.mark.parametrize("name", ["Søren Kjær", "Camões", "Björk Guðmundsdóttir", "Hélène", "Così fan tutte"])
def test_western_names_are_read_from_their_code_page(name):
    assert read_names(f"The Beatles\n{name}\n".encode("cp1252")) == ["The Beatles", name]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1250") for name in ("Wałęsa", "Dvořák", "Janáček", "Zdeněk", "Petőfi", "Andrić")),
        ("Пушкин", "cp1251"),
        ("Barış Manço", "cp1254"),
    ],
)
def test_another_code_page_is_refused_rather_than_garbled(name, encoding):
    with pytest.raises(InputError, match="UTF-8"):
        read_names(f"The Beatles\n{name}\n".encode(encoding))


def test_a_url_may_stand_in_angle_brackets():
    assert read_urls("<http://a.example/>") == ["http://a.example/"]


def test_a_list_of_names_is_no_list_of_urls():
    with pytest.raises(InputError, match="no http"):
        read_urls("The Beatles")


def test_files_that_are_missing_or_too_large(tmp_path, monkeypatch):
    monkeypatch.setattr(lists.text, "MAX_LIST_BYTES", 10)
    with pytest.raises(InputError, match="No such file"):
        read_list_file(tmp_path / "names.txt")
    (tmp_path / "names.txt").write_text(PLAIN)
    with pytest.raises(InputError, match="over the limit"):
        read_names(read_list_file(tmp_path / "names.txt"))


def test_a_qid_needs_no_name_beside_it():
    assert read_entities("name,qid\n,Q1\nSleet,\n") == ["Q1", "Sleet"]
    with pytest.raises(InputError, match="line 2: no name or QID"):
        read_entities("name,qid,born\n,,1971\n")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('[\n  "Sleet",\n  "Air"\n]', "JSON"),
        ('{"name": "Sleet"}\n', "JSON"),
        ('<?xml version="1.0"?>\n<plist>', "XML"),
        ("<!DOCTYPE html>\n<p>Sleet", "HTML"),
        ("[playlist]\nTitle1=Sleet - Thaw", "PLS"),
    ],
)
def test_markup_is_not_taken_for_names(text, kind):
    with pytest.raises(InputError, match=f"is {kind}, not a text list"):
        read_names(text)


@pytest.mark.parametrize(
    ("label", "path"),
    [
        ("AC/DC - Thaw, Again - Live", "AC_DC - Thaw.mp3"),
        ("AC/DC - Thaw, Again - Live", "Music/AC_DC/Live/01 Thaw, Again - Live.mp3"),
        ("Thaw, Again - Live - AC/DC", "C:\\Music\\AC_DC\\Winter\\01 Thaw, Again - Live.m4a"),
        ("Thaw, Again - Live - AC/DC", "/Music/Compilations/Winter/01 Thaw, Again - Live.m4a"),
    ],
)
def test_an_m3u_playlist_gives_its_tracks(label, path):
    [row] = read_table(f"#EXTM3U\r\n#PLAYLIST:Cold\r\n#EXTINF:184,{label}\r\n{path}\r\n".encode(), SONG)
    assert (row.line, row["artist"], row["title"]) == (3, "AC/DC", "Thaw, Again - Live")


def test_an_m3u_track_without_a_label_is_named():
    with pytest.raises(InputError, match=r"line 4: .* 02\.mp3.*--library"):
        read_table("#EXTM3U\n#EXTINF:1,Sleet - Thaw\n01.mp3\n02.mp3\n", SONG)


def test_a_row_of_synonyms_may_have_none():
    assert read_synonyms("jazz,bebop\nfolk,\nsoul\n", "the list") == {"jazz": ["bebop"]}
    with pytest.raises(InputError, match="has no synonym"):
        read_synonyms("jazz: bebop\n", "the list")


@pytest.mark.parametrize("marker", ["{}. ", "0{}) ", "- ", "  * ", "•\t"])
def test_bullets_and_running_numbers_are_no_part_of_a_name(marker):
    names = ["Sleet", "1. FC Köln", "10,000 Maniacs"]
    assert read_names("\n".join(marker.format(n) + name for n, name in enumerate(names, 1))) == names


@pytest.mark.parametrize(
    "names", [["1. FC Köln", "1. FC Union"], ["Sleet", "1. FC Köln"], ["1. FC Köln", "Air"]]
)
def test_a_name_keeps_its_own_number(names):
    assert read_names("\n".join(names)) == names


def test_paths_of_tracks_are_not_taken_for_songs():
    with pytest.raises(InputError, match="--library"):
        read_table("Music/Sleet - Thaw.mp3\n", SONG)
    assert read_urls("http://a.example/thaw.mp3\n") == ["http://a.example/thaw.mp3"]
