import pytest

from crawler.messages import Service
from crawler.sources import registry
from crawler.sources.registry import enabled_sources, source_names, why_off
from crawler.sources.settings import SourceSettings
from extractors.errors import InputError

KEYLESS = {"wikidata", "wikipedia", "dbpedia", "arquivo", "mwmbl", "lrclib", "wayback", "commoncrawl"}


def test_keyless_sources_are_on_and_others_once_configured():
    assert set(enabled_sources({}, None)) == KEYLESS
    settings = {
        "searxng": SourceSettings(url="http://search.example"),
        "mojeek": SourceSettings(key="k"),
        "serper": SourceSettings(url="http://search.example"),
        "mwmbl": SourceSettings(enabled=False),
    }
    assert set(enabled_sources(settings, None)) == KEYLESS - {"mwmbl"} | {"searxng", "mojeek"}
    assert "local" in source_names()
    assert why_off("serper", settings).endswith("set ENTRAWL_SOURCES__SERPER__KEY")
    assert "switched off" in why_off("mwmbl", settings)
    assert "choose from local, wikidata" in why_off("bing", settings)


def test_a_source_cannot_be_switched_on_without_its_key():
    with pytest.raises(InputError, match="MOJEEK__KEY"):
        enabled_sources({"mojeek": SourceSettings(enabled=True)}, None)


@pytest.mark.parametrize(("contact", "rate"), [(None, 10), ("me@library.example", 200)])
def test_wikimedia_hosts_share_one_limit(contact, rate):
    sources = enabled_sources({}, contact)
    assert sources["wikidata"].service == sources["wikipedia"].service == Service("wikimedia", rate, 3)


@pytest.mark.parametrize("url", ["http://s.example/x", "http://s.example/x/", "http://s.example/x/search"])
def test_address_is_the_base_or_the_endpoint(url):
    searxng = enabled_sources({"searxng": SourceSettings(url, rate=0)}, None)["searxng"]
    assert (searxng.endpoint, searxng.service.rate) == ("http://s.example/x/search", 0)


def test_other_packages_add_sources(tmp_path, monkeypatch, request):
    (tmp_path / "attic.py").write_text(
        "from crawler.sources.cdx import PywbArchive\nclass Attic(PywbArchive):\n    name = 'attic'\n"
    )
    package = tmp_path / "attic-1.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: attic\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[entrawl.sources]\nattic = attic:Attic\nbroken = attic:Gone\n")
    monkeypatch.syspath_prepend(tmp_path)
    registry._classes.cache_clear()
    request.addfinalizer(registry._classes.cache_clear)

    with pytest.raises(InputError, match="cannot load the source broken"):
        enabled_sources({}, None)
    assert enabled_sources({"broken": SourceSettings(enabled=False)}, None)["attic"].name == "attic"
