"""Where a fight stands."""

from collections.abc import Iterator

from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import State, System
from combatlog.engine.kernel.keys import KeyValues
from combatlog.engine.words.phrases import NBSP
from combatlog.render.story import line_laid_out, owed_lines
from combatlog.render.text import WIDTH, Cell, hanging, paint, say, table
from combatlog.render.wording import words_of

_TALLEST_BOARD = 11


def period(state: State) -> str:
    """`round 2`."""
    return "between fights" if state.interlude else f"{state.system.units.round} {state.round}"


def moment(state: State) -> str:
    """`round 2, Ada's turn`."""
    if state.turn and not (state.ended or state.interlude):
        return f"{period(state)}, {state[state.turn].name}'s turn"
    return period(state)


def effects(one: Combatant, state: State, *, ends: bool = True) -> Iterator[str]:
    """Conditions and marks, with their levels and when they end."""
    worst_first = sorted(
        one.conditions.items(), key=lambda each: each[0] not in ("dead", "unconscious")
    )
    for name, effect in (*worst_first, *(() if state.ended else one.marks.items())):
        text = words_of(state).effect(name, effect.level)
        when = state.system.ends(state, one, name) if ends and not state.ended else ""
        yield f"{text} {when}".strip()


def where(one: Combatant) -> list[str]:
    if one.place is None:
        return []
    start, end = one.place.shape
    return [(f"at {start}" if start == end else f"{start} to {end}").replace(" ", NBSP)]


def pool(one: Combatant, name: str, state: State) -> Cell:
    if name not in one.pools:
        return ""
    points, full = one.pools[name], state.sheet(one.id)[name]
    if not state.system.pools[name].capped:
        return str(points)
    return f"{points}/{full}", "bad" if points <= 0 < full else "warn" if points < full else ""


def status(state: State, *, brief: bool = False) -> list[str]:
    system = state.system
    over, up = state.ended, state.up_next()
    rows: list[list[Cell]] = []
    for one in (*state.in_order(), *state.obstacles):
        name: Cell = (one.name, "bold") if one is up else (one.name, "dim" if one.is_out else "")
        taken = [] if brief else [str(one.damage_taken or "")]
        now = (", " if brief else "; ").join([*where(one), *effects(one, state, ends=not brief)])
        pools = [pool(one, each, state) for each in system.pools]
        rows.append(["▶" if one is up else "", name, *pools, *taken, (now, "warn")])
    labels = [each.label.split()[0] for each in system.pools.values()] + (
        [] if brief else ["Taken"]
    )
    following = f"; {up.name} is next" if up and state.turn not in (None, up.id) else ""
    when = f"ended in {moment(state)}" if over else moment(state)
    lines = say(f"{state.name}: {when}{following}", "bold")
    lines += table(rows, ["", "", *labels, ""], right=range(2, 2 + len(labels)))
    if gone := [one.name for one in state.everyone.values() if not one.present]:
        lines += say(f"Left: {', '.join(gone)}", "dim")
    for line in owed_lines(state.owed, state):
        lines += line_laid_out(line, "")
    return lines


def board(state: State) -> list[str]:
    """The status as it stands under the prompt, where a crowd must not fill the screen."""
    lines = status(state, brief=True)
    if len(lines) <= _TALLEST_BOARD:
        return [paint("─" * WIDTH, "dim"), *lines]
    everyone = (f"{one.name}{NBSP}{summary(one, state)}" for one in state.in_order())
    owed = [f"owed by {line.text}" for line in owed_lines(state.owed, state)]
    crowd = say(" · ".join([*owed, *everyone]))[:_TALLEST_BOARD]
    return [paint("─" * WIDTH, "dim"), lines[0], *crowd]


def points_in(pool: str, points: int, sheet: KeyValues, system: System) -> str:
    """`5/14 HP`."""
    label, capped = system.pools[pool]
    text = f"{points}/{sheet[pool]} {label}" if capped else f"{points} {label}"
    return text.replace(" ", NBSP)


def summary(one: Combatant, state: State) -> str:
    """The first pool, any other that is not as the sheet has it, their place and their effects."""
    sheet = state.sheet(one.id)
    pools = [
        points_in(name, points, sheet, state.system)
        for place, (name, points) in enumerate(one.pools.items())
        if place == 0 or points != sheet[name]
    ]
    gone = [] if one.present else ["left"]
    return ", ".join([*pools, *where(one), *effects(one, state, ends=False), *gone])


def narrow(state: State, width: int = WIDTH) -> list[str]:
    """For a column beside something else."""
    lines = hanging("", moment(state), "dim", width)
    for one in (*state.in_order(), *state.obstacles):
        lines += hanging("", one.name, "bold", width) + hanging(
            "  ", summary(one, state), "", width
        )
    for line in owed_lines(state.owed, state):
        lines += hanging("", f"owed by {line.text}", "warn", width)
    return lines
