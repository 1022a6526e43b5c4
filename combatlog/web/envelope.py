"""What holds for every request and answer, whatever its route."""

from urllib.parse import unquote

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from combatlog.web import problems

MAX_BODY = 256 * 1024

_TOO_LARGE = f"The body is too large: the limit is {MAX_BODY // 1024} KiB."
_ALWAYS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Envelope:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_BODY:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def stamped(message: Message) -> None:
            is_head = scope["method"] == "HEAD"
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _ALWAYS.items():
                    headers.setdefault(name, value)
                await send(message)
                if is_head:  # Ended here, since a stream's body never would be.
                    await send({"type": "http.response.body"})
            elif not is_head:
                await send(message)

        if scope["type"] != "http":
            await self.app(scope, receive, send)
        elif int(Headers(scope=scope).get("content-length", 0)) > MAX_BODY:
            await problems.response(problems.problem(413, _TOO_LARGE))(scope, receive, stamped)
        else:
            method = "GET" if scope["method"] == "HEAD" else scope["method"]
            await self.app({**scope, "method": method, "path": _path(scope)}, counted, stamped)


def _path(scope: Scope) -> str:
    """A slash that is part of a name stays escaped until the route has been found."""
    parts = scope["raw_path"].decode("latin-1").split("/")
    return "/".join(unquote(part).replace("%", "%25").replace("/", "%2F") for part in parts)


def restore_slashes(path_params: dict[str, str]) -> None:
    path_params.update({name: unquote(value) for name, value in path_params.items()})
