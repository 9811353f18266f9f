"""`entrawl serve`."""

from typing import Annotated

from typer import Option, Typer

from entrawl.cli.options import examples
from entrawl.cli.output import note

app = Typer()


@app.command(epilog=examples("serve", "serve --host 0.0.0.0 --allow-host entrawl.example.org --no-workers"))
def serve(
    port: Annotated[int, Option(min=0, max=65535, metavar="PORT", help="0 takes any free port.")] = 8080,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="The address to listen on. Any other needs ENTRAWL_TOKEN.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="A name by which others reach it. Can be repeated.")
    ] = None,
    workers: Annotated[bool, Option(help="Run waiting jobs when no fleet is running.")] = True,
) -> None:
    """Open the web explorer and the HTTP API."""
    import logging

    from entrawl.public import Entrawl
    from entrawl.web import server
    from entrawl.web.guards import HOME, Guard
    from workers import logs

    host = HOME if host == "localhost" else host
    with Entrawl() as api:
        logs.configure("explorer", api.settings.log_format, logging.WARNING)
        guard = Guard(host, allow_host or (), api.settings.token)
        with server.listen(host, port) as listener:
            api.jobs(1)  # A store that cannot be opened is an error now, not on every page.
            with api.standby(workers):
                application = server.create_app(api, guard)
                address = f"[{host}]" if ":" in host else host
                note(f"The explorer is at http://{address}:{listener.getsockname()[1]}/ (Ctrl-C stops it)")
                server.run(application, listener)
