"""The replies to questions that look back or ahead. Only those who ask one pay to load them."""

from typing import NamedTuple

from combatlog.engine.history.causes import Reason
from combatlog.engine.history.odds import Odds
from combatlog.engine.history.timeline import Step
from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import State
from combatlog.engine.proposals import Proposal
from combatlog.render import figures, odds, why
from combatlog.render import history as story
from combatlog.render.data import Json
from combatlog.service.history import History
from combatlog.service.stats import Totals


class WorkingsReply(NamedTuple):
    step: Step

    def as_data(self) -> Json:
        return why.entry_as_data(self.step)


class ReasonsReply(NamedTuple):
    who: Combatant
    state: State
    reasons: list[Reason]

    def as_data(self) -> Json:
        return why.reasons_as_data(self.who, self.state, self.reasons)


class OddsReply(NamedTuple):
    chances: Odds
    proposal: Proposal

    def as_data(self) -> Json:
        return odds.as_data(self.chances)


class HistoryReply(NamedTuple):
    history: History

    def as_data(self) -> Json:
        return story.as_data(self.history)


class StatsReply(NamedTuple):
    title: str
    """The campaign's name, or the fight's."""
    totals: dict[str, Totals]

    def as_data(self) -> Json:
        return figures.stats_as_data(self.totals)
