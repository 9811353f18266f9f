"""A process for the import pool that does as each record says."""

import os
import signal

from workers.imports.parser import serve


def misbehave(harvest, _origin, record):
    match record[1]:
        case b"fail":
            raise KeyError
        case b"hang":
            assert signal.setitimer(signal.ITIMER_PROF, 0.05)[0], "no timer was running"
            sum(range(10**15))  # One call in C, which no Python handler could interrupt.
        case b"crash":
            os.kill(os.getpid(), signal.SIGKILL)
        case b"print":
            os.write(1, b"noise")
    harvest.counts["read"] += 1


if __name__ == "__main__":
    serve(lambda _setup: misbehave)
