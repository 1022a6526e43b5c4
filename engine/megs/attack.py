"""M1, M10, M14: an attack, from its declaration to its damage and knockback."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Self

from pydantic import Field

from combatlog.engine.combat import actions, bounces, events
from combatlog.engine.combat.actions import ROLL, TypedRoll
from combatlog.engine.combat.attacks import UNAWARE, VIA, ArmedAttack, whoever_is_up
from combatlog.engine.combat.effects import Affected
from combatlog.engine.combat.events import Acted
from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import Owed, Resolution, State
from combatlog.engine.kernel.dice import Roll, RollKey, Slot, Stage
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.model import Count, Flag, Names, Positive, Ref, Seen, Signed, Who
from combatlog.engine.kernel.names import complete, counted, fold, listed, pick
from combatlog.engine.kernel.options import Lookup, Option
from combatlog.engine.kernel.questions import Offer
from combatlog.engine.kernel.workings import NOTHING, Workings, term, when
from combatlog.engine.megs import knockback
from combatlog.engine.megs.check import (
    AV,
    EV,
    OV,
    RV,
    Checked,
    CheckOwed,
    Clash,
    Hero,
    Heroic,
    Result,
    affected,
    given,
    opposing,
    points_offered,
    resisting,
    shift,
)
from combatlog.engine.megs.damage import LETHAL, wound
from combatlog.engine.megs.dice import ACTION_DICE
from combatlog.engine.megs.phases import make_time_for
from combatlog.engine.megs.sheets import KINDS, HouseRules, Weapon, sheet
from combatlog.engine.megs.tables import column
from combatlog.engine.megs.traits import TRAITS, At

PUNCH = "punch"

# (OV, RV) shifts. Plus favours the defender.
MANEUVERS = {
    "critical-blow": (2, -3),
    "devastating": (4, -6),
    "flailing": (-2, 3),
    "pulled-punch": (0, 1),
    "sweep": (-1, -1),
    "take-away": (2, 1),
    "trick-shot": (2, 0),
}
_MOST_TARGETS = (1, 2, 4, 8, 15, 30, 60, 125)
_MOST_IN_TEAM = (1, 2, 4, 8)


class Declared(ArmedAttack):
    """The part of an attack that matters once the dice are down."""

    maneuver: Annotated[
        Names, Option("--maneuver NAME...", f"{listed(MANEUVERS, 'or')}.", offers=MANEUVERS)
    ] = ()
    also: Annotated[
        tuple[Who, ...],
        Field(max_length=_MOST_TARGETS[-1] - 1),
        Option("--also WHO...", "Another target of a multi-attack.", offers=Lookup.COMBATANTS),
    ] = ()
    knockback: Annotated[
        Flag, Option("--knockback", "Knock back on purpose, and do no damage.")
    ] = False
    max_knockback: Annotated[
        Count | None, Option("--max-knockback N", "For a pulled punch, in APs.")
    ] = None
    lethal: Annotated[Flag, LETHAL] = False

    @property
    def targets(self) -> tuple[str, ...]:
        return (self.target, *self.also)


class Attacked(Checked, events.Attacked):
    weapon: Seen[str]


class AttackOwed(CheckOwed):
    type = "owed.attack"
    kind = "attack"
    stage = Stage.HITTING

    attack: Declared
    pool: str = "body"

    @property
    def asks(self) -> str:
        return "{who} attacks"

    @property
    def offer(self) -> Offer:
        return points_offered("av=2 ev=2, or the target's ov=2 rv=2", "av", "ev", "ov", "rv")

    @property
    def optional(self) -> bool:
        return super().optional or self.attack.outcome is not None

    def waive(self, res: Resolution) -> None:
        if self.optional:
            self.resolve(res, None)

    def resolve(self, res: Resolution, roll: Roll | None) -> None:
        attack = self.attack
        result = self.clash.result(roll, HouseRules(res.state.rules), attack.outcome)
        if result.hit:
            result = result._replace(raps=_weakened(result.raps, len(attack.bounce)))
        for target in attack.targets:
            at = res.emit(
                Attacked(
                    cause=self.cause,
                    attacker=self.who,
                    target=target,
                    weapon=attack.weapon,
                    **result.fields(),
                )
            )
            if target == attack.target:
                at = bounces.record_bounces(res, attack, at, "M14")
            if result.hit:
                self._land(res, result, res.state[target], at)

    def _land(self, res: Resolution, result: Result, target: Combatant, at: Ref) -> None:
        attack, rules = self.attack, HouseRules(res.state.rules)
        harmless = attack.knockback or "take-away" in attack.maneuver
        raps = (NOTHING if harmless else term(result.raps.value, "RAPs", "M8")).overruled(
            attack.injury
        )
        wound(
            res,
            target.id,
            self.pool,
            raps,
            lethal=attack.lethal,
            source="bounced" if attack.bounce else "direct",
            by=self.who,
            cause=at,
        )
        distance = None
        if attack.knockback:
            distance = knockback.on_purpose(result, target, res.state)
        elif self.pool == "body":
            distance = knockback.side_effect(result._replace(raps=raps), target, res.state)
        if distance and attack.max_knockback is not None:
            distance = distance.at_most(term(attack.max_knockback, "pulled punch", "M10"))
        if attack.distance is not None and not target.is_obstacle:
            distance = (distance or NOTHING).overruled(attack.distance)
        least = 0 if rules.knockback_at_zero or attack.distance is not None else 1
        if distance and distance.value >= least:
            source, path = bounces.comes_from(res.state, attack), (attack.targets.index(target.id),)
            shove = knockback.Shove(self.who, source, path, planned=attack.knockback)
            knockback.knock_back(res, target.id, distance, shove, at)


def _weakened(raps: Workings, count: int) -> Workings:
    """M14."""
    return raps.times(Fraction(max(0, 10 - count), 10), counted(count, "bounce"), "M14")


class Attack(Declared, Heroic, Affected):
    type = "attack"
    needs_dice = True

    team: Annotated[Positive, Option("--team N", "How many are attacking together.")] = 1
    via: Annotated[Names, VIA] = ()
    unaware: Annotated[Flag, UNAWARE] = False
    av: Annotated[Count | None, AV] = None
    ev: Annotated[Count | None, EV] = None
    ov: Annotated[Count | None, OV] = None
    rv: Annotated[Count | None, RV] = None
    ov_shift: Annotated[
        Signed, Option("--ov-shift N", "Columns on the OV; plus favours the defender.")
    ] = 0
    rv_shift: Annotated[Signed, Option("--rv-shift N", "Columns on the RV.")] = 0
    roll: Annotated[TypedRoll, ROLL] = None

    @property
    def actor(self) -> str:
        return self.attacker

    def with_ids(self, state: State) -> Self:
        target, *also = (state.find(typed).id for typed in self.targets)
        attacker = whoever_is_up(state, self.attacker or None, but=target)
        weapons = _weapons(attacker)
        last = attacker.last_weapon if attacker.last_weapon in weapons else PUNCH
        names = {name: name for name in weapons}
        maneuvers = (complete(typed, MANEUVERS, "maneuver") for typed in self.maneuver)
        return self.but(
            attacker=attacker.id,
            target=target,
            also=tuple(who for who in dict.fromkeys(also) if who != target),
            weapon=pick(self.weapon or last, names, f"weapon of {attacker.name}'s"),
            maneuver=tuple(dict.fromkeys(maneuvers)),
        )

    def slots(self, state: State) -> Iterator[Slot]:
        yield Slot("roll", RollKey("attack", self.attacker), ACTION_DICE)

    def take_time(self, res: Resolution) -> None:
        make_time_for(res, self.attacker)

    def decide(self, res: Resolution) -> None:
        attacker = res.state[self.attacker]
        weapon = _weapons(attacker).get(self.weapon)
        if weapon is None:
            raise Refused(f"{attacker.name} has no {self.weapon}.")
        targets = [res.state.here(who) for who in self.targets]
        self._check(res, weapon, targets)
        at = res.emit(Acted(who=self.attacker, weapon=self.weapon))
        declared = {name: getattr(self, name) for name in Declared.model_fields}
        owed = AttackOwed(
            cause=at,
            who=self.attacker,
            clash=self._clash(res.state, weapon, targets),
            attack=Declared(**declared | {"lethal": self.lethal or weapon.lethal}),
            pool=KINDS[weapon.kind].resisting,
        )
        res.need(owed.boosted(res, self.hero or Hero()))

    def _check(self, res: Resolution, weapon: Weapon, targets: list[Combatant]) -> None:
        rules = HouseRules(res.state.rules)
        if self.attacker in self.targets:
            res.forbid(f"{res.state[self.attacker].name} would be attacking themselves.", None)
        if weapon.kind != "physical" and any(target.is_obstacle for target in targets):
            raise Refused(f"An obstacle has no {KINDS[weapon.kind].resisting.title()}.", "M1")
        if self.bounce and rules.ricochet == "off":
            res.forbid(
                "Attacks do not bounce in this fight: the house rule ricochet is off.", "M14"
            )
        if self.bounce and not (weapon.ranged and weapon.kind == "physical"):
            res.forbid(
                f"Only a ranged physical weapon can bounce, and {self.weapon} is not.", "M14"
            )
        for target in targets if weapon.kind == "physical" else ():
            bounces.check_way(res, self, target.id, "M14")
        if self.knockback and rules.knockback == "off":
            res.forbid("There is no knockback in this fight: the house rule is off.", "K10")
        if self.max_knockback is not None and "pulled-punch" not in self.maneuver:
            res.forbid("Only a pulled punch can limit its knockback.", "M10")

    def _clash(self, state: State, weapon: Weapon, targets: list[Combatant]) -> Clash:
        """M1, and M10's best OV and best RV among several targets."""
        attacker, kind = state[self.attacker], weapon.kind

        def own(name: str, attribute: str, trait: At, effect: At) -> Workings:
            value = sheet(attacker).term(attribute, "M1")
            value = value if weapon[name] is None else weapon.term(name, "M1")
            value = TRAITS.at(trait, state, attacker.id, value)
            value = given(getattr(self, name), name.upper(), value, attacker.id)
            return affected(effect, state, attacker.id, value, self.target, kind)

        def ov(one: Combatant, typed: int | None = None) -> Workings:
            value = given(typed, "OV", opposing(state, one.id, kind), one.id)
            return affected(At.OV, state, one.id, value, attacker.id, kind)

        def rv(one: Combatant, typed: int | None = None) -> Workings:
            value = given(typed, "RV", resisting(state, one.id, kind), one.id)
            return affected(At.RV, state, one.id, value, attacker.id, kind)

        def columns(point: At, who: str, other: str) -> Workings:
            return TRAITS.at(point, state, who, other=other, tags=[kind])

        def ov_shift(one: Combatant) -> Workings:
            dodges = kind == "physical" and not (self.unaware or self.bounce or one.is_out)
            return (
                when(dodges and "dodging" in one.marks, 1, "dodging", "M10")
                + columns(At.OV_SHIFT, one.id, attacker.id)
                + columns(At.THEIR_OV_SHIFT, attacker.id, one.id)
            )

        def rv_shift(one: Combatant) -> Workings:
            return columns(At.RV_SHIFT, one.id, attacker.id)

        nimblest = max(targets, key=lambda one: column(ov(one).value) + ov_shift(one).value)
        toughest = max(
            targets, key=lambda one: (column(rv(one).value) + rv_shift(one).value, rv(one).value)
        )
        return Clash(
            av=own("av", KINDS[kind].acting, At.ATTACK_AV, At.AV),
            ev=own("ev", KINDS[kind].effect, At.ATTACK_EV, At.EV),
            ov=ov(nimblest, self.ov),
            rv=rv(toughest, self.rv),
            ov_shift=self._maneuvers(0)
            + self._approach()
            + ov_shift(nimblest)
            + shift(self.ov_shift),
            rv_shift=self._maneuvers(1) + rv_shift(toughest) + shift(self.rv_shift),
        )

    def _maneuvers(self, side: int) -> Workings:
        """M10: the shifts on the OV (side 0) or on the RV (side 1)."""
        several = bisect_left(_MOST_TARGETS, len(self.targets))
        shifts = (term(MANEUVERS[m][side], m.replace("-", " "), "M10") for m in self.maneuver)
        return sum(shifts, NOTHING) + when(several, several, "multi-attack", "M10")

    def _approach(self) -> Workings:
        """M10, M14: the shifts that only the OV takes."""
        banks, relays = len(self.bounce), len(self.via)
        return (
            when(self.team > 1, -bisect_left(_MOST_IN_TEAM, self.team), "team attack", "M10")
            + when(banks, banks, counted(banks, "bounce"), "M14")
            + when(relays, relays, counted(relays, "relay"), "M14")
        )


def _weapons(one: Combatant) -> dict[str, Weapon]:
    weapons = {weapon.name: Weapon(weapon.values, one.id) for weapon in one.character.weapons}
    return weapons if PUNCH in map(fold, weapons) else {PUNCH: Weapon({}, one.id), **weapons}


class Answer(Heroic, actions.Answer):
    def offer(self, owed: Owed) -> Offer | None:
        return owed.offer if self.is_for(owed) else None

    def choose(self, res: Resolution, owed: Owed) -> Owed:
        if self.hero is None:
            return owed
        if not isinstance(owed, CheckOwed):
            raise Refused(f"Hero Points do not help with {owed.kind} here.", "M7")
        return owed.boosted(res, self.hero)
