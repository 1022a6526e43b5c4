"""The open logs that requests work at. Each keeps its fights folded from one request to the next.

Writers, the GM's readers and the players' readers have desks of their own, so that none of them
queues behind the others. They still share one interpreter, so readers pause while a write goes by.
"""

import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import anyio

from combatlog.service.log import Log

_RIGHT_OF_WAY_SECONDS = 0.5
"""A write that takes longer is waiting for a lock, and readers need not wait with it."""


class Desks:
    def __init__(self, database: str | Path, count: int) -> None:
        self._free = [Log(database) for _ in range(count)]
        self._room = anyio.Semaphore(count)

    @asynccontextmanager
    async def lend(self) -> AsyncIterator[Log]:
        """The one that came back last, which is the likeliest to have the fight already."""
        async with self._room:
            log = self._free.pop()
            try:
                yield log
            finally:
                self._free.append(log)


class RightOfWay:
    def __init__(self) -> None:
        self._writes, self._until, self._is_clear = 0, 0.0, threading.Event()

    @contextmanager
    def taken(self) -> Iterator[None]:
        """From the event loop alone."""
        self._writes += 1
        self._is_clear.clear()
        self._until = time.monotonic() + _RIGHT_OF_WAY_SECONDS
        try:
            yield
        finally:
            self._writes -= 1
            if not self._writes:
                self._is_clear.set()

    def give(self) -> None:
        """From a reader's thread, between two statements."""
        if self._writes:
            self._is_clear.wait(self._until - time.monotonic())


class Office:
    """All the desks of one server."""

    def __init__(self, database: str | Path) -> None:
        self.door = Desks(database, 2)
        self.writers, self.gm, self.players = (Desks(database, count) for count in (4, 2, 4))
        self.right_of_way = RightOfWay()
