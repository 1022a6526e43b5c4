"""What the rules need next, from whom, and what can be chosen with it."""

import re
from typing import Any, NamedTuple, Self

from combatlog.engine.combat.actions import Answer
from combatlog.engine.combat.altitude import falls
from combatlog.engine.kernel.core import Owed, State
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.names import matching
from combatlog.engine.kernel.questions import Choice, Offer, Sequel
from combatlog.engine.proposals import AUTO
from combatlog.engine.words.scene import Scene
from combatlog.render.data import Json

THE_REST = "rest"
"""In place of dice: the program makes this roll, and all others of its kind."""
NO_SUCH_CHOICE = "That is not a choice for this roll. If `roll --help` has it, leave it owed."


class Question(NamedTuple):
    entry: int
    """The one that it arose from."""
    kind: str
    """Of roll, or else the name of an option that is missing."""
    who: str
    text: str
    """`Brute dodges at 7`."""
    owed: Owed | None = None
    """None if it is for an option."""
    choices: tuple[Choice, ...] = ()
    hint: str = ""
    too_high: str = ""
    usual: str = ""
    """The answer to suggest."""

    @classmethod
    def of_roll(cls, owed: Owed, state: State, offer: Offer | None) -> Self:
        name = Scene(state, state).name(owed.who)
        needs = f"at {owed.target_number.value}" if owed.target_number else f"({owed.dice})"
        text = f"{owed.asks.format(who=name)} {needs}"
        return cls(owed.origin, owed.kind, name, text, owed, *(offer or ()))

    def read(self, typed: str) -> tuple[str | None, dict[str, Any]]:
        """A line of dice and choices, as the dice and the options. A blank line rolls the dice."""
        if self.owed is None:
            return typed or self.usual, {}
        by_word = {choice.word: choice for choice in self.choices}
        options: dict[str, Any] = {}
        dice = []
        for word in re.sub(r"\s*=\s*", "=", typed.lower()).split():
            name, equals, number = word.partition("=")
            choice = by_word.get(name + equals) if equals else None
            if choice and choice.is_bare:
                options[choice.option] = (
                    int(number) if re.fullmatch("[0-9]{1,9}", number) else number
                )
            elif choice:
                options[choice.option] = ",".join(filter(None, (options.get(choice.option), word)))
            elif equals:
                raise Refused(NO_SUCH_CHOICE)
            elif len(found := matching(word, (w for w in by_word if "=" not in w))) == 1:
                options[by_word[found[0]].option] = by_word[found[0]].value
            else:
                dice.append(word)
        if self.too_high and len(dice) == 1 and self._is_too_high(dice[0]):
            options[by_word[self.too_high].option] = int(dice.pop())
        blank = THE_REST if self.owed.is_one_of_many else AUTO
        return " ".join(dice) or (None if options else blank), options

    def _is_too_high(self, typed: str) -> bool:
        most = self.owed.dice.count * self.owed.dice.sides if self.owed else 0
        return bool(re.fullmatch("[0-9]{1,9}", typed)) and int(typed) > most

    def which_roll(self) -> dict[str, Any]:
        """The options of `roll` that pick out this one."""
        if self.owed is None:
            raise Refused(f"That question is for the {self.kind}, and not for a roll.")
        return {
            "origin": self.entry,
            "kind": self.kind,
            "who": self.who,
            "index": list(self.owed.index),
        }

    def as_data(self) -> Json:
        needed = self.owed and self.owed.target_number
        return {
            "text": self.text,
            "dice": self.owed and str(self.owed.dice),
            "target_number": needed and needed.value,
            "choices": [choice._asdict() for choice in self.choices],
            "answer": {"command": Answer.type, **self.which_roll()},
        }


def questions_in(state: State) -> list[Question]:
    return [Question.of_roll(owed, state, owed.offer) for owed in state.owed]


def sequels(before: State, now: State) -> list[Sequel]:
    """What the change from one to the other invites. Any falls come before a new round."""
    if now.ended or now.interlude:
        return []
    games = list(now.system.sequels(before, now))
    return sorted([*falls(before, now), *games], key=lambda each: not each.is_urgent)
