"""The errors that a GM is meant to read."""


class CombatlogError(Exception):
    """Something could not be done, and nothing was stored. The message is one line for the GM."""

    rule: str | None = None
    ends_transaction = False
    """Whether all that came before it in the same transaction is lost too."""

    @property
    def advice(self) -> str:
        """The message, with anything that the GM can do about it."""
        return str(self)


BUGS = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RuntimeError)
"""What Python raises when our own code or a game's is at fault, or a log has been forged."""


class Unworkable(CombatlogError):
    """A view or a summary cannot be worked out past some entry, though the log is sound."""

    def __init__(self, entry: int) -> None:
        super().__init__("That cannot be worked out, through a fault in combatlog. See `audit`.")
        self.entry = entry


class Refused(CombatlogError):
    """The input is wrong, or the rules forbid it."""

    def __init__(self, message: str, rule: str | None = None) -> None:
        super().__init__(message)
        self.rule = rule


class Forbidden(Refused):
    """The rules forbid it, but the table may overrule them with `--force`."""

    @property
    def advice(self) -> str:
        return f"{self} To allow it, add --force REASON."


class Unknown(Refused):
    """Nothing goes by that name or number."""


class NotFound(Unknown):
    """What is unknown is the very fight or character that a request is addressed to."""
