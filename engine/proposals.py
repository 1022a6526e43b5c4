"""An entry before it is recorded: its names made ids, and its typed dice made rolls."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from combatlog.engine.decide import decide
from combatlog.engine.kernel.core import Action, Event, Inputs, Owed, RollMissing, State
from combatlog.engine.kernel.dice import Dice, Die, Roll, RollKey, Slot
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.options import DiceOption, flag

AUTO = "auto"
LEAVE_OWED = "?"


class Proposal(NamedTuple):
    state: State
    number: int
    inputs: Inputs
    auto: frozenset[str] = frozenset()
    """The kinds of roll for which `auto` was typed, since a burst may need more of them."""

    @classmethod
    def of(cls, state: State, number: int, inputs: Inputs, die: Die) -> Self:
        """Dice that were typed in the action replace any that the inputs had for those rolls."""
        action = inputs.action.with_ids(state)
        typed = typed_dice(action)
        rolls, auto = {roll.key: roll for roll in inputs.rolls}, set()
        for slot in action.slots(state) if typed else ():
            if texts := typed.pop(slot.option, ()):
                rolls = {key: roll for key, roll in rolls.items() if key[:2] != slot.key[:2]}
                for key, text in _keyed(slot, texts):
                    if text.strip() != LEAVE_OWED:
                        rolls[key] = read_roll(text, key, slot.dice, die)
                if texts[-1].strip().lower() == AUTO:
                    auto.add(slot.key.kind)
        for option in typed:
            raise Refused(f"This {action.type} has no use for {flag(option, state.system)}.")
        inputs = inputs._replace(action=as_stored(action), rolls=tuple(rolls.values()))
        return cls(state, number, inputs, frozenset(auto))

    def events(self) -> tuple[Event, ...]:
        return decide(self.state, self.number, self.inputs)

    def wanted(self) -> list[Owed]:
        """The rolls that it would leave owed, or cannot do without."""
        try:
            return [event for event in self.events() if isinstance(event, Owed)]
        except RollMissing as missing:
            return [missing.owed]

    def with_rolls(self, rolls: Iterable[Roll]) -> Self:
        merged = {roll.key: roll for roll in (*self.inputs.rolls, *rolls)}
        return self._replace(inputs=self.inputs._replace(rolls=tuple(merged.values())))

    def rolled_out(self, die: Die, *, everything: bool) -> Self:
        """Have the program roll what is wanted: all of it, or the kinds that were typed `auto`."""
        if not (everything or self.auto):
            return self
        proposal = self
        while wanted := [o for o in proposal.wanted() if everything or o.kind in self.auto]:
            proposal = proposal.with_rolls(read_roll(AUTO, o.key, o.dice, die) for o in wanted)
        if len(proposal.inputs.rolls) <= len(self.inputs.rolls) + 1:
            return proposal
        # Rolls are made a batch at a time, and one of a batch can make another needless.
        used = {roll for event in proposal.events() for roll in event.rolls()}
        return self.with_rolls(roll for roll in proposal.inputs.rolls if roll in used)


def read_roll(text: str, key: RollKey, dice: Dice, die: Die) -> Roll:
    if text.strip().lower() == AUTO:
        return dice.roll(key, dice.throw(die), "rolled")
    return dice.roll(key, dice.read(text), "typed")


def typed_dice(action: Action) -> dict[str, tuple[str, ...]]:
    typed = {name: getattr(action, name) for name in action.markers(DiceOption)}
    return {
        name: (texts,) if isinstance(texts, str) else texts
        for name, texts in typed.items()
        if texts not in (None, ())
    }


def as_stored(action: Action) -> Action:
    fields = type(action).model_fields
    return action.but(**{name: fields[name].default for name in action.markers(DiceOption)})


def _keyed(slot: Slot, texts: tuple[str, ...]) -> Iterator[tuple[RollKey, str]]:
    if slot.hits is None:
        yield slot.key, texts[0]
        return
    if len(texts) > slot.hits:
        option = slot.option.replace("_", "-")
        raise Refused(f"--{option} is given {len(texts)} times, for at most {slot.hits} hit(s).")
    for hit, text in enumerate(texts):
        yield slot.key._replace(path=(hit,)), text
