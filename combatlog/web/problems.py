"""Every failure as RFC 9457 problem details, in the words that the command line uses."""

import json
import logging
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.routing import Match

from combatlog.engine.kernel.errors import (
    CombatlogError,
    Forbidden,
    NotFound,
    Refused,
    Unknown,
    Unworkable,
)
from combatlog.engine.kernel.model import complaint
from combatlog.engine.kernel.names import listed
from combatlog.render.data import Json
from combatlog.service.carrying import CarryOrNot
from combatlog.service.requests import KeyReused, MovedOn
from combatlog.store.errors import Damaged, StoreError
from combatlog.table.caller import NotAllowed
from combatlog.table.drafts import AlreadyAnswered

MEDIA_TYPE = "application/problem+json"
KINDS = (CombatlogError, HTTPException, RequestValidationError, ClientDisconnect, Exception)

_logger = logging.getLogger("uvicorn.error")


def details(request: Request, error: Exception) -> Json:
    match error:
        case ClientDisconnect():
            return problem(400, "The request was given up.")
        case HTTPException(status_code=404):
            slash = " It must not end with a slash." if request.scope["path"].endswith("/") else ""
            return problem(404, f"There is nothing at this address.{slash}")
        case HTTPException(status_code=405):
            return problem(405, f"This address takes only {listed(allowed(request))}.")
        case HTTPException():
            return problem(error.status_code, error.detail)
        case RequestValidationError():
            return problem(422, _misfit(error))
        case MovedOn():
            return problem(409, str(error), kind="moved-on", latest_entry=error.latest)
        case AlreadyAnswered():
            return problem(409, str(error), kind="already-answered")
        case KeyReused():
            return problem(422, str(error), kind="key-reused")
        case CarryOrNot():
            return problem(422, error.advice, kind="carry-or-not")
        case NotAllowed():
            return problem(403, str(error))
        case Unknown() if request.method == "GET" or isinstance(error, NotFound):
            return problem(404, str(error))
        case Forbidden():
            return problem(422, error.advice, kind="against-the-rules", rule=error.rule)
        case Refused():
            return problem(422, str(error), rule=error.rule)
        case Unworkable():
            _logger.error("%s", error, exc_info=error)
            return problem(500, str(error))
        case StoreError():
            _logger.error("%s", error)
            # Its words can name a file or a secret fight.
            visitor = getattr(request.state, "visitor", None)
            is_gm = visitor is not None and not visitor.is_player
            said = str(error) if is_gm else "The log cannot be read just now."
            return problem(500 if isinstance(error, Damaged) else 503, said)
    return problem(500, "The server has failed. Its own output says how.")


def allowed(request: Request) -> list[str]:
    """Starlette would name only those of the first route that has this path."""

    def takes(method: str) -> bool:
        scope = {**request.scope, "method": "GET" if method == "HEAD" else method}
        return any(route.matches(scope)[0] is Match.FULL for route in request.app.routes)

    return list(filter(takes, ("GET", "HEAD", "POST", "PATCH", "DELETE")))


def problem(status: int, detail: str, *, kind: str | None = None, **more: object) -> Json:
    return {
        "type": f"urn:combatlog:{kind}" if kind else "about:blank",
        "title": kind.replace("-", " ").capitalize() if kind else HTTPStatus(status).phrase,
        "status": status,
        "detail": detail,
        **{name: value for name, value in more.items() if value is not None},
    }


def response(told: Json, headers: Mapping[str, str] | None = None) -> Response:
    # As ASCII, since it may quote input that is not valid Unicode.
    return Response(json.dumps(told), told["status"], headers, MEDIA_TYPE)


def _misfit(error: RequestValidationError) -> str:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return "The body is not valid JSON."
    if tuple(first["loc"]) == ("body",):
        return "The body must be a JSON object, sent as Content-Type: application/json."
    return complaint({**first, "loc": [str(part).replace("-", "_") for part in first["loc"][1:]]})
