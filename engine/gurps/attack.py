"""G1 to G4, R3, G22: declaring an attack, and rolling to hit."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, Self

from combatlog.engine.combat import events
from combatlog.engine.combat.actions import ROLL, TypedRoll, TypedRolls
from combatlog.engine.combat.attacks import VIA, whoever_is_up
from combatlog.engine.combat.bounces import record_bounces
from combatlog.engine.combat.conditions import unmark
from combatlog.engine.combat.events import Acted, Marked
from combatlog.engine.gurps import notation, ricochet, to_hit
from combatlog.engine.gurps.blow import MANEUVERS, Blow, Declared
from combatlog.engine.gurps.damage import land, owe_resistance
from combatlog.engine.gurps.defense import check_guard, defend
from combatlog.engine.gurps.injury import DAMAGE
from combatlog.engine.gurps.sheets import Weapon, sheet
from combatlog.engine.gurps.success import (
    MOD,
    SKILL,
    THREE_DICE,
    Modifiers,
    Rolled,
    SuccessOwed,
    Verdict,
    judge,
    total,
)
from combatlog.engine.gurps.tables import LOCATIONS
from combatlog.engine.gurps.traits import TRAITS, At
from combatlog.engine.gurps.turns import SECOND_ATTACK, TurnAction
from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import Action, Resolution, State
from combatlog.engine.kernel.dice import Roll, RollKey, Slot, Stage
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.keys import Values
from combatlog.engine.kernel.model import Count, Flag, Name, Names, Ref, Seen, Signed, Since
from combatlog.engine.kernel.names import complete, pick
from combatlog.engine.kernel.options import DiceOption, Option
from combatlog.engine.kernel.workings import Workings, term

ONE_OFF = "a one-off attack"
_WAYS_TO_LOCATE = ("sight", "sense", "knowledge", "none")


class Attacked(events.Attacked):
    rule = "G1"
    weapon: Seen[str]
    roll: Roll | None = None
    target_number: Workings
    critical_number: Annotated[Workings | None, Since(2)] = None
    """What a critical is judged against, if not the target number."""
    critical: Seen[bool]
    margin: int
    location: Seen[str] = "torso"
    hits: Workings | None = None
    """Of a burst."""


class AttackOwed(SuccessOwed):
    type = "owed.attack"
    kind = "attack"
    stage = Stage.HITTING
    blow: Blow
    critical_number: Annotated[Workings | None, Since(2)] = None

    @property
    def asks(self) -> str:
        return "{who} attacks"

    @property
    def optional(self) -> bool:
        return self.blow.outcome is not None

    def waive(self, res: Resolution) -> None:
        if self.optional:
            self.resolve(res, None)

    def resolve(self, res: Resolution, roll: Roll | None) -> None:
        blow, verdict = self._judge(roll)
        hits = _hits(blow, verdict.margin) if verdict.success and blow.shots > 1 else None
        at = res.emit(
            Attacked(
                cause=self.cause,
                applies=ricochet.clauses(blow),
                attacker=self.who,
                target=blow.target,
                weapon=blow.weapon,
                roll=roll,
                target_number=self.target_number,
                critical_number=self.critical_number,
                hit=verdict.success,
                critical=verdict.critical,
                margin=verdict.margin,
                location=blow.location,
                hits=hits,
            )
        )
        at = record_bounces(res, blow, at, "R4")
        if not verdict.success:
            return
        if blow.stats.malediction and not res.state[blow.target].is_obstacle:
            owe_resistance(res, blow, (0,), at, verdict.margin)
        elif verdict.critical:
            land(res, blow, hits.value if hits else 1, at)
        else:
            defend(res, blow, hits.value if hits else 1, at)

    def _judge(self, roll: Roll | None) -> tuple[Blow, Verdict]:
        blow, verdict = self.blow, Verdict(False, False, 0)
        if roll:
            verdict = judge(roll.sum, self.target_number.value, ranged=blow.stats.is_ranged)
        if roll and self.critical_number:
            without = judge(roll.sum, self.critical_number.value, ranged=blow.stats.is_ranged)
            verdict = verdict._replace(critical=without.critical)
        if blow.outcome:
            hit = blow.outcome != "miss"
            margin = max(0, verdict.margin) if hit else min(-1, verdict.margin)
            return blow, Verdict(hit, blow.outcome == "critical", margin)
        aimed_at = None if blow.stats.malediction else LOCATIONS.get(blow.location)
        if roll and roll.sum < 17 and verdict.margin == -1 and aimed_at and aimed_at.near_torso:
            return blow.but(location="torso"), Verdict(True, False, 0)  # G8
        return blow, verdict


def _hits(blow: Blow, margin: int) -> Workings:
    """G4."""
    extra = term(margin, "margin", "G4") // blow.stats.term("rcl", "G4")
    return (term(1, "", "G4") + extra).at_most(term(blow.shots, "shots", "G4"))


class Sense(Rolled):
    type = "sense"


class SenseOwed(SuccessOwed):
    """R3. If it fails, there is no attack."""

    type = "owed.sense"
    kind = "sense"
    stage = Stage.FINDING
    then: AttackOwed

    @property
    def optional(self) -> bool:
        return self.then.optional

    def resolve(self, res: Resolution, roll: Roll) -> None:
        verdict, at = self.record(res, roll, Sense)
        if verdict.success:
            res.need(self.then.but(cause=at))

    def waive(self, res: Resolution) -> None:
        res.need(self.then)


class Attack(Declared, TurnAction):
    type = "attack"
    needs_dice = True

    skill: Annotated[Count | None, SKILL] = None
    dice: Annotated[
        Name | None, Option("--dice DAMAGE", 'Such as "2d cr", for an attack with no weapon.')
    ] = None
    mod: Annotated[Modifiers, MOD] = ()
    located_by: Annotated[
        Literal["sight", "sense", "knowledge", "none"],
        Option("--located-by HOW", "sight, sense, knowledge or none.", offers=_WAYS_TO_LOCATE),
    ] = "sight"
    via: Annotated[Names, VIA] = ()
    sense_mod: Annotated[
        Signed | None, Option("--sense-mod N", "A modifier to the Sense roll, which calls for one.")
    ] = None
    no_doubt: Annotated[
        Flag, Option("--no-doubt", "No Sense roll and no penalty, whatever the relays.")
    ] = False

    sense_roll: Annotated[
        TypedRoll, DiceOption("--sense-roll DICE", "The roll to locate the target.")
    ] = None
    roll: Annotated[TypedRoll, ROLL] = None
    defense_roll: Annotated[
        TypedRoll, DiceOption("--defense-roll DICE", "The defender's roll.")
    ] = None
    resist_roll: Annotated[
        TypedRoll, DiceOption("--resist-roll DICE", "Against an Affliction or a Malediction.")
    ] = None
    location_roll: Annotated[
        TypedRolls, DiceOption("--location-roll DICE...", "For a random one, for each hit.")
    ] = ()
    damage: Annotated[TypedRolls, DAMAGE] = ()
    follow_up: Annotated[
        TypedRolls, DiceOption("--follow-up DICE...", "The follow-up's damage.")
    ] = ()

    @property
    def actor(self) -> str | None:
        return None if self.interrupt else self.attacker

    def with_ids(self, state: State) -> Self:
        target = state.find(self.target).id
        holder = state.turn if self.same_turn else None
        attacker = whoever_is_up(state, self.attacker or holder, but=target)
        maneuvers = [complete(typed, MANEUVERS, "maneuver") for typed in self.maneuver]
        doubted = self.sense_roll is not None and self.sense_mod is None
        return self.but(
            attacker=attacker.id,
            target=target,
            weapon=self._weapon_name(attacker),
            location=complete(self.location, [*LOCATIONS, "random"], "hit location"),
            maneuver=tuple(m for m in dict.fromkeys(maneuvers) if m != "deceptive"),
            deceptive=self.deceptive or int("deceptive" in maneuvers),
            sense_mod=0 if doubted else self.sense_mod,
        )

    def _weapon_name(self, attacker: Combatant) -> str:
        names = {weapon.name: weapon.name for weapon in attacker.character.weapons}
        if self.weapon not in ("", ONE_OFF):
            return pick(self.weapon, names, f"weapon of {attacker.name}'s")
        if self.dice or (self.skill is not None and not names):
            return ONE_OFF
        if not names:
            advice = "Add one with `weapon add`, or give --skill and --dice."
            raise Refused(f"{attacker.name} has no weapon. {advice}")
        return names.get(attacker.last_weapon or "", next(iter(names)))

    def slots(self, state: State) -> Iterator[Slot]:
        blow, first = self._blow(state), (0,)
        yield Slot("sense_roll", RollKey("sense", self.attacker), THREE_DICE)
        yield Slot("roll", RollKey("attack", self.attacker), THREE_DICE)
        yield Slot("defense_roll", RollKey("defense", self.target), THREE_DICE)
        yield Slot("resist_roll", RollKey("resist", self.target, first), THREE_DICE)
        yield Slot("location_roll", RollKey("location", self.attacker), THREE_DICE, self.shots)
        if blow.harm:
            yield Slot("damage", RollKey("damage", self.attacker), blow.harm.dice, self.shots)
        if blow.stats.follow_up:
            dice = notation.harm(blow.stats.follow_up).dice
            yield Slot("follow_up", RollKey("follow-up", self.attacker), dice, self.shots)

    def usual(self, option: str, earlier: Iterable[Action]) -> str:
        """The range of the latest straight shot between the two, by either of them."""
        pair = {self.attacker, self.target}
        if option != "range" or self.bounce:
            return ""
        for shot in (action for action in earlier if isinstance(action, Attack)):
            if shot.range and not shot.bounce and {shot.attacker, shot.target} == pair:
                return str(sum(shot.range))
        return ""

    def take_time(self, res: Resolution) -> None:
        one = res.state.person(self.attacker)
        if one.has("stunned") and not one.is_out:
            res.forbid(f"{one.name} is stunned, and cannot attack.", "G11")
        self.make_time(res, self.attacker, attack=True)

    def decide(self, res: Resolution) -> None:
        state, blow = res.state, self._blow(res.state)
        if self.attacker == state.here(self.target).id:
            res.forbid(f"{state[self.attacker].name} would be attacking themselves.", None)
        ricochet.check(res, blow, self.located_by)
        doubt = None
        if (self.via or self.sense_mod is not None) and not self.no_doubt:
            doubt = ricochet.sense_modifier(len(self.via), self.sense_mod or 0)
        blow, measured = ricochet.on_the_map(res, blow, in_doubt=doubt is not None)
        to_hit.check(res, blow)
        check_guard(res, blow)
        modifiers = ricochet.attack_penalty(blow, doubt) + total(self.mod)
        needed = to_hit.target_number(res, blow, modifiers)
        critical = to_hit.critical_number(state, blow, modifiers)
        if self.forestalled(res, self.attacker):
            return
        at = self._commit(res)
        if measured:
            res.emit(measured.but(cause=at))
        attack = AttackOwed(
            cause=at, who=self.attacker, target_number=needed, critical_number=critical, blow=blow
        )
        if doubt is None:
            res.need(attack)
        else:
            vision = sheet(state[self.attacker]).term("vision", "R3")
            to_see = TRAITS.at(At.SENSE, state, self.attacker, vision) + doubt
            res.need(SenseOwed(cause=at, who=self.attacker, target_number=to_see, then=attack))

    def _commit(self, res: Resolution) -> Ref:
        """G3: the attack uses up an aim, and an all-out one leaves no defense."""
        who, weapon = self.attacker, None if self.weapon == ONE_OFF else self.weapon
        second = SECOND_ATTACK in res.state[who].marks
        at = res.emit(Acted(who=who, weapon=weapon, out_of_turn=self.interrupt))
        unmark(res, who, "aiming", "evaluating", SECOND_ATTACK, cause=at)
        if any(maneuver.startswith("all-out") for maneuver in self.maneuver) and not second:
            res.emit(Marked(cause=at, target=who, mark="all-out-attack"))
            if "all-out-double" in self.maneuver and not self.interrupt:
                res.emit(Marked(cause=at, target=who, mark=SECOND_ATTACK))
        return at

    def _blow(self, state: State) -> Blow:
        attacker = state.person(self.attacker)
        weapons = {weapon.name: weapon.values for weapon in attacker.character.weapons}
        if self.weapon == ONE_OFF:
            arms: Values = {"range": max(1, sum(self.range))} if self.range else {}
        elif self.weapon in weapons:
            arms = weapons[self.weapon]
        else:
            raise Refused(f"{attacker.name} has no {self.weapon}.")
        given = {"skill": self.skill, "damage": self.dice}
        if changes := {key: value for key, value in given.items() if value is not None}:
            arms = Weapon.revise(arms, changes)
        return Blow(arms=arms, **{name: getattr(self, name) for name in Declared.model_fields})
