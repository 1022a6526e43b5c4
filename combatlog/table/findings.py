"""The replies to questions that look back or ahead. Only those who ask one pay to load them."""

from typing import NamedTuple

from combatlog.engine.history.causes import Reason
from combatlog.engine.history.odds import Odds
from combatlog.engine.history.timeline import Step
from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import State
from combatlog.engine.proposals import Proposal
from combatlog.render import data, figures, odds, why
from combatlog.render import history as story
from combatlog.render import ledger as accounts
from combatlog.render import recap as told
from combatlog.render.data import Json
from combatlog.service.fairness import Sample
from combatlog.service.history import History
from combatlog.service.ledger import Ledger
from combatlog.service.recaps import Recap
from combatlog.service.search import Matches
from combatlog.service.stats import Breakdown, Totals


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


class BreakdownReply(NamedTuple):
    breakdown: Breakdown

    def as_data(self) -> Json:
        return figures.breakdown_as_data(self.breakdown)


class LedgerReply(NamedTuple):
    ledger: Ledger

    def as_data(self) -> Json:
        return accounts.as_data(self.ledger)


class DiceReply(NamedTuple):
    samples: list[Sample]

    def as_data(self) -> Json:
        return figures.dice_as_data(self.samples)


class SearchReply(NamedTuple):
    matches: Matches

    def as_data(self) -> Json:
        found, more = self.matches
        entries = [
            {"fight": m.fight, "fight_number": m.fight_number, **data.entry(m.step)} for m in found
        ]
        return {"entries": entries, "more": more}


class RecapReply(NamedTuple):
    recap: Recap

    def as_data(self) -> Json:
        return told.as_data(self.recap)
