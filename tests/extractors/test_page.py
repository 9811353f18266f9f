import pytest

from extractors.page import Page

RUSSIAN = "С апреля паром на остров будет ходить два раза в день, сообщили в управлении порта."


@pytest.mark.parametrize(
    ("text", "encoding", "head", "content_type"),
    [
        ("Fähre – “ok”", "utf-8", "", ""),
        ("Fähre – “ok”", "utf-8", '<meta charset="iso-8859-1">', ""),
        ("Fähre – “ok”", "utf-8", "", "text/html; charset=iso-8859-1"),
        ("Fähre – “ok”", "utf-8-sig", "", ""),
        ("Fähre – “ok”", "utf-16", "", ""),
        ("Fähre – “ok”", "cp1252", '<meta charset="iso-8859-1">', ""),
        (RUSSIAN, "koi8-r", '<meta charset="windows-1251">', "text/html; charset=koi8-r"),
        (RUSSIAN, "cp1251", "", ""),
        ("渡轮每天两班", "gbk", '<meta charset="gb2312">', "text/html"),
        ("島へのフェリー", "iso2022_jp", "", "text/html; charset=iso-2022-jp"),
    ],
)
def test_decoding(text, encoding, head, content_type):
    assert Page(f"{head}<p>{text}".encode(encoding), content_type=content_type).tree.text() == text


def test_a_stray_byte_spoils_only_itself():
    assert Page('<meta charset="utf-8"><p>Fähre '.encode() + b"\xff").tree.text() == "Fähre \ufffd"
