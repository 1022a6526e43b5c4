"""The holder of a token, and the `Table` at which they sit."""

from typing import NamedTuple

from combatlog.engine.kernel.names import fold
from combatlog.service.audience import NEWEST
from combatlog.service.log import Campaign
from combatlog.store.tokens import Token
from combatlog.table.caller import Caller
from combatlog.table.table import Table

LATEST = "latest"


class Visitor(NamedTuple):
    token: Token
    campaign: Campaign

    @property
    def is_player(self) -> bool:
        return self.token.role != "gm"

    def is_at(self, typed: str) -> bool:
        return typed == self.campaign.id or fold(typed) == fold(self.campaign.name)

    def table(self, fight: str | None = None) -> Table:
        """`fight` is as an address has it: a number, a name, or `latest`."""
        caller = Caller(self.token.name, "player" if self.is_player else "gm")
        if fight == LATEST:
            return Table(self.campaign, caller, NEWEST)
        is_number = fight and fight.isascii() and fight.isdigit()
        return Table(self.campaign, caller, int(fight[:12]) if fight and is_number else fight)
