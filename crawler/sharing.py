"""Two ways for the coroutines of one process to share: taking turns, and doing a thing once."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class FairLock:
    """A lock that passes from turn to turn, so that a thousand waiters of one turn count as one."""

    def __init__(self) -> None:
        self._held = False
        self._turns: dict[str, deque[asyncio.Future[None]]] = {}

    @property
    def is_contended(self) -> bool:
        return bool(self._turns)

    async def acquire(self, turn: str) -> None:
        if not self._held:
            self._held = True
            return
        handed = asyncio.get_running_loop().create_future()
        self._turns.setdefault(turn, deque()).append(handed)
        try:
            await handed
        except asyncio.CancelledError:
            if not handed.cancelled():
                self.release()
            raise

    def release(self) -> None:
        while self._turns:
            turn = next(iter(self._turns))
            waiters = self._turns.pop(turn)
            handed = waiters.popleft()
            if waiters:
                self._turns[turn] = waiters
            if not handed.cancelled():
                handed.set_result(None)
                return
        self._held = False


class Flights(Generic[T]):
    """Callers with one key get the result of the first one's work."""

    def __init__(self) -> None:
        self._flying: dict[Hashable, asyncio.Future[T]] = {}

    async def share(self, key: Hashable, work: Callable[[], Awaitable[T]]) -> T:
        while flight := self._flying.get(key):
            await asyncio.wait([flight])
            if not flight.cancelled():
                return flight.result()
        flight = self._flying[key] = asyncio.get_running_loop().create_future()
        try:
            flight.set_result(await work())
            return flight.result()
        finally:
            del self._flying[key]
            flight.cancel()  # If the work raised or was cancelled, the next caller takes it over.
