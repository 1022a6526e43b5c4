"""`replay --step`: one entry at a time, with the state beside it."""

import shutil
from collections.abc import Sequence

import click

from combatlog.commands.shell import Shell
from combatlog.engine.timeline import Step
from combatlog.render.status import narrow
from combatlog.render.story import laid_out, passage
from combatlog.render.text import WIDTH, beside, paint

_STATE_WIDTH = 25
_FORWARD = ("n", "l", "j", " ", "\r", "\n", "\x1b[C", "\x1b[B", "\xe0M", "\xe0P")
_BACK = ("p", "b", "h", "k", "\x7f", "\x1b[D", "\x1b[A", "\xe0K", "\xe0H")
_KEYS = "→ or Enter: next   ←: back   g, G: first, last   q: quit"


def frame(step: Step, width: int = WIDTH) -> list[str]:
    left = width - _STATE_WIDTH - 3
    return beside(laid_out(passage(step), left), narrow(step.after, _STATE_WIDTH), left)


def step_through(shell: Shell, steps: Sequence[Step]) -> None:
    if not shell.on_terminal:
        shell.write("\n\n".join("\n".join(frame(step)) for step in steps), False)
        return
    place, last = 0, len(steps) - 1
    while True:
        width = min(110, max(60, shutil.get_terminal_size().columns))
        click.clear()
        footer = paint(f"{place + 1} of {last + 1}   {_KEYS}", "dim")
        shell.write("\n".join([*frame(steps[place], width), "", footer]), False)
        try:
            key = click.getchar()
        except (EOFError, KeyboardInterrupt):
            return
        if key in ("q", "Q", "\x1b"):
            return
        moved = place + (key in _FORWARD) - (key in _BACK)
        place = {"g": 0, "G": last}.get(key, min(last, max(0, moved)))
