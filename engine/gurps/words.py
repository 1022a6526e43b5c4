"""The words for GURPS."""

from collections.abc import Iterator

from combatlog.engine.combat.events import ConditionGained, Marked
from combatlog.engine.gurps import attack, collision, damage, defense, injury, maneuvers, turns
from combatlog.engine.gurps.ricochet import Measured
from combatlog.engine.gurps.success import Rolled, judge
from combatlog.engine.gurps.survival import NEXT_SHOCK, SHOCK, shock
from combatlog.engine.gurps.system import UNITS
from combatlog.engine.kernel.geometry import in_units
from combatlog.engine.kernel.workings import Workings
from combatlog.engine.words.lines import tell
from combatlog.engine.words.phrases import NBSP, Tone, plural, the, words
from combatlog.engine.words.players_lines import hit_or_miss
from combatlog.engine.words.scene import Line, Scene, now, path, time_passes
from combatlog.engine.words.sums import chain, needed, summed
from combatlog.engine.words.wording import Words

_DOES = {
    "aim": "aims",
    "evaluate": "evaluates",
    "all-out-defense": "takes All-Out Defense",
    "stand": "stands up",
    "lie-down": "lies down",
    "break-free": "tries to break free",
    "do-nothing": "does nothing",
}


def _effect(name: str, level: int) -> str:
    text = words(SHOCK if name == NEXT_SHOCK else name)
    least_shown = 1 if name in (SHOCK, NEXT_SHOCK, "bound") else 2
    return f"{text}{NBSP}{level}" if level >= least_shown else text


WORDS = Words(
    numbers={
        "basic": "basic damage",
        "critical_number": "for a critical",
        "momentum": "HP × velocity",
        "other_momentum": "the other's",
    },
    effect=_effect,
)


@WORDS.headline.register
def _(action: attack.Attack, scene: Scene) -> str:
    verb = "shoots" if action.range else "attacks"
    text = f"{scene.name(action.attacker)} {verb} {scene.name(action.target)}"
    if action.location not in ("torso", "random"):
        text += f" in the {action.location}"
    manner = [
        *([f"{sum(action.range)}{NBSP}yd"] if action.range else []),
        *([plural(action.shots, "shot")] if action.shots > 1 else []),
        *map(words, action.maneuver),
        *(["unaware"] if action.unaware else []),
        *(["interrupting"] if action.interrupt else []),
    ]
    details = f" ({', '.join(manner)})" if manner else ""
    return f"{text} with {action.weapon}{path(action)}{details}"


@WORDS.headline.register
def _(action: maneuvers.Act, scene: Scene) -> str:
    who, whom = scene.name(action.who), action.against and scene.name(action.against)
    if action.maneuver not in _DOES:
        return f"{who}: {action.maneuver}" + (f", against {whom}" if whom else "")
    at = " at" if action.maneuver == "aim" else ""
    return f"{who} {_DOES[action.maneuver]}" + (f"{at} {whom}" if whom else "")


@WORDS.headline.register
def _(action: collision.TakeFall, scene: Scene) -> str:
    text = f"{scene.name(action.who)} falls {action.height} yd"
    if action.sharp or action.soft:
        return f"{text} onto something {'sharp' if action.sharp else 'soft'}"
    return text


@WORDS.headline.register
def _(action: collision.Collide, scene: Scene) -> str:
    verb = "slams" if action.velocity else "crashes"
    return f"{scene.name(action.who)} {verb} into {the(scene.name(action.into))}"


@WORDS.headline.register
def _(action: turns.Next, scene: Scene) -> str:
    return "Next turn"


@WORDS.tell.register
def _(event: turns.TurnBegun, scene: Scene) -> Iterator[Line]:
    new_round = f"round {event.round}, " if event.round != scene.before.round else ""
    whose = f"{scene.name(event.who)}'s turn" if event.who else "nobody is awake"
    yield time_passes(new_round + whose, routine=bool(event.who) and not new_round)


@WORDS.tell.register
def _(event: Measured, scene: Scene) -> Iterator[Line]:
    yield Line("range", f"{' + '.join(map(in_units, event.legs))} on the map", f"{event.yards} yd")


@WORDS.tell.register
def _(event: turns.Forestalled, scene: Scene) -> Iterator[Line]:
    yield Line("too late", f"{scene.name(event.who)} passes out first", tone="warn")


@WORDS.tell.register
def _(event: attack.Attacked, scene: Scene) -> Iterator[Line]:
    rolled = "as played," if event.roll is None else event.roll.sum
    result = "hit" if event.hit else "miss"
    if event.critical:
        result = f"critical {result}"
    if event.roll and event.hit and event.roll.sum > max(4, event.target_number.value):
        result += f", {event.location}"
    tone: Tone = "good" if event.hit else ""
    yield Line("attack", f"{rolled} vs {needed(event.target_number, UNITS)}", result, tone)
    if event.roll and event.critical_number:
        with_bonus = judge(event.roll.sum, event.target_number.value)
        if with_bonus.critical != event.critical:
            judged = f"judged at {event.critical_number.value}, without the telegraphic bonus"
            yield Line("critical", judged, tone="dim")
    for weapon in scene.after[event.attacker].character.weapons:
        if event.hit and weapon.name == event.weapon and "text" in weapon.values:
            yield Line("effect", f"{weapon.values['text']} (the GM's to apply)", tone="warn")
    if event.hits:
        yield Line("burst", chain(event.hits.terms, UNITS), plural(event.hits.value, "hit"))


def _rolled(label: str, event: Rolled, result: str = "", whose: str = "") -> Line:
    if event.critical and not result:
        result = "critical success" if event.success else "critical failure"
    text = f"{whose}{event.roll.sum} vs {needed(event.target_number, UNITS)}"
    return Line(label, text, result or ("succeeds" if event.success else "fails"))


@WORDS.tell.register
def _(event: Rolled, scene: Scene) -> Iterator[Line]:
    label = {"consciousness": "awake", "check": "roll"}.get(event.type, event.type)
    margin = f"{'succeeds' if event.success else 'fails'} by {abs(event.margin)}"
    yield _rolled(
        label, event, margin if event.type == "check" else "", f"{scene.name(event.who)}: "
    )


@WORDS.tell.register
def _(event: defense.Defense, scene: Scene) -> Iterator[Line]:
    some = event.success and event.hits > 1
    yield _rolled(event.defense, event, f"avoids {event.avoided} of {event.hits}" if some else "")


@WORDS.tell.register
def _(event: damage.Resist, scene: Scene) -> Iterator[Line]:
    line = _rolled("resist", event, "resists" if event.resisted else "fails")
    if event.to_beat is not None:
        line = line._replace(text=f"{line.text}, margin {event.margin} against {event.to_beat}")
    yield line


@WORDS.tell.register
def _(event: maneuvers.Contest, scene: Scene) -> Iterator[Line]:
    roller = "the Binding" if event.binding else scene.name(event.who)
    winner = scene.name(event.against) if event.lead > 0 else roller
    result = f"{winner} wins by {abs(event.lead)}" if event.lead else "a tie"
    yield _rolled("contest", event, result, f"{roller}: ")


@WORDS.tell.register
def _(event: damage.Located, scene: Scene) -> Iterator[Line]:
    yield Line("location", f"{event.roll.sum} rolled", event.location)


@WORDS.tell.register
def _(event: injury.Damage, scene: Scene) -> Iterator[Line]:
    amount = event.amount
    if event.basic:
        rest = tuple(term for term in amount.terms[1:] if term.value or term.op == "becomes")
        amount = Workings(value=amount.value, terms=event.basic.terms + rest)
    text = summed(amount, UNITS, "fatigue" if event.pool == "fp" else "injury")
    if event.basic and not amount.value and amount.terms[-1].reason == "DR":
        text = f"{summed(event.basic, UNITS)}, stopped by DR{NBSP}{amount.terms[-1].value}"
    yield Line("damage", text, scene.pool(event.target, event.pool), "bad" if amount.value else "")


@WORDS.tell.register
def _(event: Marked, scene: Scene) -> Iterator[Line]:
    one = scene.after[event.target]
    fresh = event.mark == NEXT_SHOCK or (event.mark == SHOCK and NEXT_SHOCK not in one.marks)
    if fresh and shock(one) > shock(scene.before[one.id]):
        yield Line("shock", f"{one.name} is at -{shock(one)} to attack", tone="warn")


@WORDS.tell.register
def _(event: ConditionGained, scene: Scene) -> Iterator[Line]:
    if event.condition == "bound" and event.level and event.until is None:
        yield now(scene.name(event.target), f"bound, with ST{NBSP}{event.level.value}", "warn")
    else:
        yield from tell(event, scene)


def _dice_from(momentum: Workings) -> str:
    return f"{chain(momentum.terms, UNITS)}, /{NBSP}100 ={NBSP}{momentum.value / 100:g}"


@WORDS.tell.register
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


@WORDS.tell.register
def _(event: collision.Fall, scene: Scene) -> Iterator[Line]:
    yield Line("fall", _dice_from(event.momentum), event.dice, "accent")


@WORDS.tell_outcome.register
def _(event: attack.Attacked, scene: Scene) -> Iterator[Line]:
    yield hit_or_miss("attack", scene.name(event.target), hit=event.hit, critical=event.critical)


@WORDS.tell_outcome.register
def _(event: Rolled, scene: Scene) -> Iterator[Line]:
    success = event.resisted if isinstance(event, damage.Resist) else event.success
    yield Line(event.label, scene.name(event.who), "succeeds" if success else "fails")


@WORDS.tell_outcome.register
def _(event: maneuvers.ContestOutcome, scene: Scene) -> Iterator[Line]:
    roller = "the Binding" if event.binding else scene.name(event.who)
    no_winner = "it holds" if event.binding else "a tie"
    yield Line("contest", roller, f"{scene.name(event.winner)} wins" if event.winner else no_winner)
