import os
import re
from contextlib import closing

from workers.imports import pool
from workers.imports.origin import Origin


def test_a_record_that_fails_hangs_or_crashes_costs_only_itself(monkeypatch, request):
    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath), prepend=os.pathsep)
    records = list(enumerate([b"fine", b"fail", b"hang", b"print", b"crash", b"fine"]))
    monkeypatch.setattr(pool, "PARSER", "tests.support.misbehaving_parser")
    with closing(pool.Pool(pool.Setup("warc"))) as processes:
        [(_, results)] = processes.map([(None, Origin(), records)])
    assert sum(result.counts.get("read", 0) for result in results) == 3
    damage = [f"{one.place} {one.reason}" for result in results for one in result.damage]
    assert re.fullmatch("1 the parser failed: KeyError.*2 .* hangs .*4 .* crashes .*", " ".join(damage))
