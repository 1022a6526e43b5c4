"""The replies to questions that look back or ahead. Only those who ask one pay to load them."""

from typing import NamedTuple

from combatlog.engine.history.causes import Reason
from combatlog.engine.history.odds import Odds
from combatlog.engine.history.timeline import Step
from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import State
from combatlog.engine.proposals import Proposal
from combatlog.features.dice.fairness import Sample
from combatlog.features.history import text as story
from combatlog.features.history.history import History
from combatlog.features.ledger import text as accounts
from combatlog.features.ledger.ledger import Ledger
from combatlog.features.odds import text as odds_text
from combatlog.features.recap import text as told
from combatlog.features.recap.recap import Recap
from combatlog.features.search import Matches
from combatlog.features.stats import text as stats_text
from combatlog.features.stats.stats import Breakdown, Totals
from combatlog.features.why import text as why_text
from combatlog.output import entry
from combatlog.output.entry import Json


class WorkingsReply(NamedTuple):
    step: Step

    def as_data(self) -> Json:
        return why_text.entry_as_data(self.step)


class ReasonsReply(NamedTuple):
    who: Combatant
    state: State
    reasons: list[Reason]

    def as_data(self) -> Json:
        return why_text.reasons_as_data(self.who, self.state, self.reasons)


class OddsReply(NamedTuple):
    chances: Odds
    proposal: Proposal

    def as_data(self) -> Json:
        return odds_text.as_data(self.chances)


class HistoryReply(NamedTuple):
    history: History

    def as_data(self) -> Json:
        return story.as_data(self.history)


class StatsReply(NamedTuple):
    title: str
    """The campaign's name, or the fight's."""
    totals: dict[str, Totals]

    def as_data(self) -> Json:
        return stats_text.stats_as_data(self.totals)


class BreakdownReply(NamedTuple):
    breakdown: Breakdown

    def as_data(self) -> Json:
        return stats_text.breakdown_as_data(self.breakdown)


class LedgerReply(NamedTuple):
    ledger: Ledger

    def as_data(self) -> Json:
        return accounts.as_data(self.ledger)


class DiceReply(NamedTuple):
    samples: list[Sample]

    def as_data(self) -> Json:
        return stats_text.dice_as_data(self.samples)


class SearchReply(NamedTuple):
    matches: Matches

    def as_data(self) -> Json:
        found, more = self.matches
        entries = [
            {"fight": m.fight, "fight_number": m.fight_number, **entry.entry(m.step)} for m in found
        ]
        return {"entries": entries, "more": more}


class RecapReply(NamedTuple):
    recap: Recap

    def as_data(self) -> Json:
        return told.as_data(self.recap)
