"""Seeing one request through, so that no client can hold up another by stalling or leaving."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import wraps
from typing import Any

from fastapi import Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from combatlog.service.log import Log
from combatlog.web.desks import Office

BODY_SECONDS = 10


async def read_the_body(request: Request) -> None:
    """Before a desk is taken."""
    try:
        async with asyncio.timeout(BODY_SECONDS):
            await request.body()
    except TimeoutError:
        said = f"The body did not arrive within {BODY_SECONDS} seconds. Nothing was stored."
        raise HTTPException(408, said, {"Connection": "close"}) from None


@asynccontextmanager
async def desk(request: Request, is_player: bool, *, writes: bool) -> AsyncIterator[Log]:
    """A read stops at its next statement once nobody is waiting for it. A write is seen through."""
    office: Office = request.app.state.office
    if writes:
        with office.right_of_way.taken():
            async with office.writers.lend() as log:
                yield log
            request.app.state.broadcast.look_now()
        return
    hanging_up = asyncio.ensure_future(request.receive())

    def heed() -> None:
        office.right_of_way.give()
        if hanging_up.done():
            raise ClientDisconnect

    try:
        async with (office.players if is_player else office.gm).lend() as log:
            log.database.before_reading = heed
            yield log
    finally:
        hanging_up.cancel()


def encoding(endpoint: Callable[..., Any]) -> Callable[..., Response]:
    """FastAPI would turn a long answer into JSON on the event loop, with everyone else waiting."""

    @wraps(endpoint)
    def encoded(**arguments: Any) -> Response:
        answer = endpoint(**arguments)
        if isinstance(answer, Response):
            return answer
        text = json.dumps(answer, ensure_ascii=False, separators=(",", ":"))
        return Response(text, media_type="application/json")

    return encoded
