import os
import re
from contextlib import closing
from functools import partial

from tests.support.importing import misbehave
from workers.imports.harvest import lost, parse
from workers.imports.pool import Pool


def test_a_record_that_fails_hangs_or_crashes_costs_only_itself(monkeypatch, request):
    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath), prepend=os.pathsep)
    records = list(enumerate([b"fine", b"fail", b"hang", b"print", b"crash", b"fine"]))
    with closing(Pool(partial(parse, misbehave), lost)) as pool:
        [(_, results)] = pool.map([(None, records)])
    assert sum(result.counts.get("read", 0) for result in results) == 3
    damage = [f"{one.place} {one.reason}" for result in results for one in result.damage]
    assert re.fullmatch("1 the parser failed: KeyError.*2 .* hangs .*4 .* crashes .*", " ".join(damage))
