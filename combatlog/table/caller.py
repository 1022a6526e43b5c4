"""Who is asking."""

from typing import Literal, NamedTuple

from combatlog.engine.kernel.errors import Refused


class Caller(NamedTuple):
    name: str | None = None
    """The author of what they record, if not the log's usual one."""
    role: Literal["gm", "player"] = "gm"
    characters: tuple[str, ...] = ()
    """The ids of those whom a player may act for."""

    @property
    def is_player(self) -> bool:
        return self.role != "gm"


class NotAllowed(Refused):
    def __init__(self, message: str = "Only the GM can do that.") -> None:
        super().__init__(message)
