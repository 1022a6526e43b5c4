"""The holder of a token, and the `Table` at which they sit."""

from typing import NamedTuple
from urllib.parse import quote, urlencode

from combatlog.engine.kernel.names import fold
from combatlog.service.audience import NEWEST
from combatlog.service.log import Campaign, Log
from combatlog.store.indexes import CampaignRow
from combatlog.store.tokens import Token
from combatlog.table.caller import Caller
from combatlog.table.table import Table

LATEST = "latest"


class Visitor(NamedTuple):
    token: Token
    campaign: Campaign
    is_player: bool
    """The GM can ask for the players' view too."""

    def table(self, fight: str | None = None) -> Table:
        """`fight` is as an address has it: a number, a name, or `latest`."""
        token = self.token
        caller = Caller(token.name, "player" if self.is_player else "gm", token.characters)
        if fight == LATEST:
            return Table(self.campaign, caller, NEWEST)
        is_number = fight and fight.isascii() and fight.isdigit()
        return Table(self.campaign, caller, int(fight[:12]) if fight and is_number else fight)

    def address(self, *parts: object, **query: object) -> str:
        """Of one of the campaign's pages, in the same view."""
        path = "/".join(quote(str(part), safe="") for part in (self.campaign.id, *parts))
        query = ({"view": "players"} if self.is_player else {}) | query
        given = urlencode({name: value for name, value in query.items() if value is not None})
        return f"/campaigns/{path}{'?' * bool(given)}{given}"


class Pass(NamedTuple):
    """A visitor who is at no desk."""

    token: Token
    campaign: CampaignRow
    is_player: bool

    @classmethod
    def of(cls, visitor: Visitor) -> "Pass":
        return cls(visitor.token, visitor.campaign.row, visitor.is_player)

    def is_for(self, typed: str) -> bool:
        return typed == self.campaign.campaign or fold(typed) == fold(self.campaign.name)

    def at(self, log: Log) -> Visitor:
        log.database.refresh()
        campaign = log.campaign_at(self.campaign)
        campaign.refresh()
        return Visitor(self.token, campaign, self.is_player)
