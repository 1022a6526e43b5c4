"""The games, each loaded only when a campaign needs it."""

from importlib import import_module

from combatlog.engine.kernel.core import System
from combatlog.engine.kernel.names import unknown

GAMES = ("gurps", "megs")


def game(name: str) -> System:
    if name not in GAMES:
        raise unknown(name, GAMES, "game system")
    system: System = import_module(f"combatlog.engine.{name}").SYSTEM
    return system
