"""How a recap tells GURPS."""

from collections.abc import Iterator

from combatlog.engine.gurps import contests, maneuvers, marks, turns, weapons
from combatlog.engine.gurps.attacks import attack, attack_roll, defense, landing
from combatlog.engine.gurps.harm import falls, survival
from combatlog.engine.gurps.words import BODILY, WORDS
from combatlog.engine.words.narrator import Blow, Deed, Narrator, Upshot
from combatlog.engine.words.phrases import words
from combatlog.engine.words.scene import Scene

_DEFENSES = {"dodge": "dodges", "parry": "parries", "block": "blocks"}
_WORTH_TELLING = ("stand", "release", "takedown")
_UNTOLD = ("reeling", "tired", "kneeling", "sitting", "crouching", "crawling", weapons.UNREADY)

NARRATOR = Narrator(
    conditions={
        "prone": Upshot("", "is knocked down", unhurt="falls"),
        "crippled": Upshot("", "is crippled in the {}", "lasting"),
        "mortally-wounded": Upshot("", "is mortally wounded", "lasting"),
        weapons.DROPPED: Upshot("", "drops the {}"),
        weapons.BROKEN: Upshot("", "breaks the {}"),
        **dict.fromkeys(_UNTOLD),
    }
)


@NARRATOR.blow.register
def _(action: attack.Attack) -> Blow:
    if action.bodily in BODILY:
        return Blow(verb=BODILY[action.bodily], implies=("grappled",))
    is_unnamed = action.weapon in (attack.NO_WEAPON, attack.ONE_OFF)
    return Blow(verb="hits") if is_unnamed else Blow(action.weapon)


@NARRATOR.deed.register
def _(action: maneuvers.Act, scene: Scene) -> Deed | None:
    if action.maneuver not in maneuvers.known_maneuvers(scene.after):
        return None
    one, foe = scene.after[action.who], scene.name(action.against)
    if action.maneuver == "break-free" and not one.has("grappled", "bound"):
        return Deed("breaks free" + (f" of {foe}" if action.against else ""), one.id)
    if action.maneuver == "break-free":
        return Deed("struggles to break free", one.id)
    if action.maneuver.endswith("feint") and marks.FEINT in one.marks:
        return Deed(f"fools {foe} with a feint", one.id)
    does = WORDS.headline(action, scene).removeprefix(f"{one.name} ")
    return Deed(does, one.id, is_routine=action.maneuver not in (*_WORTH_TELLING, "cast"))


@NARRATOR.deed.register
def _(action: falls.TakeFall, scene: Scene) -> Deed:
    return Deed(f"falls {action.height} yd", action.who)


@NARRATOR.deed.register
def _(action: turns.Next, scene: Scene) -> Deed:
    return Deed()


@NARRATOR.upshots.register
def _(event: attack_roll.Attacked, scene: Scene) -> Iterator[Upshot]:
    if event.critical and event.hit:
        yield Upshot(event.target, "a critical hit", "great")
    elif event.critical:
        yield Upshot(event.attacker, "fumbles")


@NARRATOR.upshots.register
def _(event: survival.Damage, scene: Scene) -> Iterator[Upshot]:
    if event.location not in (None, "torso") and event.source in ("direct", "bounced"):
        yield Upshot(event.target, f"in the {words(event.location)}", "manner")


@NARRATOR.upshots.register
def _(event: defense.Defense, scene: Scene) -> Iterator[Upshot]:
    if event.stopped_by:
        yield Upshot(event.who, _DEFENSES.get(event.defense, "avoids"), "foil")


@NARRATOR.upshots.register
def _(event: landing.Resist, scene: Scene) -> Iterator[Upshot]:
    if event.resisted:
        yield Upshot(event.who, "resists", "foil")


@NARRATOR.upshots.register
def _(event: contests.Attempt, scene: Scene) -> Iterator[Upshot]:
    one = scene.before[event.who]
    if not (event.success or one.has("grappled", "bound")):
        yield Upshot(event.who, "botches it" if event.critical else "fails")


@NARRATOR.upshots.register
def _(event: survival.Death, scene: Scene) -> Iterator[Upshot]:
    if event.success:
        yield Upshot(event.who, "clings to life", "lasting")
