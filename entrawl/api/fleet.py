"""Running workers."""

import logging
import threading
from contextlib import suppress

from entrawl.api.base import Base
from extractors.errors import InputError
from uristore.store import StoreUnavailableError
from workers.fleet import Fleet, default_extractors
from workers.standby import has_work

log = logging.getLogger("workers")

BURST_LOOK_SECONDS = 0.2


class Fleets(Base):
    def work(
        self,
        fetchers: int = 1,
        extractors: int | None = None,
        *,
        burst: bool = False,
        stop: threading.Event | None = None,
    ) -> None:
        """Run workers until `stop` is set and running parts end, or with `burst` until no work is left."""
        extractors = default_extractors() if extractors is None else extractors
        if min(fetchers, extractors) < 0 or not fetchers + extractors:
            raise InputError("a fleet needs at least one fetcher or extractor")
        stop = stop or threading.Event()
        with (
            self._workspace.redis() as redis,
            Fleet(self._workspace, redis, fetchers, extractors, burst=burst) as fleet,
        ):
            while not stop.wait(BURST_LOOK_SECONDS):
                if fleet.error:
                    raise fleet.error
                with suppress(StoreUnavailableError):
                    if burst and not has_work(self._workspace):
                        return
            log.info("draining")
            fleet.drain()
