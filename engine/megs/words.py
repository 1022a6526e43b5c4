"""The words for MEGS."""

from collections.abc import Iterator

from combatlog.engine.combat.events import Marked
from combatlog.engine.kernel.names import listed
from combatlog.engine.kernel.workings import Workings
from combatlog.engine.megs import attack, collision, damage, phases
from combatlog.engine.megs.check import Checked
from combatlog.engine.megs.system import UNITS
from combatlog.engine.words.phrases import NBSP, plural, words
from combatlog.engine.words.players_lines import hit_or_miss
from combatlog.engine.words.scene import Line, Scene, path, time_passes
from combatlog.engine.words.sums import chain, summed
from combatlog.engine.words.wording import Words

WORDS = Words(
    numbers={
        "av": "AV",
        "ev": "EV",
        "ov": "OV",
        "rv": "RV",
        "ov_shift": "OV shift",
        "rv_shift": "RV shift",
        "raps": "RAPs",
    },
    left_out="long runs of doubles",
)


@WORDS.headline.register
def _(action: attack.Attack, scene: Scene) -> str:
    who, whom = scene.name(action.attacker), listed(map(scene.name, action.targets))
    text = f"{who} attacks {whom} with {action.weapon}"
    if action.weapon == attack.PUNCH:
        text = f"{who} punches {whom}"
    manner = [*map(words, action.maneuver), *(["for knockback"] if action.knockback else [])]
    return text + path(action) + (f" ({', '.join(manner)})" if manner else "")


@WORDS.headline.register
def _(action: collision.TakeFall, scene: Scene) -> str:
    onto = " onto something sharp" if action.sharp else ""
    return f"{scene.name(action.who)} falls {UNITS.knockback(action.height)}{onto}"


@WORDS.headline.register
def _(action: damage.LastDitch, scene: Scene) -> str:
    return f"{scene.name(action.who)} makes a Last Ditch Defense against #{action.hit}"


@WORDS.headline.register
def _(action: damage.Recover, scene: Scene) -> str:
    return f"{scene.name(action.who)} tries to recover {str(action.pool).title()}"


@WORDS.headline.register
def _(action: phases.Next, scene: Scene) -> str:
    return "Next phase"


@WORDS.headline.register
def _(action: phases.Initiative, scene: Scene) -> str:
    return f"{scene.subject(action.who)} rolls initiative" if action.who else "Initiative"


@WORDS.headline.register
def _(action: phases.Act, scene: Scene) -> str:
    if action.maneuver == "dodge":
        return f"{scene.name(action.who)} dodges"
    against = f", against {scene.name(action.against)}" if action.against else ""
    return f"{scene.name(action.who)}: {action.maneuver}{against}"


def _value(name: str, value: Workings) -> str:
    made_of = f" ({chain(value.terms, UNITS)})" if len(value.terms) > 1 else ""
    return f"{name}{NBSP}{value.value}{made_of}"


def _shifted(text: str, shift: Workings) -> str:
    moves = (
        f"{term.value:+}{NBSP}{'columns' if abs(term.value) > 1 else 'column'} ({term.reason})"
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
        first, *rest = event.raps.terms
        values += f": {chain([first.but(reason=''), *rest], UNITS)}"
    yield Line("effect", values, plural(event.raps.value, "RAP"))


@WORDS.tell.register
def _(event: attack.Attacked, scene: Scene) -> Iterator[Line]:
    """One roll may be against several targets."""
    return (line._replace(once=True) for line in _check("attack", event))


@WORDS.tell.register
def _(event: collision.Impact, scene: Scene) -> Iterator[Line]:
    return _check("impact", event, f"on {scene.name(event.target)}, ")


@WORDS.tell.register(damage.Recovery)
@WORDS.tell.register(phases.Attempt)
def _(event: Checked, scene: Scene) -> Iterator[Line]:
    return _check("roll", event)


@WORDS.tell.register
def _(event: damage.Damage, scene: Scene) -> Iterator[Line]:
    text = summed(event.amount, UNITS) + (", lethal" if event.lethal else "")
    yield Line("damage", text, scene.pool(event.target, event.pool), "bad")


@WORDS.tell.register
def _(event: damage.BoughtOff, scene: Scene) -> Iterator[Line]:
    text = f"{plural(event.raps.value, 'RAP')} bought off"
    yield Line("saved", text, scene.pool(event.target, event.pool), "good")


@WORDS.tell.register
def _(event: collision.Collision, scene: Scene) -> Iterator[Line]:
    force = f"{UNITS.knockback(event.distance.value)} is the AV and EV on both"
    if event.distance.value == 0:
        force = f"{UNITS.knockback(0)} does no harm"
    yield Line("collision", force, "sharp" if event.sharp else "", "accent")


@WORDS.tell.register
def _(event: collision.Fall, scene: Scene) -> Iterator[Line]:
    force = "twice the height is the AV and EV" if event.height else "too short to do harm"
    yield Line("fall", force, "lethal" if event.lethal else "", "accent")


@WORDS.tell.register
def _(event: phases.PhaseBegun, scene: Scene) -> Iterator[Line]:
    yield time_passes(f"phase {event.phase} begins")


@WORDS.tell.register(phases.InitiativeRolled)
def _(event: Marked, scene: Scene) -> Iterator[Line]:
    if event.level:
        yield Line(
            "initiative",
            chain(event.level.terms, UNITS),
            f"{scene.name(event.target)} {event.level.value}",
        )


@WORDS.tell_outcome.register
def _(event: collision.Impact, scene: Scene) -> Iterator[Line]:
    yield hit_or_miss("impact", scene.name(event.target), hit=event.hit)
