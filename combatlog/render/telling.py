"""How an action and its events are put into words. Each game adds its own in its own module."""

from collections.abc import Iterable, Iterator
from functools import cache, singledispatch
from importlib import import_module
from typing import NamedTuple

from combatlog.engine import events as ev
from combatlog.engine import lineup, pools
from combatlog.engine.actions import Action, Answer, Attacking, Note
from combatlog.engine.characters import Edit, is_obstacle, original
from combatlog.engine.collisions import Collide
from combatlog.engine.forms import Values, written
from combatlog.engine.names import fold, listed
from combatlog.engine.owed import Settled
from combatlog.engine.positions import Place
from combatlog.engine.state import State
from combatlog.engine.timeline import Amend, Undo, Void
from combatlog.render.sums import summed
from combatlog.render.text import NBSP, Tone, plural

_PAST_COUNTING = 100


class Line(NamedTuple):
    label: str
    text: str = ""
    result: str = ""
    tone: Tone = ""


class Scene(NamedTuple):
    """The fight just before and just after whatever is being told."""

    before: State
    after: State

    def name(self, who: str | None) -> str:
        if who and who in self.after.everyone:
            return self.after[who].name
        # A moot entry may name someone who, as the fight now stands, never came.
        return who[1:] if who and is_obstacle(who) else "someone"

    def pool(self, who: str, pool: str) -> str:
        """`Brute 14 → 5 HP`."""
        was, now = self.before[who].pools[pool], self.after[who].pools[pool]
        change = f"{was}{NBSP}→{NBSP}{now}" if was != now else f"still{NBSP}{now}"
        return f"{self.name(who)} {change} {self.after.system.pools[pool].label}"


@singledispatch
def headline(action: Action, scene: Scene) -> str:
    return action.type.capitalize()


@singledispatch
def tell(event: ev.Event, scene: Scene) -> Iterator[Line]:
    """Most bookkeeping needs no line of its own."""
    return iter(())


@cache
def learn(system: str) -> None:
    """Load the words of one game."""
    import_module(f"combatlog.render.{system}")


def pairs(values: Values) -> str:
    return ", ".join(f"{key}={written(value)}".replace(" ", NBSP) for key, value in values.items())


def words(name: str) -> str:
    return name.replace("-", " ").replace("_", " ")


def path(attack: Attacking) -> str:
    """`, off the wall and the ceiling`."""
    return (
        f", off {listed(_the(surface.name) for surface in attack.bounce)}" if attack.bounce else ""
    )


def _the(thing: str) -> str:
    named = thing[0].isupper() or fold(thing).startswith(("the ", "a ", "an ", "his ", "her "))
    return thing if named else f"the {thing}"


def with_reason(text: str, reason: str | None) -> str:
    return f"{text}: {reason}" if reason else text


def entries(numbers: Iterable[int]) -> str:
    return listed(f"#{number}" for number in numbers)


@headline.register
def _(action: lineup.Join, scene: Scene) -> str:
    names = listed(one.character.name for one in action.entrants)
    how = f", {action.reset}" if action.reset else ""
    if not isinstance(action, lineup.Start):
        return f"{names} {'joins' if len(action.entrants) == 1 else 'join'}{how}"
    if action.interlude:
        return f"The time {action.name}"
    return f"{action.name} begins" + (f": {names}{how}" if names else "")


@headline.register
def _(action: lineup.Leave, scene: Scene) -> str:
    return f"{scene.name(action.who)} leaves"


@headline.register
def _(action: lineup.End, scene: Scene) -> str:
    return f"{scene.after.name} ends"


@headline.register
def _(action: lineup.AddObstacle, scene: Scene) -> str:
    where = f"stands {_where(action)}" if action.at else "is in the way"
    filled = scene.after.system.obstacle(action.values).filled()
    return f"{action.name} {where} ({pairs({k: v for k, v in filled.items() if v is not False})})"


@headline.register
def _(action: lineup.Change, scene: Scene) -> str:
    """A change that reaches a character's copies too is told once."""
    alike = {(original(e.who), e.name, e.weapon): e for e in reversed(action.edits)}
    told = (edit_in_words(edit, Scene(scene.before, scene.before)) for edit in alike.values())
    copies = ", and their copies likewise" * (len(alike) < len(action.edits))
    return "; ".join(reversed(list(told))) + copies


def edit_in_words(edit: Edit, scene: Scene) -> str:
    name = scene.name(edit.who)
    if edit.name:
        return f"{name} is now called {edit.name}"
    if edit.remove:
        return f"{name} loses {edit.weapon}"
    return f"{name}'s {edit.weapon or 'sheet'}: {pairs(edit.values) or 'new'}"


@headline.register
def _(action: Place, scene: Scene) -> str:
    name = scene.name(action.who)
    if action.at is None:
        return f"{name} is off the map"
    return (
        f"{name} moves to {action.at}" if action.type == "move" else f"{name} is {_where(action)}"
    )


def _where(action: Place | lineup.AddObstacle) -> str:
    return f"from {action.at} to {action.to}" if action.to else f"at {action.at}"


@headline.register
def _(action: Note, scene: Scene) -> str:
    return f"Note: {action.text}"


@headline.register
def _(action: Answer, scene: Scene) -> str:
    who = scene.name(action.who)
    if action.waive:
        return f"{who}'s {action.kind} roll for #{action.origin} is waived"
    return f"{who} rolls {action.kind} for #{action.origin}"


@headline.register
def _(action: Collide, scene: Scene) -> str:
    verb = "slams" if getattr(action, "velocity", None) else "crashes"
    return f"{scene.name(action.who)} {verb} into {_the(scene.name(action.into))}"


@headline.register
def _(action: pools.PoolAction, scene: Scene) -> str:
    verb = {"heal": "heals", "hurt": "loses", "spend": "spends", "award": "is awarded"}[action.type]
    label = scene.after.system.pools[action.pool].label
    return with_reason(f"{scene.name(action.who)} {verb} {action.amount} {label}", action.reason)


@headline.register
def _(action: pools.Ruling, scene: Scene) -> str:
    return f"Ruling on {scene.name(action.who)}: {action.reason}"


@headline.register
def _(action: Amend, scene: Scene) -> str:
    what = f"#{action.entry}" if action.entry else "the fight"
    verdict, link = (
        (f"Let {what} stand", ", despite") if action.let_stand else (f"Amend {what}", " with")
    )
    changes = f"{link} {' '.join(action.changes)}" if action.changes else ""
    return f"{verdict}{changes}: {action.reason}"


@headline.register
def _(action: Void, scene: Scene) -> str:
    return f"Void #{action.entry}: {action.reason}"


@headline.register
def _(action: Undo, scene: Scene) -> str:
    return f"Undo #{action.entry}"


@tell.register
def _(event: ev.FightStarted, scene: Scene) -> Iterator[Line]:
    usual = scene.after.system.house_rules({}).filled()
    if changed := {key: value for key, value in event.rules.items() if value != usual.get(key)}:
        yield Line("rules", pairs(changed))


@tell.register
def _(event: ev.RulesChanged, scene: Scene) -> Iterator[Line]:
    yield Line("rules", f"from here on, {pairs(event.rules)}")


@tell.register
def _(event: ev.Joined, scene: Scene) -> Iterator[Line]:
    form, system = scene.after.form(event.character.id), scene.after.system
    changed = [
        f"{points}{NBSP}{system.pools[pool].label}"
        for pool, points in event.pools.items()
        if points != form[pool]
    ]
    if carried := [*changed, *map(words, event.conditions)]:
        yield Line("carries", f"{event.character.name}: {', '.join(carried)}")


@tell.register
def _(event: ev.PoolChanged, scene: Scene) -> Iterator[Line]:
    text = summed(event.amount) if len(event.amount.terms) > 1 or event.type == "spend" else ""
    yield Line(
        event.type, "" if event.type == "adjust" else text, scene.pool(event.target, event.pool)
    )


@tell.register
def _(event: ev.Recounted, scene: Scene) -> Iterator[Line]:
    yield Line("adjust", f"{scene.name(event.target)} has taken {event.damage_taken} in all")


@tell.register
def _(event: ev.ConditionGained, scene: Scene) -> Iterator[Line]:
    one, state = scene.after[event.target], words(event.condition)
    if event.until is not None:
        state += f" {scene.after.system.ends(scene.after, one, event.condition)}"
    elif event.level and event.condition == "bound":
        state += f", with ST{NBSP}{event.level.value}"
    yield Line("now", f"{one.name} is {state}", tone="warn")


@tell.register
def _(event: ev.ConditionEnded, scene: Scene) -> Iterator[Line]:
    yield Line(
        "now", f"{scene.name(event.target)} is no longer {words(event.condition)}", tone="good"
    )


@tell.register
def _(event: ev.BrokeThrough, scene: Scene) -> Iterator[Line]:
    yield Line("through", f"{scene.name(event.target)} goes through, and flies on")


@tell.register
def _(event: ev.Moved, scene: Scene) -> Iterator[Line]:
    if event.how == "thrown":
        verb = f"hits {scene.name(event.into)}" if event.into else "lands"
        yield Line("flight", f"{scene.name(event.target)} {verb} at {event.at}")


@tell.register
def _(event: Settled, scene: Scene) -> Iterator[Line]:
    if event.how == "lapsed":
        yield Line(
            "lapsed", f"{scene.name(event.who)}'s {event.kind} roll no longer matters", tone="dim"
        )


@tell.register
def _(event: ev.Knockback, scene: Scene) -> Iterator[Line]:
    far = distance(event.distance.value, event.unit)
    text = summed(event.distance).removesuffix(f" ={NBSP}{event.distance.value}")
    yield Line("knockback", f"{text} ={NBSP}{far}", f"{scene.name(event.target)} flies", "accent")
    if event.course is None and scene.after[event.target].place:
        yield Line("flight", "the map gives it no direction, so `place` them by hand", tone="dim")


def distance(value: int, unit: str) -> str:
    if unit == "yd":
        return f"{value}{NBSP}yd"
    from combatlog.engine.megs.tables import feet  # A GURPS command does not load MEGS.

    in_feet = f"{feet(value):,}" if value < _PAST_COUNTING else "countless"
    return f"{plural(value, 'AP')} ({in_feet}{NBSP}ft)"
