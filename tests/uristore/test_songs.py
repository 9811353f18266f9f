import pytest

from extractors.lyrics.values import TimedLine, Timing, Version, Word
from uristore import songs
from uristore.export.lyrics import lyrics_records, write_lyrics
from uristore.rows import save
from uristore.songs import SongResult, StoredSong


def result(status="found", confidence=0.8, artist="Mira Vale", title="Salt", **fields):
    lyrics = f"sung at {confidence}" if status == "found" else None
    return SongResult(artist, title, status, lyrics=lyrics, confidence=confidence, **fields)


def keep(store, *results):
    with store.write() as connection:
        for one in results:
            save(connection, [StoredSong.of(one, 1.0)])


def test_only_a_result_as_good_replaces_an_answer(store):
    cases = [
        (result(), result("failed", 0), False),
        (result(), result("not_found", 0), False),
        (result(), result(confidence=0.33), False),
        (result(confidence=0.33), result(partial=True), False),
        (result(confidence=0.33), result("instrumental", 0.33), False),
        (result("instrumental", 0.33), result("blocked", 0), False),
        (result(), result(confidence=0.78), True),
        (result(confidence=0.33), result("instrumental", 0.8), True),
        (result("failed", 0), result("not_found", 0), True),
    ]
    for number, (old, new, replaced) in enumerate(cases):
        old.title = new.title = f"Song {number}"
        keep(store, old, new)
        with store.read() as connection:
            assert songs.find(connection, "Mira Vale", old.title) == (new if replaced else old)


def test_evidence_is_read_on_request_and_recordings_stand_in_for_each_other(store):
    full = result(
        versions=[Version("http://a.example/", "a.example", "agrees", "sung\0")], words=[Word("sung", "", 1)]
    )
    keep(store, full, result("not_found", 0, title="Salt (Live)"))
    with store.read() as connection:
        assert songs.find(connection, "MIRA VALÉ", "salt (live)", evidence=True) == full
        assert songs.find(connection, "Mira Vale", "Salt") == full.without_evidence()
        assert songs.find(connection, "Mira Vale", "Salt (Remix)") is None


def test_songs_are_listed_by_artist(store):
    keep(store, result(title="Tide"), result(), result(artist="Mira Valentine"), result(artist="Jo Tern"))
    with store.read() as connection:
        first, second = songs.page(connection, "mira", limit=2)
        assert (first.title, second.title) == ("Salt", "Tide")
        assert [entry.artist for entry in songs.page(connection, "mira", second.key)] == ["Mira Valentine"]
        assert [record.title for record in lyrics_records(connection, ["mira vale"])] == ["Salt", "Tide"]


@pytest.mark.parametrize(
    "title", ["../../Salt", "CON: what?\x1b", "塩" * 300], ids=["path", "symbols", "long"]
)
def test_files_have_safe_names_and_replace_nothing(store, tmp_path, title):
    folder = tmp_path / "out"
    timed = result(artist="..", title=title + "?", timings=[Timing(None, [TimedLine(1, "sung")])])
    keep(
        store,
        timed,
        result(artist="..", title=title + "*"),
        result(partial=True),
        result("failed", 0, title="Tide"),
    )
    with store.read() as connection:
        first, again = (write_lyrics(connection, folder, None) for _ in range(2))
    names = sorted(path.name for path in folder.iterdir())
    assert sorted(name[-4:] for name in names) == [".lrc", ".txt", ".txt"]
    assert all(name.isprintable() and name[0] != "." and not set(name) & set(":?*") for name in names)
    assert (again.written, again.existing, first.failed) == ([], first.written, {})
