from extractors.snippets import LENGTH, around, best_snippet

FILLER = "lorem ipsum dolor " * 50


def test_the_snippet_is_the_passage_with_most_phrases():
    snippet = best_snippet(f"Jazz first. {FILLER} Then\nZoë played jazz. {FILLER}", ["zoe", "jazz"])
    assert "Then Zoë played jazz." in snippet
    assert set(snippet.split()) == {"…", "lorem", "ipsum", "dolor", "Then", "Zoë", "played", "jazz."}
    assert LENGTH <= len(snippet) < LENGTH + 20


def test_without_a_match_it_is_the_opening():
    assert best_snippet(f"Opening. {FILLER}", ["absent", "?"]).startswith("Opening. lorem")
    assert best_snippet("", ["absent"]) == ""


def test_unspaced_text_is_cut_anywhere():
    snippet = best_snippet("あ" * 999 + "東京" + "い" * 999, ["東京"])
    assert snippet == f"… {'あ' * 119}東京{'い' * 119} …"


def test_a_long_span_shows_both_ends():
    text = f"Alpha {FILLER} Omega"
    head, tail = around(text, 0, len(text)).split(" … ")
    assert head.startswith("Alpha")
    assert tail.endswith("Omega")
