"""A campaign, or one fight of it, as one caller may see and change it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from combatlog.engine.combat.actions import Answer
from combatlog.engine.combat.effects import AddEffect
from combatlog.engine.combat.lineup import Change, Join, Reset, Start
from combatlog.engine.combat.sides import find_one_or_side, members
from combatlog.engine.history.changes import Changes
from combatlog.engine.history.timeline import Correction, Step
from combatlog.engine.kernel.characters import Edit
from combatlog.engine.kernel.core import Action, RollMissing
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.keys import Value
from combatlog.engine.kernel.options import EntrySelector, action_of
from combatlog.engine.proposals import AUTO
from combatlog.engine.words.scene import Scene
from combatlog.service import characters, dispute, effects, lineup, requests, wounds
from combatlog.service.characters import Saved
from combatlog.service.dispute import Finding
from combatlog.service.log import Fight, Recorded
from combatlog.service.recording import Recording
from combatlog.service.requests import MovedOn, Receipt
from combatlog.table.dialogue import Dialogue
from combatlog.table.onlooker import Onlooker, addressed
from combatlog.table.questions import Question
from combatlog.table.replies import CharacterReply, EntryReply, RulesReply, WhatIfReply

R = TypeVar("R")

_HOW = ("auto", "secret", "note", "after", "reason")


class Table(Onlooker):
    # Recording

    def declare(
        self, command: str, options: Mapping[str, Any] = {}, how: Recording = Recording()
    ) -> EntryReply:
        """Record an action. The rolls that it lacks are owed, and are among the `questions`."""

        def write(how: Recording) -> Recorded:
            action, how = self._read(command, options, how)
            fight = self._fight_for(action, how)
            self._expect(fight or self.campaign.newest(interludes=True), how)
            return fight.record(action, how) if fight else lineup.record(self.campaign, action, how)

        return self._record(how, write)

    def answer(
        self,
        question: Question,
        dice: str | int = AUTO,
        choices: Mapping[str, Any] = {},
        how: Recording = Recording(),
    ) -> EntryReply:
        """Make an owed roll. `choices` are options of `roll`."""
        return self.declare(Answer.type, {**question.which_roll(), **choices, "roll": dice}, how)

    def roll_all(self, who: str | None = None, how: Recording = Recording()) -> list[EntryReply]:
        """Have the program make every roll that someone owes, or a side, or else every NPC."""
        self._require_gm()
        replies: list[EntryReply] = []
        with self.campaign.writing():
            fight = self._fight_for(Answer(), how) or self._fight()
            state = fight.state()
            named = who and find_one_or_side(state, who)
            rollers = {one.id for one in (members(state, named) if named else state.npcs)}
            while theirs := [o for o in fight.state().owed if o.who in rollers and o.is_ready]:
                question = Question.of_roll(theirs[0], fight.state(), None)
                replies.append(self.answer(question, how=how))
        if not replies:
            raise Refused(
                f"No roll is owed by {Scene(state, state).name(named) if named else 'an NPC'}."
            )
        return replies

    def begin(
        self, command: str, options: Mapping[str, Any] = {}, how: Recording = Recording()
    ) -> Dialogue | None:
        """Gather an action's dice first, so that it makes one entry. None between fights."""
        self._require_gm()
        action, how = self._read(command, options, how)
        fight = self._fight_for(action, how)
        if fight is None:
            return None
        return Dialogue(fight, fight.propose(action, how), how).rolled()

    def finish(self, dialogue: Dialogue) -> EntryReply:
        """Record it, with whatever it still asks left owed."""

        def write(how: Recording) -> Recorded:
            self._expect(dialogue.fight, how)
            try:
                return dialogue.fight.record(dialogue.proposal, how)
            except RollMissing as missing:
                raise Refused(f"The {missing.owed.kind} roll is still owed.") from None

        return self._record(dialogue.how, write)

    def start(
        self,
        name: str,
        who: Iterable[str] = (),
        how: Recording = Recording(),
        *,
        rules: Mapping[str, Value] | None = None,
        reset: Reset | None = None,
    ) -> EntryReply:
        def write(how: Recording) -> Recorded:
            self._expect(self.campaign.newest(interludes=True), how)
            return lineup.start_fight(self.campaign, name, who, rules=rules, reset=reset, how=how)

        return self._record(how, write)

    def join(
        self,
        who: Iterable[str],
        how: Recording = Recording(),
        *,
        count: int | None = None,
        reset: Reset | None = None,
    ) -> EntryReply:
        def write(how: Recording) -> Recorded:
            return lineup.join_fight(self._expected(how), who, count=count, reset=reset, how=how)

        return self._record(how, write)

    # Disputing

    def what_if(self, changes: Changes) -> WhatIfReply:
        self._require_gm()
        return WhatIfReply(dispute.what_if(self._fight(), changes))

    def amend(
        self,
        changes: Changes,
        reason: str,
        how: Recording = Recording(),
        *,
        let_stand: bool = False,
    ) -> EntryReply:
        def write(how: Recording) -> Finding:
            return dispute.amend(self._expected(how), changes, reason, let_stand=let_stand, how=how)

        return self._correct(how, write)

    def void(self, entry: int, reason: str, how: Recording = Recording()) -> EntryReply:
        return self._correct(how, lambda how: dispute.void(self._expected(how), entry, reason, how))

    def undo(self, how: Recording = Recording()) -> EntryReply:
        """Unless a fight is named, what was recorded last may be between fights."""

        def write(how: Recording) -> Finding:
            fights = lineup.last_written(self.campaign) if self._named is None else [self._fight()]
            fight = next((fight for fight in fights if fight.timeline().undoable()), fights[0])
            self._expect(fight, how)
            return dispute.undo(fight, how)

        return self._correct(how, write)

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

    # What every write has in common

    def _write(
        self, how: Recording, write: Callable[[Recording], R], again: Callable[[Receipt], R]
    ) -> R:
        """Names are looked up inside `write`, since by a retry they may have changed."""
        self._require_gm()
        signature = how.signature._replace(by=self.caller.name)
        with self.campaign.writing():
            if receipt := requests.earlier(self.campaign, signature):
                return again(receipt)
            reply = write(how._replace(signature=signature))
            requests.keep_key(self.campaign, signature)
            return reply

    def _record(self, how: Recording, write: Callable[[Recording], Recorded]) -> EntryReply:
        def replied(how: Recording) -> EntryReply:
            if (recorded := write(how)).is_in_the_past:
                lineup.sum_up(self.campaign)
            return _reply(recorded)

        return self._write(how, replied, _repeated)

    def _correct(self, how: Recording, write: Callable[[Recording], Finding]) -> EntryReply:
        def replied(how: Recording) -> EntryReply:
            finding = write(how)
            fight, timeline = finding.fight, finding.fight.timeline()
            if fight.is_superseded():
                lineup.sum_up(self.campaign)
            step = Step(timeline.commits[-1].entry, timeline.state, timeline.state)
            return EntryReply(Recorded(fight, step, step.after, finding.rework), finding.stale)

        return self._write(how, replied, _repeated)

    def _save(
        self, who: str, how: Recording, write: Callable[[Recording], Saved]
    ) -> CharacterReply:
        def reply(saved: Saved, *, is_repeat: bool = False) -> CharacterReply:
            entry = saved.recorded and EntryReply(saved.recorded)
            return CharacterReply(saved.character, self.campaign.system, None, entry, is_repeat)

        def again(receipt: Receipt) -> CharacterReply:
            return reply(Saved(receipt.character(who), receipt.recorded()), is_repeat=True)

        return self._write(how, lambda how: reply(write(how)), again)

    def _owner(self, who: str) -> str:
        with addressed():
            return characters.find(self.campaign, who).name

    def _read(
        self, command: str, options: Mapping[str, Any], how: Recording
    ) -> tuple[Action, Recording]:
        """Part the options that say how to record from those that say what."""
        system = self.campaign.system
        kind = system.actions.get(command)
        if kind and issubclass(kind, Join | Change | Correction):
            raise Refused(f"`{command}` has a call of its own, which works out what it needs.")
        what = {name: value for name, value in options.items() if name not in _HOW}
        given = {name: options[name] for name in _HOW if options.get(name) is not None}
        if kind and "reason" in kind.model_fields and "reason" in given:
            # It is the action's own, and will also do for why it was forgotten.
            what["reason"] = given["reason"]
            given["reason"] = how.reason or (
                given["reason"] if given.get("after", how.after) else None
            )
        how = how._replace(**given)
        if how.after is not None:
            how = how._replace(after=self._view().number(how.after))
        for name in kind.markers(EntrySelector) if kind else ():
            if isinstance(what.get(name), str):
                what[name] = self._view().number(what[name])
        action = action_of(system, command, what)
        if isinstance(action, AddEffect):
            action = effects.with_usual_keys(self.campaign, action)
        return action, how

    def _fight_for(self, action: Action, how: Recording) -> Fight | None:
        return (
            lineup.fight_for(self.campaign, action, how) if self._named is None else self._fight()
        )

    def _expected(self, how: Recording) -> Fight:
        self._expect(fight := self._fight(), how)
        return fight

    def _expect(self, fight: Fight | None, how: Recording) -> None:
        if how.expected_entry is None:
            return
        latest = self._audience().view(fight).latest_entry if fight else 0
        if latest != how.expected_entry:
            raise MovedOn(fight.name if fight else "The campaign", how.expected_entry, latest)


def _reply(recorded: Recorded) -> EntryReply:
    fight = recorded.fight
    stale = tuple(wounds.stale_openings(fight)) if recorded.is_in_the_past else ()
    left_owed = lineup.left_owed(fight) if isinstance(recorded.entry.action, Start) else None
    return EntryReply(recorded, stale, left_owed)


def _repeated(receipt: Receipt) -> EntryReply:
    if (recorded := receipt.recorded()) is None:
        raise requests.KeyReused
    return _reply(recorded)._replace(is_repeat=True)
