"""`entrawl work`."""

import signal
import threading
from typing import Annotated

from typer import Option, Typer

from entrawl.cli.options import examples

app = Typer()


@app.command(epilog=examples("work", "work --fetchers 2 --extractors 8", "work --burst"))
def work(
    fetchers: Annotated[
        int, Option(min=0, max=256, metavar="N", help="Processes that ask sources and fetch.")
    ] = 1,
    extractors: Annotated[
        int | None,
        Option(min=0, max=256, metavar="N", help="Processes that parse. By default one a core, up to 6."),
    ] = None,
    burst: Annotated[bool, Option("--burst", help="End when no work is left.")] = False,
) -> None:
    """Run workers for all jobs. SIGTERM lets running parts end; Ctrl-C hands them back at once."""
    import logging

    from entrawl.api.fleet import Fleets
    from workers import logs

    stop = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=stop.set).start())
    with Fleets() as api:
        logs.configure("supervisor", api.settings.log_format, logging.INFO)
        api.work(fetchers, extractors, burst=burst, stop=stop)
