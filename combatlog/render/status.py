"""Where a fight stands."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from combatlog.engine.combat.pools import next_threshold, rounds_left
from combatlog.engine.combat.sides import by_side
from combatlog.engine.kernel.combatants import Combatant, Effect, Setting
from combatlog.engine.kernel.core import State, System
from combatlog.engine.kernel.keys import KeyValues
from combatlog.engine.kernel.model import Ref
from combatlog.engine.kernel.names import listed
from combatlog.engine.words.effects import ending, titled
from combatlog.engine.words.phrases import NBSP, words
from combatlog.engine.words.scene import Scene, aloft, worth_telling
from combatlog.render.story import line_laid_out, owed_lines
from combatlog.render.text import WIDTH, Cell, hanging, say, table
from combatlog.render.wording import words_of


def period(state: State) -> str:
    """`round 2`."""
    return "between fights" if state.interlude else f"{state.system.units.round} {state.round}"


def moment(state: State) -> str:
    """`round 2, Ada's turn`."""
    if state.turn and not (state.ended or state.interlude):
        return f"{period(state)}, {state[state.turn].name}'s turn"
    return period(state)


class Note(NamedTuple):
    text: str
    ends: str
    cause: Ref | None


def each_detail(one: Combatant, state: State, told: Collection[Effect] = ()) -> Iterator[Note]:
    """Conditions, marks and effects of their own."""
    scene, say_it = Scene(state, state), words_of(state).condition
    conditions = sorted(one.conditions.items(), key=lambda each: each[0] != "unconscious")
    marks = () if state.ended or one.is_out else one.marks.items()
    for name, detail in (*conditions, *marks):
        if worth_telling(name, one.conditions) and (text := say_it(name, detail, scene)):
            is_beside_the_point = state.ended or (one.is_out and name != "unconscious")
            is_beside_the_point |= name in words_of(state).fleeting
            ends = "" if is_beside_the_point else state.system.ends(state, one, name)
            yield Note(text, ends, detail.cause)
    for effect in () if one.has("dead") else still_on(one.own_effects, state):
        if _uncaused(effect) not in told:
            yield Note(titled(effect, state), ending(effect, state), effect.cause)


def still_on(effects: Iterable[Effect], state: State) -> list[Effect]:
    return [effect for effect in effects if effect.keep or not state.ended]


def details(
    one: Combatant, state: State, *, ends: bool = True, told: Collection[Effect] = ()
) -> Iterator[str]:
    """Neighbours that end together share the words for when. Effects in `told` are left out."""
    for when, alike in groupby(
        each_detail(one, state, told), lambda each: each.ends if ends else ""
    ):
        texts = [each.text for each in alike]
        yield from [f"{', '.join(texts)} {when}"] if when else texts


def on_the_scene(state: State) -> Iterator[str]:
    for key, effect in state.scene.items():
        spared = listed(one.name for one in state.combatants if one.effects.get(key) != effect)
        if still_on([effect], state):
            whom = f"everyone but {spared}" if spared else "everyone"
            yield f"{titled(effect, state)} on {whom}, {ending(effect, state)}"


def shared_effects(state: State) -> list[tuple[Effect, list[Combatant]]]:
    """Those that were put on several at once, with who still has each. They are told once."""
    groups: list[tuple[Effect, list[Combatant]]] = []
    for one in state.in_order():
        for effect in map(_uncaused, still_on(one.own_effects, state)):
            if alike := next((bearers for other, bearers in groups if other == effect), None):
                alike.append(one)
            else:
                groups.append((effect, [one]))
    return [(effect, bearers) for effect, bearers in groups if len(bearers) > 1]


def _uncaused(effect: Effect) -> Effect:
    return effect.but(cause=None)


def _on_several(state: State) -> Iterator[str]:
    sides = by_side(state.in_order())
    for effect, bearers in shared_effects(state):
        side = next((name for name, members in sides.items() if members == bearers), None)
        whom = f"the {words(side)}" if side else listed(one.name for one in bearers)
        yield f"{titled(effect, state)} on {whom}, {ending(effect, state)}"


def notes(one: Combatant, state: State, *, ends: bool = True) -> list[str]:
    """All that a row of the table says about them, which is what its heading does not."""
    told = [effect for effect, _ in shared_effects(state)] if one.effects else []
    conditions = details(one, state, ends=ends, told=told)
    return [
        *where(one),
        *powers(one, state),
        *conditions,
        *(() if one.is_out else loads(one, state)),
    ]


def powers(one: Combatant, state: State) -> Iterator[str]:
    """How high they are, the powers that are on or in a role, and any that were put aside."""
    if state.ended:
        return
    if one.height:
        yield aloft(one.height, state.system.units)
    for power in () if one.is_out else state.system.powers(state, one):
        if power.is_on and power.role:
            yield f"{power.name}:{NBSP}{power.role}"
        elif power.is_on and (power.is_switched or power.level):
            yield f"{power.name}{NBSP}{f'at{NBSP}{power.level}' if power.level else 'on'}"
        elif not power.is_switched and one.powers.get(power.name, Setting()).on is False:
            yield f"{power.name}{NBSP}off"


def loads(one: Combatant, state: State) -> Iterator[str]:
    """The rounds left in each weapon that has been fired, or else in the first."""
    every = rounds_left(one, state)
    for weapon in [name for name in every if name in one.rounds] or list(every)[:1]:
        left, holds = every[weapon]
        yield f"{weapon}{NBSP}{left}/{holds}"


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


def status(state: State) -> list[str]:
    def row(one: Combatant) -> list[Cell]:
        now = [*notes(one, state), *_danger(one, state)]
        return [str(one.damage_taken or ""), ("; ".join(now), "warn")]

    lines = [*heading(state), *by_sides(state, row, ["Taken"])]
    if gone := [one.name for one in state.everyone.values() if not one.present]:
        lines += say(f"Left: {', '.join(gone)}", "dim")
    return lines + owing(state)


def _danger(one: Combatant, state: State) -> list[str]:
    """For anyone who is hurt."""
    threshold, (pool, points) = next_threshold(one, state), next(iter(one.pools.items()), ("", 0))
    if state.ended or threshold is None or points >= state.sheet(one.id)[pool]:
        return []
    return [f"{threshold.what} at{NBSP}{threshold.points}"]


def heading(state: State, width: int = WIDTH) -> list[str]:
    up = state.up_next()
    following = f"; {up.name} is next" if up and state.turn not in (None, up.id) else ""
    when = f"ended in {moment(state)}" if state.ended else moment(state)
    lines = hanging("", f"{state.name}: {when}{following}", "bold", width)
    shared = (*on_the_scene(state), *_on_several(state))
    return lines + [line for each in shared for line in hanging("", each, "warn", width)]


def owing(state: State, width: int = WIDTH) -> list[str]:
    return [
        text for line in owed_lines(state.owed, state) for text in line_laid_out(line, "", width)
    ]


def by_sides(
    state: State,
    more: Callable[[Combatant], list[Cell]],
    labels: Sequence[str] = (),
    *,
    without: Collection[str] = (),
    width: int = WIDTH,
    clipped: bool = False,
) -> list[str]:
    """A row for each one, with ▶ for who is next, ✓ if they have acted, their pools and `more`."""
    system, up = state.system, state.up_next()
    acted = () if state.ended or state.for_players else system.have_acted(state)
    labels = [*(each.label.split()[0] for each in system.pools.values()), *labels]
    sides = by_side(one for one in state.in_order() if one.id not in without)
    groups = [*sides.items(), ("obstacles", [o for o in state.obstacles if o.id not in without])]
    rows: list[list[Cell]] = [["", "", *((label, "dim") for label in labels)]]
    for side, members in groups:
        if members and len(sides) > 1:
            title = rows.pop() if len(rows) == 1 else ["", ""]
            rows.append(["", (side.replace("-", " "), "accent"), *title[2:]])
        for one in members:
            sign = "▶" if one is up else "✓" if one.id in acted and not one.is_out else ""
            name: Cell = (one.name, "bold" if one is up else "dim" if one.is_out else "")
            rows.append(
                [sign, name, *(pool(one, each, state) for each in system.pools), *more(one)]
            )
    return table(rows, right=range(2, 2 + len(labels)), width=width, clipped=clipped)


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
    gone, fired = [] if one.present else ["left"], loads(one, state) if one.rounds else ()
    changed = powers(one, state) if one.powers or one.height else ()
    now = [*where(one), *changed, *details(one, state, ends=False)]
    return ", ".join([*pools, *now, *fired, *gone])


def narrow(state: State, width: int = WIDTH) -> list[str]:
    """For a column beside something else."""
    lines = hanging("", moment(state), "dim", width)
    lines += [line for each in on_the_scene(state) for line in hanging("", each, "warn", width)]
    for one in (*state.in_order(), *state.obstacles):
        lines += hanging("", one.name, "bold", width) + hanging(
            "  ", summary(one, state), "", width
        )
    for line in owed_lines(state.owed, state):
        lines += hanging("", f"owed by {line.text}", "warn", width)
    return lines
