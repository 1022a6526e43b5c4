"""The status as it stands under the prompt. It is always a table, and gives up detail to fit."""

from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import State
from combatlog.render.status import by_sides, details, heading, loads, owing, where
from combatlog.render.text import WIDTH, Cell, hanging, paint


def board(state: State, height: int = 100, width: int = WIDTH) -> list[str]:
    fallen = [one for one in state.combatants if one.is_out]
    for ends, folded in ((True, []), (True, fallen), (False, fallen)):
        if len(lines := _lines(state, width, folded, ends=ends)) <= height:
            return lines
    return [*lines[: max(0, height - 1)], paint("… and more. `s` shows it all.", "dim")]


def _lines(state: State, width: int, folded: list[Combatant], *, ends: bool) -> list[str]:
    def now(one: Combatant) -> list[Cell]:
        all_of_it = [*where(one), *details(one, state, ends=ends), *loads(one, state)]
        return [(("; " if ends else ", ").join(all_of_it), "warn")]

    unhurt = (one for one in state.obstacles if folded or not ends if not one.damage_taken)
    without = {one.id for one in (*folded, *unhurt)}
    out = f"Out: {', '.join(one.name for one in folded)}"
    return [
        paint("─" * width, "dim"),
        *heading(state, width),
        *owing(state, width),
        *by_sides(state, now, without=without, width=width),
        *(hanging("", out, "dim", width) if folded else ()),
    ]
