"""The `Table`, through which every door reaches the use cases."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from combatlog.campaign.access import Access
from combatlog.campaign.checkpoints import checkpoint
from combatlog.campaign.period import Within
from combatlog.campaign.progress import Progress, quietly
from combatlog.campaign.recording_options import Recording
from combatlog.features import challenges as contesting
from combatlog.features import corrections
from combatlog.features import house_rules as rules
from combatlog.features import sessions as evenings
from combatlog.features.characters import editing, showing
from combatlog.features.effects.listing import list_effects
from combatlog.features.fights import listing, starting
from combatlog.features.recording import forms, recording, turns
from combatlog.features.replay.entries import entries_since
from combatlog.features.status import status as standing
from combatlog.features.undo import undoing

if TYPE_CHECKING:
    from combatlog.features.audit.audit import Audit
    from combatlog.features.character_import.reply import ImportReply
    from combatlog.features.dice.fairness import DiceReply
    from combatlog.features.history.filtering import Filter
    from combatlog.features.history.history import HistoryReader
    from combatlog.features.history.reply import History
    from combatlog.features.ledger.reply import Ledger
    from combatlog.features.odds.odds import OddsReply
    from combatlog.features.recap.reply import RecapReply
    from combatlog.features.search import Matches
    from combatlog.features.stats.reply import Breakdown, By, StatsReply
    from combatlog.features.why.why import ReasonsReply, WorkingsReply


class Table(Access):
    """A campaign, or one fight of it, as one caller may see and change it.

    A use case is a function whose first argument is an `Access`, so it serves as a method as it is.
    """

    status = standing.status
    questions = standing.questions
    view = entries_since
    effects = list_effects
    turn = turns.turn
    form = forms.form

    declare = recording.declare
    answer = recording.answer
    roll_all = recording.roll_all
    begin = recording.begin
    finish = recording.finish
    rehearse = recording.rehearse
    play = recording.play

    start = starting.start
    join = starting.join
    fights = listing.list_fights
    rename_fight = listing.rename_fight

    what_if = corrections.what_if
    amend = corrections.amend
    void = corrections.void
    undo = undoing.undo
    redo = undoing.redo
    redoable = undoing.what_can_be_redone

    challenge = contesting.challenge
    challenges = contesting.list_challenges
    what_if_accepted = contesting.what_if_accepted
    settle = contesting.settle

    characters = showing.list_characters
    character = showing.show_character
    known_powers = showing.known_powers
    add_character = editing.add_character
    change_character = editing.change_character
    change_weapon = editing.change_weapon
    change_power = editing.change_power
    house_rules = rules.house_rules
    change_rules = rules.change_rules

    sessions = evenings.list_sessions
    start_session = evenings.start_session
    end_session = evenings.end_session
    rename_session = evenings.rename_session

    def checkpoint(self) -> str:
        """Give a line that vouches for all that has been recorded so far."""
        self.require_gm()
        return checkpoint(self.campaign)

    # The rest load their features only when they are called, since few commands need them and
    # start-up is most of a command's time.

    def why(self, entry: int | str = "last") -> WorkingsReply:
        """Give every term of every number in an entry."""
        from combatlog.features.why.why import why

        return why(self, entry)

    def reasons(self, who: str, about: str | None = None) -> ReasonsReply:
        """Find what led to someone's state, or to one condition or pool."""
        from combatlog.features.why.why import reasons

        return reasons(self, who, about)

    def odds(self, options: Mapping[str, Any]) -> OddsReply:
        """Give the chances of an attack, with any dice among its options taken as rolled."""
        from combatlog.features.odds.odds import odds_of_an_attack

        return odds_of_an_attack(self, options)

    def recap(self, session: int | None = None, *, everything: bool = False) -> RecapReply:
        """Tell the story of the table's fight, or of a session, or of the whole campaign."""
        from combatlog.features.recap.reply import recap_reply

        return recap_reply(self, session, everything)

    def ledger(self, who: str, pool: str | None = None, within: Within = Within()) -> Ledger:
        from combatlog.features.ledger.ledger import ledger

        return ledger(self.period(within), who, pool)

    def history(self, who: str, wanted: Filter | None = None, within: Within = Within()) -> History:
        return self.history_reader(who, wanted, within).whole()

    def history_reader(
        self, who: str, wanted: Filter | None = None, within: Within = Within()
    ) -> HistoryReader:
        """Give a character's history in a form that can be read a little at a time."""
        from combatlog.features.history.filtering import Filter
        from combatlog.features.history.history import HistoryReader

        return HistoryReader(self, who, wanted or Filter(), within)

    def stats(self, who: str | None = None, within: Within = Within()) -> StatsReply:
        from combatlog.features.stats.stats import stats

        return stats(self.period(within), who, within)

    def stats_by(self, by: By, who: str | None = None, within: Within = Within()) -> Breakdown:
        """Divide up someone's damage or, with nobody named, that of all the player characters."""
        from combatlog.features.stats.stats import breakdown

        return breakdown(self.period(within), who, by)

    def dice(self, who: str | None = None, within: Within = Within()) -> DiceReply:
        from combatlog.features.dice.fairness import dice

        return dice(self.period(within), who)

    def search(
        self,
        text: str = "",
        within: Within = Within(),
        *,
        types: tuple[str, ...] = (),
        rule: str | None = None,
        limit: int = 100,
    ) -> Matches:
        from combatlog.features.search import search

        return search(self.period(within), text, types, rule, limit)

    def audit(
        self,
        checkpoint: str | None = None,
        progress: Progress = quietly,
        processes: int = 1,
        *,
        whole_log: bool = False,
    ) -> Audit:
        """Check the campaign and, with `whole_log`, the chains of the others in its log.

        With more `processes`, the program's main module must be safe to import again.
        """
        from combatlog.features.audit.audit import audit

        return audit(self, checkpoint, progress, processes, whole_log=whole_log)

    def import_characters(
        self, raw: bytes, name: str, how: Recording = Recording(), **asked: Any
    ) -> ImportReply:
        """Import from the bytes of a file that is called `name`. To do it again changes nothing.

        `asked` takes `only`, `npc`, `wounds`, `strict` and `dry_run`, as `character import` does.
        """
        return self.import_files([(name, raw)], how, **asked)

    def import_files(
        self, files: Iterable[tuple[str, bytes]], how: Recording = Recording(), **asked: Any
    ) -> ImportReply:
        """Import from several files as one, each given as its name and its bytes."""
        from combatlog.features.character_import.importing import Importing, import_files

        return import_files(self, files, how, Importing(**asked))
