"""What every route that writes has in common."""

import json
from collections.abc import Callable
from hashlib import sha256
from typing import Annotated

from fastapi import Depends, Header, Request, Response

from combatlog.engine.history.timeline import Amend
from combatlog.render import data
from combatlog.service import requests
from combatlog.service.log import Fight
from combatlog.service.requests import Receipt, Signature
from combatlog.web.bodies import Body, InAFight
from combatlog.web.gate import Admitted

_KEY = Header(
    pattern=r"^[!-~]([ -~]*[!-~])?$",
    max_length=255,
    description="Makes a retry safe: it gets the first answer, and stores nothing more.",
)


class Writer:
    def __init__(
        self,
        visitor: Admitted,
        request: Request,
        response: Response,
        idempotency_key: Annotated[str | None, _KEY] = None,
    ) -> None:
        self.visitor, self.campaign = visitor, visitor.campaign
        self._request, self._response, self._key = request, response, idempotency_key

    def once(self, body: Body, write: Callable[[], object]) -> Receipt:
        """Names must be looked up inside `write`: by the time of a retry they may have changed."""
        asked = [self._request.method, self._request.scope["path"], dict(body)]
        digest = sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()
        signature = Signature(self.visitor.token.id, self._key, digest)
        receipt = requests.once(self.campaign, signature, write)
        if receipt.is_repeat:
            self._response.headers["Idempotent-Replayed"] = "true"
        return receipt

    def into(self, typed: str, body: InAFight, write: Callable[[Fight], object]) -> data.Json:
        def checked() -> None:
            fight = self.visitor.fight(typed)
            requests.expect(fight, body.expected_entry)
            write(fight)

        return entry_in(self.once(body, checked))


def entry_in(receipt: Receipt) -> data.Json:
    if (recorded := receipt.recorded()) is None:
        return {}
    told = data.entry(recorded.step) | (data.rework(recorded.rework) if recorded.rework else {})
    if isinstance(action := recorded.entry.action, Amend):  # It may have been let stand.
        told |= {"changed": action.changed, "moot": action.moot}
    fight = recorded.fight
    place = {"fight": fight.name, "fight_number": fight.number}
    return place | told | {"owed": data.all_owed(recorded.state)}


Writing = Annotated[Writer, Depends()]
