"""The part of a `Table` that records what happens in a fight."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from combatlog.engine.combat.actions import Answer
from combatlog.engine.combat.effects import AddEffect
from combatlog.engine.combat.lineup import Change, Join, Reset, Start
from combatlog.engine.combat.sides import find_one_or_side, members
from combatlog.engine.history.timeline import Amend, Correction
from combatlog.engine.kernel.core import Action, Inputs, RollMissing
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.keys import Value
from combatlog.engine.kernel.names import unknown
from combatlog.engine.kernel.options import EntrySelector, action_of
from combatlog.engine.kernel.questions import OptionMissing
from combatlog.engine.proposals import AUTO, Proposal
from combatlog.engine.words.scene import Scene
from combatlog.service import carrying, effects, lineup, mending, requests
from combatlog.service.labels import When
from combatlog.service.log import Fight, Recorded
from combatlog.service.openings import stale_openings
from combatlog.service.recording import Recording
from combatlog.service.requests import KeyReused, MovedOn, Receipt
from combatlog.service.view import View
from combatlog.table import drafts, forms
from combatlog.table.chronicler import Chronicler
from combatlog.table.dialogue import Dialogue, no_die
from combatlog.table.drafts import Draft, Rehearsal
from combatlog.table.forms import Field
from combatlog.table.questions import Question
from combatlog.table.replies import EntryReply
from combatlog.table.seat import as_the_players_saw, owner_field

R = TypeVar("R")

_HOW = ("auto", "secret", "note", "after", "reason", "carry")


class Recorder(Chronicler):
    def declare(
        self, command: str, options: Mapping[str, Any] = {}, how: Recording = Recording()
    ) -> EntryReply:
        """Record an action. The rolls that it lacks are owed, and are among the `questions`."""
        if self.caller.is_player:
            return self.play(Draft(command, options), how)

        how = how._replace(carry=options.get("carry", how.carry))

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

    def rehearse(self, draft: Draft) -> Rehearsal:
        """What it would ask next."""
        try:
            if self.caller.is_player:
                return self._seat().rehearse(draft)
            dialogue = self._rehearsal(draft, Recording())
            return drafts.rehearse(dialogue, draft.answers) if dialogue else Rehearsal(None)
        except Refused:
            drafts.check_it_is_unanswered(draft, self._view().steps)
            raise

    def play(self, draft: Draft, how: Recording = Recording()) -> EntryReply:
        """Record a draft, with whatever it still asks left owed."""

        def write(how: Recording) -> Recorded:
            if (dialogue := self._rehearsal(draft, how)) is None:
                return self.declare(draft.command, draft.options, how).recorded
            self._expect(dialogue.fight, how)
            dialogue = drafts.played(dialogue, draft.answers)
            return dialogue.fight.record(dialogue.proposal, dialogue.how)

        try:
            return (
                self._play_a_seat(draft, how) if self.caller.is_player else self._record(how, write)
            )
        except Refused as refusal:
            if draft.answers and not isinstance(refusal, KeyReused):
                drafts.check_it_is_unanswered(draft, self._view().steps)
            raise

    def _rehearsal(self, draft: Draft, how: Recording) -> Dialogue | None:
        action, how = self._read(draft.command, draft.options, how)
        if (fight := self._fight_for(action, how)) is None:
            return None
        proposal = fight.propose(action, how, no_die)
        return Dialogue(fight, proposal, how, is_a_rehearsal=True).rolled()

    def _play_a_seat(self, draft: Draft, how: Recording) -> EntryReply:
        def write(how: Recording) -> EntryReply:
            seat, fight, die = self._seat(), self._fight(), self.campaign.log.die
            options = dict(seat.options_of(draft))
            how = how._replace(auto=options.pop("auto", None) or how.auto)
            action = seat.action(draft.command, options)
            self._expect(fight, how)
            proposal = seat.proposal(action, how, die)
            with seat.refusing_as_they_know_it(action):
                recorded = fight.record(proposal.rolled_out(die, everything=False), how)
                self._carry_on(recorded, how._replace(carry=None))
            return as_the_players_saw(self._audience().view(fight), recorded.entry.number)

        def again(receipt: Receipt) -> EntryReply:
            fight, step, *_ = repeated(receipt).recorded
            return as_the_players_saw(View(fight, players=True), step.entry.number, is_repeat=True)

        return self._write(how, write, again, by_a_seat=True)

    def form(self, command: str, options: Mapping[str, Any] = {}) -> list[Field]:
        """The fields of an action, each with whether it would apply along with these options."""
        seat = self._seat() if self.caller.is_player else None
        state = seat.known if seat else self._view().state()
        if (kind := state.system.actions.get(command)) is None:
            raise unknown(command, state.system.actions, "command")

        def tries(options: Mapping[str, Any]) -> None:
            if seat:
                seat.tries(command, options)
            else:
                action = action_of(state.system, command, options)
                Proposal.of(state, 0, Inputs(action), no_die).wanted()

        owner = options.get(owner_field(kind) or "")
        fields = list(forms.fields_of(kind, state, state.find(str(owner)).id if owner else None))
        fields = [f for f in fields if not seat or f.name in (kind.open_to_players or ())]
        try:
            tries(options)
        except OptionMissing as missing:  # It would hide every other refusal.
            with suppress(Refused):
                tries(tried := {**options, missing.option: "1"})
                options = tried
        except Refused:
            return fields  # There is no telling.
        return [forms.with_what_applies(field, options, tries) for field in fields]

    def start(
        self,
        name: str,
        who: Iterable[str] = (),
        how: Recording = Recording(),
        *,
        rules: Mapping[str, Value] | None = None,
        reset: Reset | None = None,
        date: When = None,
        copies: Mapping[str, int] = {},
    ) -> EntryReply:
        """`date` is the day on which it was played, if that is not today."""

        def write(how: Recording) -> Recorded:
            self._expect(self.campaign.newest(interludes=True), how)
            return lineup.start_fight(
                self.campaign,
                name,
                who,
                rules=rules,
                reset=reset,
                how=how,
                date=date,
                copies=copies,
            )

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

    # What every write has in common

    def _write(
        self,
        how: Recording,
        write: Callable[[Recording], R],
        again: Callable[[Receipt], R],
        *,
        by_a_seat: bool = False,
    ) -> R:
        """Names are looked up inside `write`, since by a retry they may have changed."""
        if not (by_a_seat and self.caller.characters):
            self._require_gm()
        signature = how.signature._replace(by=self.caller.name)
        with self.campaign.writing():
            if receipt := requests.earlier(self.campaign, signature):
                if self.caller.is_player and receipt.meta().token != signature.token:
                    raise KeyReused
                return again(receipt)
            reply = write(how._replace(signature=signature))
            requests.keep_key(self.campaign, signature)
            return reply

    def _record(self, how: Recording, write: Callable[[Recording], Recorded]) -> EntryReply:
        def replied(how: Recording) -> EntryReply:
            self._carry_on(recorded := write(how), how)
            return reply_to(recorded)

        return self._write(how, replied, repeated)

    def _carry_on(self, recorded: Recorded, how: Recording) -> None:
        if recorded.is_in_the_past:
            before = recorded.rework.before if recorded.rework else recorded.step.before
            carrying.carry_on(recorded.fight, before, how)
            lineup.sum_up(self.campaign)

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


def reply_to(recorded: Recorded) -> EntryReply:
    """With all that it means for other fights, and for the campaign's sheets."""
    fight, entry, reply = recorded.fight, recorded.entry, EntryReply(recorded)
    action = entry.action
    if isinstance(action, Start):
        reply = reply._replace(ended=lineup.ended_by(fight))
    if isinstance(action, Join):
        arriving = (one.character for one in action.entrants)
        reply = reply._replace(mends=tuple(mending.left_by_their_last_fights(fight, arriving)))
    if isinstance(action, Amend) and not action.let_stand:
        reply = reply._replace(mends=tuple(mending.made_by(fight, entry.number)))
    if recorded.is_in_the_past:
        later = carrying.of_an_entry(fight, entry)
        reply = reply._replace(stale=tuple(stale_openings(fight)), later=later)
    return reply


def repeated(receipt: Receipt) -> EntryReply:
    if (recorded := receipt.recorded()) is None:
        raise requests.KeyReused
    return reply_to(recorded)._replace(is_repeat=True)
