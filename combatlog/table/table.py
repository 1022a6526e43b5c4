"""A campaign, or one fight of it, as one caller may see and change it."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from combatlog.engine.history.changes import Changes
from combatlog.engine.history.roster import FightLabelled
from combatlog.engine.history.timeline import Step
from combatlog.engine.kernel.characters import Edit
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.keys import Value
from combatlog.service import carrying, challenges, characters, dispute, labels, lineup, undoing
from combatlog.service.audience import NEWEST
from combatlog.service.challenges import Outcome
from combatlog.service.characters import Saved
from combatlog.service.checkpoints import checkpoint
from combatlog.service.dispute import Finding
from combatlog.service.labels import When
from combatlog.service.log import Recorded
from combatlog.service.recording import Recording, Signature
from combatlog.service.requests import Receipt
from combatlog.service.sessions import calendar_of
from combatlog.table.onlooker import addressed
from combatlog.table.recorder import Recorder, repeated, reply_to
from combatlog.table.replies import (
    ChallengeReply,
    CharacterReply,
    EntryReply,
    FightReply,
    RulesReply,
    SessionReply,
    UndoReply,
    WhatIfReply,
)

if TYPE_CHECKING:
    from combatlog.service.importing import ImportedFile


class Table(Recorder):
    # Disputing

    def what_if(self, changes: Changes) -> WhatIfReply:
        self._require_gm()
        return _with_later_fights(dispute.what_if(self._fight(), changes))

    def amend(
        self,
        changes: Changes,
        reason: str,
        how: Recording = Recording(),
        *,
        let_stand: bool = False,
        carry: bool | None = None,
    ) -> EntryReply:
        """`carry` is as in a `Recording`."""

        def write(how: Recording) -> Finding:
            fight = self._expected(how)
            return dispute.amend(fight, changes, reason, let_stand=let_stand, carry=carry, how=how)

        return self._correct(how, write)

    def void(
        self, entry: int, reason: str, how: Recording = Recording(), *, carry: bool | None = None
    ) -> EntryReply:
        def write(how: Recording) -> Finding:
            return dispute.void(self._expected(how), entry, reason, how, carry=carry)

        return self._correct(how, write)

    def undo(self, how: Recording = Recording()) -> UndoReply:
        """Take back the last thing that was recorded: in the campaign, or in the table's fight."""

        def write(how: Recording) -> None:
            fight = None if self._named in (None, NEWEST) else self._fight()
            self._expect(fight or self.campaign.newest(), how)
            undoing.undo(self.campaign, fight, how)

        return self._reverse(how, write)

    def redo(self, how: Recording = Recording()) -> UndoReply:
        """Take back the last undo, unless something else has been recorded since."""

        def write(how: Recording) -> None:
            self._expect(self.campaign.newest(), how)
            undoing.redo(self.campaign, how)

        return self._reverse(how, write)

    def redoable(self) -> str | None:
        """Say what `redo` would put back, if there is anything."""
        from combatlog.table.undoing import what_can_be_redone

        self._require_gm()
        return what_can_be_redone(self.campaign)

    def _reverse(self, how: Recording, write: Callable[[Recording], None]) -> UndoReply:
        from combatlog.table.undoing import reply_to_undo

        def replied(how: Recording) -> UndoReply:
            write(how)
            lineup.sum_up(self.campaign)
            return reply_to_undo(self.campaign)

        def again(receipt: Receipt) -> UndoReply:
            return reply_to_undo(self.campaign, receipt.rows[-1].seq)._replace(is_repeat=True)

        return self._write(how, replied, again)

    def challenge(
        self, entry: int, reason: str, changes: Changes = Changes(), how: Recording = Recording()
    ) -> ChallengeReply:
        """Contest an entry. A seat may, if it can see it."""

        def write(how: Recording) -> ChallengeReply:
            if how.secret:
                raise Refused("A challenge cannot be a secret.")
            return self._as_told(challenges.make(self._view(), entry, reason, changes, how))

        def again(receipt: Receipt) -> ChallengeReply:
            return self._as_told(challenges.latest(receipt.roster()))._replace(is_repeat=True)

        return self._write(how, write, again, by_a_seat=True)

    def what_if_accepted(self, challenge: int) -> WhatIfReply | None:
        """None if it proposes no change."""
        self._require_gm()
        found = challenges.find(self._audience(), challenge)
        fight, changes = self.campaign.fight(found.made.fight), challenges.proposed(found)
        return None if changes.is_empty else _with_later_fights(dispute.what_if(fight, changes))

    def settle(
        self,
        challenge: int,
        outcome: Outcome,
        reason: str,
        changes: Changes = Changes(),
        how: Recording = Recording(),
        *,
        carry: bool | None = None,
    ) -> ChallengeReply:
        """Unless it is rejected, its changes, or else these, are stored as `amend` would."""

        def write(how: Recording) -> ChallengeReply:
            found = challenges.find(self._audience(), challenge)
            if found.verdict:
                raise Refused(f"Challenge {challenge} has already been {found.outcome}.")
            made, amendment = found.made, None
            meant = (
                challenges.proposed(found) if changes.is_empty else changes.but(entry=made.entry)
            )
            if outcome != "rejected" and not meant.is_empty:
                # The idempotency key goes with the verdict.
                unkeyed = how._replace(signature=how.signature.unkeyed())
                there = Table(self.campaign, self.caller, made.fight)
                amendment = there.amend(
                    meant, reason, unkeyed, let_stand=outcome == "let stand", carry=carry
                )
            entry = amendment.recorded.entry.number if amendment else None
            settled = challenges.settle(self.campaign, challenge, outcome, reason, entry, how)
            return self._as_told(settled)._replace(amendment=amendment)

        def again(receipt: Receipt) -> ChallengeReply:
            return self._as_told(receipt.roster().challenges[challenge])._replace(is_repeat=True)

        return self._write(how, write, again)

    # The roster

    def add_character(
        self, name: str, sheet: Mapping[str, Value] = {}, how: Recording = Recording()
    ) -> CharacterReply:
        if how.secret:
            raise Refused("A new character cannot be a secret. With npc=yes, they are unheard of.")
        return self._save(
            name, how, lambda how: Saved(characters.add_character(self.campaign, name, sheet, how))
        )

    def change_character(
        self,
        who: str,
        sheet: Mapping[str, Value] = {},
        how: Recording = Recording(),
        *,
        name: str | None = None,
    ) -> CharacterReply:
        def write(how: Recording) -> Saved:
            edit = Edit.of({"who": self._owner(who), "name": name, "values": dict(sheet)})
            return characters.edit_character(self.campaign, edit, how)

        return self._save(who, how, write)

    def change_weapon(
        self,
        who: str,
        weapon: str,
        values: Mapping[str, Value] = {},
        how: Recording = Recording(),
        *,
        add: bool = False,
        remove: bool = False,
    ) -> CharacterReply:
        return self._change_item(who, how, add, weapon=weapon, values=dict(values), remove=remove)

    def change_power(
        self,
        who: str,
        power: str,
        values: Mapping[str, Value] = {},
        how: Recording = Recording(),
        *,
        add: bool = False,
        remove: bool = False,
    ) -> CharacterReply:
        return self._change_item(who, how, add, power=power, values=dict(values), remove=remove)

    def _change_item(self, who: str, how: Recording, add: bool, **edit: object) -> CharacterReply:
        def write(how: Recording) -> Saved:
            change = Edit.of({"who": self._owner(who), **edit})
            return characters.edit_item(self.campaign, change, how, new=add)

        return self._save(who, how, write)

    def import_characters(
        self, raw: bytes, name: str, how: Recording = Recording(), **asked: Any
    ) -> "list[ImportedFile]":
        """From the bytes of a file that is called `name`. To do it again changes nothing.

        `asked` takes `only`, `npc`, `wounds`, `strict` and `dry_run`, as `character import` does.
        """
        from combatlog.service.importing import Importing, import_readings
        from combatlog.sheets.reading import read

        self._require_gm()
        signature = Signature(self.caller.name, how.signature.token)
        readings = [(name, read(raw, name, self.campaign.system))]
        how = how._replace(signature=signature)
        return import_readings(self.campaign, readings, how, Importing(**asked))

    def change_rules(
        self, changes: Mapping[str, Value], how: Recording = Recording()
    ) -> RulesReply:
        """For fights that have not started."""

        def write(how: Recording) -> RulesReply:
            self.campaign.set_house_rules(changes, how)
            return RulesReply(self.campaign.house_rules())

        def again(receipt: Receipt) -> RulesReply:
            rules = self.campaign.system.house_rules(receipt.roster().rules)
            return RulesReply(rules.filled(), is_repeat=True)

        return self._write(how, write, again)

    # Sessions, names and dates

    def start_session(
        self, name: str | None = None, date: When = None, how: Recording = Recording()
    ) -> SessionReply:
        """It ends the one before. `date` is the day on which it was played, if not today."""
        return self._session(how, lambda how: labels.start_session(self.campaign, name, date, how))

    def end_session(self, how: Recording = Recording()) -> SessionReply:
        """With the checkpoint of all that was played."""
        return self._session(how, lambda how: labels.end_session(self.campaign, how), ends=True)

    def rename_session(
        self, number: int, name: str | None = None, date: When = None, how: Recording = Recording()
    ) -> SessionReply:
        def write(how: Recording) -> None:
            with addressed():
                labels.label_session(self.campaign, number, name, date, how)

        return self._session(how, write, number)

    def rename_fight(
        self, name: str | None = None, date: When = None, how: Recording = Recording()
    ) -> FightReply:
        def write(how: Recording) -> FightReply:
            labels.label_fight(fight := self._fight(), name, date, how)
            return FightReply(next(self.fights(fight.number)))

        def again(receipt: Receipt) -> FightReply:
            label = receipt.roster_event()
            number = label.fight if isinstance(label, FightLabelled) else self.fight_number()
            return FightReply(next(self.fights(number)), is_repeat=True)

        return self._write(how, write, again)

    def _session(
        self,
        how: Recording,
        write: Callable[[Recording], None],
        number: int | None = None,
        *,
        ends: bool = False,
    ) -> SessionReply:
        def reply(seq: int, *, is_repeat: bool = False) -> SessionReply:
            which = number or calendar_of(self.campaign).session_at(seq).number
            line = checkpoint(self.campaign, seq) if ends else None
            return SessionReply(
                next(one for one in self.sessions() if one.number == which), line, is_repeat
            )

        def written(how: Recording) -> SessionReply:
            write(how)
            return reply(self.campaign.stream.head().seq)

        return self._write(how, written, lambda receipt: reply(receipt.rows[0].seq, is_repeat=True))

    # What those have in common

    def _correct(self, how: Recording, write: Callable[[Recording], Finding]) -> EntryReply:
        def replied(how: Recording) -> EntryReply:
            finding = write(how)
            fight, timeline = finding.fight, finding.fight.timeline()
            if fight.is_superseded():
                lineup.sum_up(self.campaign)
            step = Step(timeline.commits[-1].entry, timeline.state, timeline.state)
            return reply_to(Recorded(fight, step, step.after, finding.rework))

        return self._write(how, replied, repeated)

    def _save(
        self, who: str, how: Recording, write: Callable[[Recording], Saved]
    ) -> CharacterReply:
        def reply(saved: Saved, *, is_repeat: bool = False) -> CharacterReply:
            entry = saved.recorded and EntryReply(saved.recorded)
            return CharacterReply(
                saved.character, self.campaign.system, None, entry, is_repeat, saved.pools
            )

        def again(receipt: Receipt) -> CharacterReply:
            return reply(Saved(receipt.character(who), receipt.recorded()), is_repeat=True)

        def written(how: Recording) -> CharacterReply:
            if self._named is not None and (fight := self._fight()).is_superseded():
                raise Refused(
                    f"That would change today's sheet. For {fight.name}, use `amend --set`."
                )
            return reply(write(how))

        return self._write(how, written, again)

    def _owner(self, who: str) -> str:
        with addressed():
            return characters.find(self.campaign, who).name


def _with_later_fights(finding: Finding) -> WhatIfReply:
    is_old = finding.fight.is_superseded()
    return WhatIfReply(
        finding, carrying.foreseen(finding.fight, finding.rework) if is_old else None
    )
