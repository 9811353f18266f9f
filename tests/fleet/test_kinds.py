"""Every kind of job, accepted on one machine, run on others and read on yet another."""

import json

import pytest

from entrawl.demo.scenes import cooccur, entity, song
from entrawl.demo.web import Web
from tests.support.cluster import Cluster


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    with Web() as web:
        for scene in (entity, song, cooccur):
            scene.build(web, tmp_path_factory.mktemp("scene"))
        yield web


@pytest.fixture(scope="module")
def cluster(postgres, web):
    with Cluster(postgres.new_database(), **web.environment()) as cluster:
        cluster.add_host(extractors=0)
        cluster.add_host()
        yield cluster


def results(cluster, job):
    """Nobody here starts workers, so the fleet must do the work."""
    cluster.finish(job)
    assert (job.progress().job.state, job.troubles()) == ("done", [])
    return list(cluster.api_on(cluster.folder / "reader").job(job.id).results())


def test_entity(cluster, web):
    [result] = results(cluster, cluster.api.entity("Mira Voss"))
    assert result.uris[0].url.startswith(web.site("voss"))
    assert result.uris[0].years == list(range(2012, 2025))


def test_song(cluster):
    [result] = results(cluster, cluster.api.song(song.ARTIST, song.TITLE))
    assert (result.status, result.lyrics) == ("found", song.LYRICS)


def test_cooccur(cluster):
    job = cluster.api.cooccur(["Tin Heron", "The Night Ferries"], ["folk", "jazz"], sources=["searxng"])
    assert [answer.category for answer in results(cluster, job)] == ["folk", "jazz"]


def test_an_import_on_one_machine_is_the_local_source_of_all(cluster, tmp_path):
    texts = ["Ilse Marr plays polka at the pier.", "A polka by Ilse Marr.", "Odo Venn sings fado."]
    file = tmp_path / "documents.jsonl"
    lines = (
        {"url": f"http://paper.example/{n}", "title": "News", "text": text} for n, text in enumerate(texts)
    )
    file.write_text("\n".join(map(json.dumps, lines)))
    cluster.api.import_files("documents", file).wait()  # No host of the fleet has this machine's files.
    file.unlink()
    job = cluster.api.cooccur(["Ilse Marr", "Odo Venn"], ["polka", "fado"], sources=["local"])
    assert [answer.category for answer in results(cluster, job)] == ["polka", "fado"]
    [page] = results(cluster, cluster.api.crawl("http://paper.example/2", sources=["local"]))
    assert page.text == texts[2]
    [found] = results(cluster, cluster.api.entity("Ilse Marr", sources=["local"]))
    assert {uri.uri for uri in found.uris} == {"paper.example/0", "paper.example/1"}
