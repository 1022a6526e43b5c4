"""The `Table`, through which every door reaches the use cases."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

from combatlog.campaign.access import Access
from combatlog.campaign.checkpoints import checkpoint
from combatlog.campaign.period import Within
from combatlog.campaign.progress import Progress, quietly
from combatlog.campaign.recording_options import Recording


class _LoadedOnUse:
    """The dotted name of a use case, which is imported when its method is first used.

    Start-up is most of a command's time, and one command needs few of the features.
    """

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, part: str) -> _LoadedOnUse:
        return _LoadedOnUse(f"{self._name}.{part}")

    def __get__(self, table: Table | None, owner: type) -> Any:
        module, _, function = self._name.rpartition(".")
        return getattr(import_module(module), function).__get__(table, owner)


if TYPE_CHECKING:
    import combatlog.features.challenges
    import combatlog.features.characters.editing
    import combatlog.features.characters.showing
    import combatlog.features.corrections
    import combatlog.features.effects.listing
    import combatlog.features.fights.listing
    import combatlog.features.fights.starting
    import combatlog.features.house_rules
    import combatlog.features.recording.forms
    import combatlog.features.recording.recording
    import combatlog.features.recording.turns
    import combatlog.features.replay.entries
    import combatlog.features.sessions
    import combatlog.features.status.status
    import combatlog.features.undo.undoing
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

    features = combatlog.features
else:
    features = _LoadedOnUse("combatlog.features")


class Table(Access):
    """A campaign, or one fight of it, as one caller may see and change it.

    A use case is a function whose first argument is an `Access`, so it serves as a method as it is.
    """

    status = features.status.status.status
    questions = features.status.status.questions
    view = features.replay.entries.entries_since
    effects = features.effects.listing.list_effects
    turn = features.recording.turns.turn
    form = features.recording.forms.form

    declare = features.recording.recording.declare
    answer = features.recording.recording.answer
    roll_all = features.recording.recording.roll_all
    begin = features.recording.recording.begin
    finish = features.recording.recording.finish
    rehearse = features.recording.recording.rehearse
    play = features.recording.recording.play

    start = features.fights.starting.start
    join = features.fights.starting.join
    fights = features.fights.listing.list_fights
    rename_fight = features.fights.listing.rename_fight

    what_if = features.corrections.what_if
    amend = features.corrections.amend
    void = features.corrections.void
    undo = features.undo.undoing.undo
    redo = features.undo.undoing.redo
    redoable = features.undo.undoing.what_can_be_redone

    challenge = features.challenges.challenge
    challenges = features.challenges.list_challenges
    what_if_accepted = features.challenges.what_if_accepted
    settle = features.challenges.settle

    characters = features.characters.showing.list_characters
    character = features.characters.showing.show_character
    known_powers = features.characters.showing.known_powers
    add_character = features.characters.editing.add_character
    change_character = features.characters.editing.change_character
    change_weapon = features.characters.editing.change_weapon
    change_power = features.characters.editing.change_power
    house_rules = features.house_rules.house_rules
    change_rules = features.house_rules.change_rules

    sessions = features.sessions.list_sessions
    start_session = features.sessions.start_session
    end_session = features.sessions.end_session
    rename_session = features.sessions.rename_session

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
