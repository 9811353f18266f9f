import os
import re
import shlex
from pathlib import Path


def test_the_demo_runs_every_job_apart_from_the_users_data_and_its_advice_works(entrawl):
    printed = entrawl("demo", TMPDIR=str(entrawl.folder)).stdout
    assert re.findall(r"^\$ entrawl (\w+)", printed, re.MULTILINE) == ["entity", "song", "cooccur"]
    assert "Mira Voss (Q9001" in printed
    assert not Path(os.environ["ENTRAWL_HOME"]).exists()
    home, advice = re.search(r"export ENTRAWL_HOME=(\S+)(.*)entrawl serve", printed, re.DOTALL).groups()
    commands = re.findall(r"entrawl (.+)", advice)
    assert commands
    for command in commands:
        result = entrawl(*shlex.split(command), ENTRAWL_HOME=home)
        assert result.stdout or "--output" in command
