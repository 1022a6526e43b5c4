"""A fight's new entries as Server-Sent Events.

They are found by polling the log, which works alike on both databases and whoever wrote them.
"""

import json
from collections.abc import AsyncIterator, Callable
from itertools import count
from pathlib import Path
from typing import Annotated, NamedTuple

import anyio
from fastapi import APIRouter, Header, Query, Request
from fastapi.responses import StreamingResponse

from combatlog.engine.kernel.errors import CombatlogError
from combatlog.service import tokens
from combatlog.service.log import Log
from combatlog.store.tokens import Token
from combatlog.web.gate import Admitted, ForTheTable
from combatlog.web.visitor import Visitor

POLL_SECONDS = 0.25
_POLLS_TO_A_PULSE = 60
"""A proxy hangs up on a connection that stays silent."""

table = APIRouter(prefix="/campaigns/{campaign}/fights", tags=["Fights"], route_class=ForTheTable)


class EventStream(StreamingResponse):
    media_type = "text/event-stream"


class _Seen(NamedTuple):
    entry: int
    status: str
    """For a player, a secret can change their pools with no entry to show for it."""


class Watch:
    """All of a server's streams take turns on one connection, which is open while any is."""

    def __init__(self, database: str | Path, is_stopping: Callable[[], bool]) -> None:
        self._database, self._is_stopping = database, is_stopping
        self._log, self._turn, self._streams = Log(database), anyio.CapacityLimiter(1), 0

    async def follow(self, token: Token, fight: int, seen: _Seen) -> AsyncIterator[str]:
        self._streams += 1
        try:
            # An id with no data is no event, but a client that is cut off resumes from it.
            yield f"retry: 1000\nid: {seen.entry}\n\n"
            for polls in count(1):
                news = await anyio.to_thread.run_sync(
                    self._since, token, fight, seen, limiter=self._turn
                )
                if news is None or self._is_stopping():
                    return
                seen, events = news
                if events or polls % _POLLS_TO_A_PULSE == 0:
                    yield events or ":\n\n"
                await anyio.sleep(POLL_SECONDS)
        except CombatlogError:
            return  # The client comes back, and is told what is wrong if it still is.
        finally:
            self._streams -= 1
            if not self._streams:
                self._log.close()
                self._log = Log(self._database)

    def _since(self, token: Token, fight: int, seen: _Seen) -> tuple[_Seen, str] | None:
        """How far the log has been read, and the events up to there. None once it is revoked."""
        visitor = Visitor(token, self._log.campaign(token.campaign))
        latest = visitor.campaign.fight(fight).latest().entries
        events = []
        if latest > seen.entry:
            table = visitor.table(str(fight))
            story = table.view(seen.entry, as_played=True)
            latest = len(story.view.timeline.commits)
            events = [
                f"id: {each['entry']}\ndata: {json.dumps(each)}\n\n"
                for each in story.as_data()["entries"]
            ]
            status = (
                json.dumps(table.status().with_its_place()) if visitor.is_player else seen.status
            )
            if status != seen.status and not events:
                events = [f"event: state\ndata: {status}\n\n"]
            seen = _Seen(latest, status)
        if not tokens.is_in_force(self._log, token):  # Asked last, so that nothing newer is sent.
            return None
        return seen, "".join(events)


@table.get("/{fight}/stream", response_class=EventStream, status_code=200)
def stream(
    visitor: Admitted,
    request: Request,
    fight: str,
    after: Annotated[int | None, Query(ge=0, description="By default, the latest entry.")] = None,
    last_event_id: Annotated[int | None, Header(ge=0, description="It overrides `after`.")] = None,
) -> EventStream:
    """Each new entry as a `message`, whose id is its number and whose data is an Entry.

    A player also gets a `state`, whose data is a Standing, when that changes with no entry.
    """
    now = visitor.table(fight).status()
    start = next(n for n in (last_event_id, after, now.latest_entry) if n is not None)
    watch: Watch = request.app.state.watch
    events = watch.follow(
        visitor.token, now.fight_number, _Seen(start, json.dumps(now.with_its_place()))
    )
    return EventStream(events, headers={"X-Accel-Buffering": "no"})
