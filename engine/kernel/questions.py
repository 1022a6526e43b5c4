"""What the rules can ask of the table besides dice: a choice, or an option that was left out."""

from typing import NamedTuple

from combatlog.engine.kernel.errors import Refused


class Choice(NamedTuple):
    """An option of `roll`, with the one word that gives it at a prompt."""

    word: str
    """One that ends in `=` takes a number, and is its own value: `rv=2`."""
    option: str
    value: str | bool = True


class Offer(NamedTuple):
    choices: tuple[Choice, ...]
    hint: str

    @property
    def options(self) -> set[str]:
        return {choice.option for choice in self.choices}


class OptionMissing(Refused):
    """An action cannot be decided without an option, which a door may ask for."""

    def __init__(self, message: str, rule: str, *, option: str, asks: str, hint: str) -> None:
        super().__init__(message, rule)
        self.option, self.asks, self.hint = option, asks, hint
