"""The words for MEGS."""

from collections.abc import Iterator

from combatlog.engine.combat.events import Marked
from combatlog.engine.kernel.names import listed
from combatlog.engine.kernel.workings import Workings
from combatlog.engine.megs import attack, collision, damage, phases
from combatlog.engine.megs.check import Checked
from combatlog.render.sums import chain, summed
from combatlog.render.telling import Line, Scene, distance, headline, path, tell, words
from combatlog.render.text import NBSP, plural


@headline.register
def _(action: attack.Attack, scene: Scene) -> str:
    who, whom = scene.name(action.attacker), listed(map(scene.name, action.targets))
    text = f"{who} attacks {whom} with {action.weapon}"
    if action.weapon == attack.PUNCH:
        text = f"{who} punches {whom}"
    manner = [*map(words, action.maneuver), *["for knockback"] * action.knockback]
    return text + path(action) + (f" ({', '.join(manner)})" if manner else "")


@headline.register
def _(action: collision.TakeFall, scene: Scene) -> str:
    onto = " onto something sharp" * action.sharp
    return f"{scene.name(action.who)} falls {distance(action.height, 'ap')}{onto}"


@headline.register
def _(action: damage.LastDitch, scene: Scene) -> str:
    return f"{scene.name(action.who)} makes a Last Ditch Defense against #{action.hit}"


@headline.register
def _(action: damage.Recover, scene: Scene) -> str:
    return f"{scene.name(action.who)} tries to recover {str(action.pool).title()}"


@headline.register
def _(action: phases.Next, scene: Scene) -> str:
    return "Next phase"


@headline.register
def _(action: phases.Initiative, scene: Scene) -> str:
    return f"{scene.name(action.who)} rolls initiative" if action.who else "Initiative"


@headline.register
def _(action: phases.Act, scene: Scene) -> str:
    if action.maneuver == "dodge":
        return f"{scene.name(action.who)} dodges"
    against = f", against {scene.name(action.against)}" if action.against else ""
    return f"{scene.name(action.who)}: {action.maneuver}{against}"


def _value(name: str, value: Workings) -> str:
    made_of = f" ({chain(value.terms)})" if len(value.terms) > 1 else ""
    return f"{name}{NBSP}{value.value}{made_of}"


def _shifted(text: str, shift: Workings) -> str:
    moves = (
        f"{term.value:+}{NBSP}column{'s' * (abs(term.value) > 1)} ({term.reason})"
        for term in shift.terms
    )
    return ", ".join([text, *moves])


def _check(label: str, event: Checked, whose: str = "") -> Iterator[Line]:
    rolled = "as played" if event.roll is None else str(event.roll.sum)
    if event.success_number:
        rolled += f" vs {event.success_number.value}"
    values = _shifted(f"{_value('AV', event.av)} against {_value('OV', event.ov)}", event.ov_shift)
    shifts = plural(event.column_shifts.value, "shift")
    if not event.hit:
        yield Line(
            label, f"{whose}{rolled}: {values}", "double 1s" if event.double_ones else "miss"
        )
        return
    yield Line(label, f"{whose}{rolled}: {values}", f"hit, {shifts}", "good")
    values = _shifted(f"{_value('EV', event.ev)} against {_value('RV', event.rv)}", event.rv_shift)
    if len(event.raps.terms) > 1:
        values += (
            f": {chain(event.raps.terms).replace(f'{NBSP}on{NBSP}the{NBSP}Result{NBSP}Table', '')}"
        )
    yield Line("effect", values, plural(event.raps.value, "RAP"))


@tell.register
def _(event: attack.Attacked, scene: Scene) -> Iterator[Line]:
    return _check("attack", event)


@tell.register
def _(event: collision.Impact, scene: Scene) -> Iterator[Line]:
    return _check("impact", event, f"on {scene.name(event.target)}, ")


@tell.register(damage.Recovery)
@tell.register(phases.Attempt)
def _(event: Checked, scene: Scene) -> Iterator[Line]:
    return _check("roll", event)


@tell.register
def _(event: damage.Damage, scene: Scene) -> Iterator[Line]:
    text = summed(event.amount) + ", lethal" * event.lethal
    yield Line("damage", text, scene.pool(event.target, event.pool), "bad")


@tell.register
def _(event: damage.BoughtOff, scene: Scene) -> Iterator[Line]:
    text = f"{plural(event.raps.value, 'RAP')} bought off"
    yield Line("saved", text, scene.pool(event.target, event.pool), "good")


@tell.register
def _(event: collision.Collision, scene: Scene) -> Iterator[Line]:
    force = f"{distance(event.distance.value, 'ap')} is the AV and EV on both"
    if event.distance.value == 0:
        force = f"{distance(0, 'ap')} does no harm"
    yield Line("collision", force, "sharp" * event.sharp, "accent")


@tell.register
def _(event: collision.Fall, scene: Scene) -> Iterator[Line]:
    force = "twice the height is the AV and EV" if event.height else "too short to do harm"
    yield Line("fall", force, "lethal" * event.lethal, "accent")


@tell.register
def _(event: phases.PhaseBegun, scene: Scene) -> Iterator[Line]:
    yield Line("time", f"phase {event.phase} begins", tone="dim")


@tell.register(phases.InitiativeRolled)
def _(event: Marked, scene: Scene) -> Iterator[Line]:
    if event.level:
        yield Line(
            "initiative",
            chain(event.level.terms),
            f"{scene.name(event.target)} {event.level.value}",
        )
