import bz2
import gzip
import io
import json
import lzma
import random
from itertools import accumulate

import pytest
from backports import zstd

from extractors.datasets import archive, bzip2, compression, records
from extractors.datasets.archive import split_archive
from extractors.datasets.blocks import Restart
from extractors.datasets.compression import read_blocks
from extractors.datasets.json_records import split_json
from extractors.datasets.records import CUT_OFF, Damage, split_lines
from extractors.datasets.wikipedia import split_pages
from tests.support import dumps

COMPRESSIONS = [bytes, gzip.compress, bz2.compress, lzma.compress, zstd.compress]
PAGES = [dumps.response(f"http://site.example/{n}", random.Random(n).randbytes(300).hex()) for n in range(5)]


def split(splitter, data):
    found = list(splitter(read_blocks(io.BytesIO(data))))
    return [one for one in found if isinstance(one, tuple)], [one for one in found if isinstance(one, Damage)]


@pytest.fixture(params=[False, True], ids=["whole", "in small blocks"])
def _blocks(request, monkeypatch):
    if request.param:
        monkeypatch.setattr(compression, "BLOCK_BYTES", 1000)
        monkeypatch.setattr(compression, "INPUT_BYTES", 37)
        monkeypatch.setattr(bzip2, "INPUT_BYTES", 5)


@pytest.mark.usefixtures("_blocks")
@pytest.mark.parametrize("compress", COMPRESSIONS)
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]
)
def test_lines_are_the_same_however_they_were_saved(compress, encoding, newline):
    data = newline.join(["# note", "", *(f"é{n}" for n in range(900))]).encode(encoding)
    lines = [(n + 3, f"é{n}".encode()) for n in range(900)]
    assert split(split_lines, compress(data[:101]) + compress(data[101:])) == (lines, [])


@pytest.mark.parametrize("compress", COMPRESSIONS[1:])
def test_a_cut_off_file_keeps_its_whole_lines(compress):
    lines = [random.Random(n).randbytes(20).hex().encode() for n in range(30_000)]
    found, damage = split(split_lines, compress(b"\n".join(lines))[:-20_000])
    assert len(found) > 10_000
    assert [line for _, line in found] == lines[: len(found)]
    assert damage == [Damage(len(found) + 1, CUT_OFF)]


@pytest.mark.usefixtures("_blocks")
def test_a_line_over_the_limit_costs_only_itself(monkeypatch):
    monkeypatch.setattr(records, "MAX_RECORD_BYTES", 2000)
    found, damage = split(split_lines, b"a\n" + b"x" * 3 * 2**20 + b"\nb\n")
    assert (found, [one.place for one in damage]) == ([(1, b"a"), (3, b"b")], [2])


def test_bzip2_blocks_are_found_at_any_bit_and_damage_costs_one():
    lines = [random.Random(n).randbytes(20).hex().encode() for n in range(50_000)]
    data = bytearray(bz2.compress(b"\n".join(lines), 1))
    assert split(split_lines, data + bz2.compress(b"") + bytes(100)) == (list(enumerate(lines, 1)), [])
    data[len(data) // 2] ^= 1
    found, damage = split(split_lines, data)
    assert (len(damage), found[-1][1]) == (1, lines[-1])
    assert 47_000 < len(found) == len({line for _, line in found} & set(lines)) < len(lines)


@pytest.mark.parametrize("compress", COMPRESSIONS)
@pytest.mark.parametrize(
    ("splitter", "data"),
    [
        (split_lines, b"one\n\n" * 200),
        (split_json, dumps.wikidata_dump(*({"id": n} for n in range(100)))),
        (split_pages, dumps.wiki_dump(*(dumps.wiki_page(str(n)) for n in range(20)))),
    ],
    ids=["lines", "json", "pages"],
)
def test_a_restart_gives_the_records_that_follow_it(monkeypatch, compress, splitter, data):
    monkeypatch.setattr(compression, "BLOCK_BYTES", 97)
    packed = b"".join(compress(data[at : at + 97]) for at in range(0, len(data), 97))
    found = list(splitter(read_blocks(io.BytesIO(packed))))
    restarts = [(at, one) for at, one in enumerate(found) if isinstance(one, Restart)]
    assert len(restarts) > 5
    for at, restart in restarts:
        assert list(splitter([restart, *read_blocks(io.BytesIO(packed), restart.offset)])) == found[at:]


OBJECTS = [{"href": f"http://site.example/{n}", "tags": "a } {"} for n in range(3)]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(OBJECTS),
        json.dumps(OBJECTS, indent=2),
        "\n".join(map(json.dumps, OBJECTS)),
        "[\n" + ",\n".join(map(json.dumps, OBJECTS)) + ",\n",
        "[" + ",\n".join(map(json.dumps, OBJECTS)) + "]",
        "\n".join(json.dumps(one, indent=1) for one in OBJECTS),
    ],
)
def test_json_objects_are_found_in_any_layout(text):
    assert [json.loads(data) for _, data in split(split_json, text.encode())[0]] == OBJECTS


@pytest.mark.parametrize(
    "text",
    [
        dumps.wikidata_dump(*OBJECTS)[:-30],
        b"".join(dumps.wikidata_dump(*OBJECTS).splitlines(keepends=True)[:3]),
        json.dumps(OBJECTS).encode()[:-30],
        json.dumps(OBJECTS, indent=2).encode()[:-30],
    ],
)
def test_cut_off_json_keeps_its_whole_objects(text):
    found, damage = split(split_json, text)
    assert ([json.loads(data) for _, data in found], [one.reason for one in damage]) == (
        OBJECTS[:2],
        [CUT_OFF],
    )


def test_a_broken_object_in_an_indented_array_is_a_record_of_its_own():
    text = json.dumps(OBJECTS, indent=2).replace('/1",', '/1"')
    found, _ = split(split_json, text.encode())
    assert [line for line, _ in found] == [2, 6, 10]
    assert json.loads(found[2][1]) == OBJECTS[2]


@pytest.mark.usefixtures("_blocks")
@pytest.mark.parametrize("compress", [bytes, gzip.compress, zstd.compress])
def test_a_record_has_the_offset_of_its_member(compress):
    members = [compress(page) for page in PAGES]
    offsets = accumulate(map(len, members), initial=0)
    assert split(split_archive, b"".join(members)) == (
        list(zip(offsets, [p[:-4] for p in PAGES], strict=False)),
        [],
    )


def test_an_archive_with_a_zstd_dictionary():
    dictionary = zstd.train_dict(PAGES * 40, 1024)
    content = zstd.compress(dictionary.dict_content)
    data = compression.WARC_DICTIONARY + len(content).to_bytes(4, "little") + content
    found, damage = split(
        split_archive, data + b"".join(zstd.compress(p, zstd_dict=dictionary) for p in PAGES)
    )
    assert (len(found), found[0][0], damage) == (5, len(data), [])


@pytest.mark.parametrize("compress", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "spoil",
    [
        lambda page: page.replace(b"Content-Length: 6", b"Content-Length: 9"),
        lambda page: page.replace(b"Content-Length: 6", b"Content-Length: 2"),
        lambda page: page.replace(b"Content-Length: 6", b"Content-Length: 99996"),
        lambda page: page.replace(b"Content-Length", b"Content"),
        lambda page: b"XXXX" + page[4:],
        lambda page: page[:400],
        lambda page: page[:40],
    ],
)
def test_a_damaged_record_costs_only_itself(compress, spoil):
    members = [compress(page) for page in (*PAGES[:2], spoil(PAGES[2]), *PAGES[3:])]
    found, damage = split(split_archive, b"".join(members))
    assert [data + b"\r\n\r\n" for _, data in found] == PAGES[:2] + PAGES[3:]
    assert [one.place for one in damage] == [len(members[0] + members[1])]


@pytest.mark.parametrize("seed", range(20))
def test_a_damaged_member_costs_only_itself(seed):
    members = [bytearray(gzip.compress(page)) for page in PAGES]
    start = random.Random(seed).randrange(len(members[2]) - 30)
    members[2][start : start + 20] = random.Random(seed).randbytes(20)
    found, damage = split(split_archive, b"".join(members))
    assert [data + b"\r\n\r\n" for _, data in found] == PAGES[:2] + PAGES[3:]
    assert [one.place for one in damage] == [len(members[0] + members[1])]


@pytest.mark.parametrize("compress", [bytes, gzip.compress])
@pytest.mark.parametrize("kept", [5, 60, 300])
def test_a_cut_off_archive_says_so_once(compress, kept):
    whole = b"".join(map(compress, PAGES[:4]))
    found, damage = split(split_archive, whole + compress(PAGES[4])[:kept])
    assert (len(found), damage) == (4, [Damage(len(whole), CUT_OFF)])


def test_a_huge_record_keeps_only_its_head(monkeypatch):
    monkeypatch.setattr(archive, "MAX_RECORD_BYTES", 2000)
    film = dumps.response("http://site.example/film", bytes(3 * 2**20), headers="Content-Type: video/mp4\r\n")
    found, damage = split(split_archive, film + PAGES[0])
    assert (len(found[0][1]) < 2**17, found[1], damage) == (True, (len(film), PAGES[0][:-4]), [])


@pytest.mark.parametrize(
    ("name", "index"),
    [
        ("iana.warc.gz", "iana.cdx"),
        ("IAH-20080430204825-00000-blackbook.warc.gz", "IAH-20080430204825-00000-blackbook.warc.gz.cdx"),
    ],
)
def test_offsets_are_those_of_real_indexes(shared, name, index):
    found, damage = split(split_archive, (shared / "data/warc" / name).read_bytes())
    rows = [line.split() for line in (shared / "data/warc" / index).read_text().splitlines()[1:]]
    assert {offset for offset, _ in found} >= {int(row[9]) for row in rows if row[4] == "200"}
    assert not damage
