"""One loop serves all of a server's streams, and works out what is new once for all of them."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

import anyio

from combatlog.engine.kernel.errors import CombatlogError
from combatlog.service.log import Log
from combatlog.store import tokens
from combatlog.store.listening import Listener
from combatlog.web.host import HOST
from combatlog.web.visitor import Pass, Visitor

POLL_SECONDS = 0.1
PULSE_SECONDS = 4
"""A pulse says that the log has just been read. A page that misses two knows that it is behind."""
PULSE = ":\n\n"

_POLL_SECONDS_WHEN_TOLD = 1
_MOST_UNSENT = 100

_logger = logging.getLogger("uvicorn.error")


class Feed(Protocol):
    """What one audience is told of one thing."""

    def __init__(self, fight: int | None) -> None: ...

    def catch_up(self, visitor: Visitor, since: int) -> None:
        """The campaign has grown since that row."""

    def news_for(self, place: str) -> tuple[str, str]:
        """The events for whoever has got as far as `place`, and the place that they lead to."""


class _Topic(NamedTuple):
    kind: type[Feed]
    campaign: str
    is_player: bool
    fight: int | None


@dataclass(eq=False)
class _Client:
    visitor: Pass
    topic: _Topic
    place: str
    unsent: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)
    """None ends the stream. The client comes back, and is told what is wrong if it still is."""
    told_at: float = float("-inf")


class Broadcast:
    def __init__(self, database: str | Path, is_stopping: Callable[[], bool]) -> None:
        self._database, self._is_stopping, self._log = database, is_stopping, Log(database)
        self._clients: set[_Client] = set()
        self._feeds: dict[_Topic, tuple[Feed, object, int]] = {}
        """Each with the campaign's epoch and last row when it caught up."""
        self._bell, self._thread = asyncio.Event(), anyio.CapacityLimiter(1)
        self._loop: asyncio.Task[None] | None = None

    def look_now(self) -> None:
        self._bell.set()

    async def follow(
        self, visitor: Pass, kind: type[Feed], fight: int | None, place: str, *, once: bool = False
    ) -> AsyncGenerator[str, None]:
        """The first thing that it gives, even if only a pulse, brings the client up to date."""
        topic = _Topic(kind, visitor.campaign.campaign, visitor.is_player, fight)
        self._clients.add(client := _Client(visitor, topic, place))
        if self._loop is None or self._loop.done():
            self._loop = asyncio.create_task(self._run())
        self.look_now()
        try:
            while (text := await client.unsent.get()) is not None:
                yield text
                if once:
                    return
        finally:
            self._clients.discard(client)

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        ring = lambda: loop.call_soon_threadsafe(self.look_now)  # noqa: E731
        with closing(Listener(self._database, ring)) as listener:
            while clients := list(self._clients):
                self._bell.clear()
                news = await anyio.to_thread.run_sync(self._look, clients, limiter=self._thread)
                for client in clients:
                    self._tell(client, None if self._is_stopping() else news.get(client))
                wait = _POLL_SECONDS_WHEN_TOLD if listener.is_working else POLL_SECONDS
                with suppress(TimeoutError):
                    async with asyncio.timeout(wait):
                        await self._bell.wait()
        self._feeds = {}

    def _tell(self, client: _Client, text: str | None) -> None:
        now = time.monotonic()
        if text is None or client.unsent.qsize() > _MOST_UNSENT:
            self._clients.discard(client)
            client.unsent.put_nowait(None)
        elif text or now - client.told_at >= PULSE_SECONDS:
            client.told_at = now
            client.unsent.put_nowait(text or PULSE)

    def _look(self, clients: list[_Client]) -> dict[_Client, str]:
        """Whoever is left out of the answer is to be cut off."""
        by_topic = defaultdict(list)
        for client in clients:
            by_topic[client.topic].append(client)
        self._feeds = {topic: kept for topic, kept in self._feeds.items() if topic in by_topic}
        news: dict[_Client, str] = {}
        for topic, theirs in by_topic.items():
            with _survived():
                news |= self._news(topic, theirs)
        with _survived():  # Asked last, so that nothing newer than a revoking is sent.
            digests = {client.visitor.token.digest for client in news}
            revoked = tokens.revoked_among(self._log.database, digests - {HOST})
            return {c: text for c, text in news.items() if c.visitor.token.digest not in revoked}
        return {}

    def _news(self, topic: _Topic, clients: list[_Client]) -> dict[_Client, str]:
        visitor = clients[0].visitor.at(self._log)
        now = visitor.campaign.epoch, visitor.campaign.stream.head().seq
        feed, epoch, seq = self._feeds.pop(topic, (topic.kind(topic.fight), None, 0))
        if (epoch, seq) != now:
            feed.catch_up(visitor, seq if epoch is now[0] else 0)
        self._feeds[topic] = feed, *now
        told = {place: feed.news_for(place) for place in {client.place for client in clients}}
        news = {}
        for client in clients:
            news[client], client.place = told[client.place]
        return news


@contextmanager
def _survived() -> Iterator[None]:
    """One stream's trouble must not end the loop that serves the others."""
    try:
        yield
    except CombatlogError:
        pass
    except Exception:
        _logger.exception("A stream has failed.")
