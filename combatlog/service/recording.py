"""How something is to be recorded, apart from what it is."""

from typing import NamedTuple


class Signature(NamedTuple):
    by: str | None = None
    """The author, if not the log's usual one."""
    token: str | None = None
    key: str | None = None
    request: str | None = None
    """With `key`, a client's idempotency key and a digest of all that it asked."""

    def unkeyed(self) -> "Signature":
        """For a request's other entries, since one of them holds its key."""
        return self._replace(key=None, request=None)


class Recording(NamedTuple):
    """How an action is to be recorded."""

    auto: bool = False
    """Have the program roll all the dice that were not given."""
    secret: bool = False
    note: str | None = None
    after: int | None = None
    """It was forgotten at the time, and goes in after that entry. That needs a `reason`."""
    reason: str | None = None
    expected_entry: int | None = None
    """A `Table` makes no entry unless this is still the latest that its caller can see."""
    signature: Signature = Signature()
    carry: bool | None = None
    """Whether a change to an old fight is carried into later ones. By default it is, unless that
    would make a later entry moot or call for a new roll. Then it is refused until this says."""


def meta_of(how: Recording) -> dict[str, object]:
    """For `Log.meta`."""
    signed = {name: value for name, value in how.signature._asdict().items() if value}
    return {"secret": how.secret, "note": how.note, "reason": how.reason, **signed}
