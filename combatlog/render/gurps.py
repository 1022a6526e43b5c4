"""The words for GURPS."""

from collections.abc import Iterator

from combatlog.engine.combat.events import Marked
from combatlog.engine.gurps import attack, collision, damage, defense, injury, maneuvers, turns
from combatlog.engine.gurps.ricochet import Measured
from combatlog.engine.gurps.success import Rolled
from combatlog.engine.gurps.survival import NEXT_SHOCK, SHOCK, shock
from combatlog.engine.kernel.geometry import in_yards
from combatlog.engine.kernel.workings import Workings
from combatlog.render.sums import chain, needed, summed
from combatlog.render.telling import Line, Scene, headline, path, tell, words
from combatlog.render.text import NBSP, Tone, plural

_DOES = {
    "aim": "aims",
    "evaluate": "evaluates",
    "all-out-defense": "takes All-Out Defense",
    "stand": "stands up",
    "lie-down": "lies down",
    "break-free": "tries to break free",
    "do-nothing": "does nothing",
}


@headline.register
def _(action: attack.Attack, scene: Scene) -> str:
    verb = "shoots" if action.range else "attacks"
    text = f"{scene.name(action.attacker)} {verb} {scene.name(action.target)}"
    if action.location not in ("torso", "random"):
        text += f" in the {action.location}"
    manner = [
        *([f"{sum(action.range)}{NBSP}yd"] if action.range else []),
        *([plural(action.shots, "shot")] if action.shots > 1 else []),
        *map(words, action.maneuver),
        *["unaware"] * action.unaware,
        *["interrupting"] * action.interrupt,
    ]
    details = f" ({', '.join(manner)})" if manner else ""
    return f"{text} with {action.weapon}{path(action)}{details}"


@headline.register
def _(action: maneuvers.Act, scene: Scene) -> str:
    who, whom = scene.name(action.who), action.against and scene.name(action.against)
    if action.maneuver not in _DOES:
        return f"{who}: {action.maneuver}" + (f", against {whom}" if whom else "")
    at = " at" if action.maneuver == "aim" else ""
    return f"{who} {_DOES[action.maneuver]}" + (f"{at} {whom}" if whom else "")


@headline.register
def _(action: collision.TakeFall, scene: Scene) -> str:
    onto = " onto something sharp" if action.sharp else " onto something soft" * action.soft
    return f"{scene.name(action.who)} falls {action.height} yd{onto}"


@headline.register
def _(action: turns.Next, scene: Scene) -> str:
    return "Next turn"


@tell.register
def _(event: turns.TurnBegun, scene: Scene) -> Iterator[Line]:
    new_round = f"round {event.round}, " if event.round != scene.before.round else ""
    whose = f"{scene.name(event.who)}'s turn" if event.who else "nobody is awake"
    yield Line("time", new_round + whose, tone="dim")


@tell.register
def _(event: Measured, scene: Scene) -> Iterator[Line]:
    yield Line("range", f"{' + '.join(map(in_yards, event.legs))} on the map", f"{event.yards} yd")


@tell.register
def _(event: turns.Forestalled, scene: Scene) -> Iterator[Line]:
    yield Line("too late", f"{scene.name(event.who)} passes out first", tone="warn")


@tell.register
def _(event: attack.Attacked, scene: Scene) -> Iterator[Line]:
    rolled = "as played," if event.roll is None else event.roll.sum
    result = f"{'critical ' * event.critical}{'hit' if event.hit else 'miss'}"
    if event.roll and event.hit and event.roll.sum > max(4, event.target_number.value):
        result += f", {event.location}"
    tone: Tone = "good" if event.hit else ""
    yield Line("attack", f"{rolled} vs {needed(event.target_number)}", result, tone)
    for weapon in scene.after[event.attacker].character.weapons:
        if event.hit and weapon.name == event.weapon and "text" in weapon.values:
            yield Line("effect", f"{weapon.values['text']} (the GM's to apply)", tone="warn")
    if event.hits:
        yield Line("burst", chain(event.hits.terms), plural(event.hits.value, "hit"))


def _rolled(label: str, event: Rolled, result: str = "", whose: str = "") -> Line:
    if event.critical and not result:
        result = "critical success" if event.success else "critical failure"
    text = f"{whose}{event.roll.sum} vs {needed(event.target_number)}"
    return Line(label, text, result or ("succeeds" if event.success else "fails"))


@tell.register
def _(event: Rolled, scene: Scene) -> Iterator[Line]:
    label = {"consciousness": "awake", "check": "roll"}.get(event.type, event.type)
    margin = f"{'succeeds' if event.success else 'fails'} by {abs(event.margin)}"
    yield _rolled(label, event, margin * (event.type == "check"), f"{scene.name(event.who)}: ")


@tell.register
def _(event: defense.Defense, scene: Scene) -> Iterator[Line]:
    some = event.success and event.hits > 1
    yield _rolled(event.defense, event, f"avoids {event.avoided} of {event.hits}" * some)


@tell.register
def _(event: damage.Resist, scene: Scene) -> Iterator[Line]:
    line = _rolled("resist", event, "resists" if event.resisted else "fails")
    against = f", margin {event.margin} against {event.to_beat}" * (event.to_beat is not None)
    yield line._replace(text=line.text + against)


@tell.register
def _(event: maneuvers.Contest, scene: Scene) -> Iterator[Line]:
    roller = "the Binding" if event.binding else scene.name(event.who)
    winner = scene.name(event.against) if event.lead > 0 else roller
    result = f"{winner} wins by {abs(event.lead)}" if event.lead else "a tie"
    yield _rolled("contest", event, result, f"{roller}: ")


@tell.register
def _(event: damage.Located, scene: Scene) -> Iterator[Line]:
    yield Line("location", f"{event.roll.sum} rolled", event.location)


@tell.register
def _(event: injury.Damage, scene: Scene) -> Iterator[Line]:
    amount = event.amount
    if event.basic:
        rest = tuple(term for term in amount.terms[1:] if term.value or term.op == "becomes")
        amount = Workings(value=amount.value, terms=event.basic.terms + rest)
    text = summed(amount, "fatigue" if event.pool == "fp" else "injury")
    if event.basic and not amount.value and amount.terms[-1].reason == "DR":
        text = f"{summed(event.basic)}, stopped by DR{NBSP}{amount.terms[-1].value}"
    yield Line("damage", text, scene.pool(event.target, event.pool), "bad" if amount.value else "")


@tell.register
def _(event: Marked, scene: Scene) -> Iterator[Line]:
    one = scene.after[event.target]
    fresh = event.mark == NEXT_SHOCK or (event.mark == SHOCK and NEXT_SHOCK not in one.marks)
    if fresh and shock(one) > shock(scene.before[one.id]):
        yield Line("shock", f"{one.name} is at -{shock(one)} to attack", tone="warn")


def _dice_from(momentum: Workings) -> str:
    return f"{chain(momentum.terms)}, /{NBSP}100 ={NBSP}{momentum.value / 100:g}"


@tell.register
def _(event: collision.Collision, scene: Scene) -> Iterator[Line]:
    mover = (
        f"{event.dice} to {scene.name(event.target)}"
        if event.other_dice
        else f"{event.dice} to both"
    )
    yield Line("collision", _dice_from(event.momentum), mover, "accent")
    if event.other_momentum:
        other = f"{event.other_dice} to {scene.name(event.into)}"
        yield Line("", _dice_from(event.other_momentum), other, "accent")


@tell.register
def _(event: collision.Fall, scene: Scene) -> Iterator[Line]:
    yield Line("fall", _dice_from(event.momentum), event.dice, "accent")
