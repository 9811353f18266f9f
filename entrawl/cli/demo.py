"""`entrawl demo`."""

import os
import shlex
from contextlib import chdir
from pathlib import Path
from typing import Annotated

from typer import Context, Option, Typer

from entrawl.cli.options import examples
from entrawl.cli.output import heading, say

app = Typer()


@app.command(epilog=examples("demo", "demo --serve"))
def demo(
    context: Context,
    serve: Annotated[bool, Option("--serve", help="Then open the explorer on the results.")] = False,
    port: Annotated[int, Option(min=0, max=65535, metavar="PORT", help="The explorer's port.")] = 8080,
) -> None:
    """Run every job on a small invented web, with no internet."""
    import tempfile

    from entrawl.demo.scenes import cooccur, entity, song
    from entrawl.demo.web import Web
    from entrawl.settings import PREFIX, load_settings
    from workers.fleet import Fleet
    from workers.workspace import Workspace

    def run(arguments: list[str]) -> None:
        say(f"$ {shlex.join(['entrawl', *arguments])}")
        if status := context.find_root().command.main(arguments, "entrawl", standalone_mode=False):
            raise SystemExit(status)
        say()

    folder = Path(tempfile.mkdtemp(prefix="entrawl-demo-"))
    with Web() as web, chdir(folder):
        played = [scene.build(web, folder) for scene in (entity, song, cooccur)]
        for name in [name for name in os.environ if name.startswith(PREFIX)]:
            del os.environ[name]  # The user's own store and keys stay out of it.
        os.environ.update(web.environment(), ENTRAWL_HOME=str(folder))
        workspace = Workspace(load_settings())
        with workspace.redis() as redis, Fleet(workspace, redis, fetchers=1, extractors=1):
            for scene in played:
                heading(scene.question)
                for command in scene.commands:
                    run(command)
            heading("What to try next")
            say(f"The results are in a scratch folder:\n  export ENTRAWL_HOME={shlex.quote(str(folder))}")
            for command in (*(command for scene in played for command in scene.to_try), "stats", "serve"):
                say(f"  entrawl {command}")
            say('Then, on the real web:\n  unset ENTRAWL_HOME\n  entrawl entity "The Beatles"\n')
            if serve:
                run(["serve", "--port", str(port)])
