"""How long work says how far it has got."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Told how much is done, and how much there is."""


def quietly(done: int, total: int) -> None:
    pass
