"""G6, G8, G19 to G22: what a blow does once it has landed."""

from combatlog.engine.combat.bounces import comes_from
from combatlog.engine.combat.conditions import impose
from combatlog.engine.gurps import notation, ricochet
from combatlog.engine.gurps.blow import Blow
from combatlog.engine.gurps.injury import Wounding, divided, injure, rolled
from combatlog.engine.gurps.knockback import knock_back, yards_thrown
from combatlog.engine.gurps.sheets import HouseRules, sheet
from combatlog.engine.gurps.success import THREE_DICE, Rolled, SuccessOwed
from combatlog.engine.gurps.survival import stun
from combatlog.engine.gurps.tables import HALF, random_location
from combatlog.engine.gurps.traits import TRAITS, At
from combatlog.engine.kernel.core import Event, Owed, Resolution, State
from combatlog.engine.kernel.dice import Dice, Roll, Stage
from combatlog.engine.kernel.model import Party, Ref, Seen
from combatlog.engine.kernel.workings import NOTHING, Workings, term, when

TURNS_IN_A_MINUTE = 60


def land(res: Resolution, blow: Blow, hits: int, cause: Ref | None) -> None:
    """G4: each hit has its own location and damage. An injury as played stands for them all."""
    for hit in range(hits if blow.injury is None else min(1, hits)):
        if blow.location == "random":
            res.need(LocationOwed(cause=cause, who=blow.attacker, index=(hit,), blow=blow))
        else:
            _strike(res, blow, (hit,), cause)


def _strike(res: Resolution, blow: Blow, path: tuple[int, ...], cause: Ref | None) -> None:
    if blow.harm or blow.injury is not None or blow.distance is not None:
        res.need(DamageOwed(cause=cause, who=blow.attacker, index=path, blow=blow))
    if res.state[blow.target].is_obstacle:
        return
    if blow.stats.affliction is not None and not blow.stats.malediction:
        owe_resistance(res, blow, path, cause)
    if blow.stats.binding is not None:
        _bind(res, blow, cause)


class Located(Event):
    type = "location"
    rule = "G8"
    target: Party
    roll: Roll
    location: Seen[str]


class LocationOwed(Owed):
    type = "owed.location"
    kind = "location"
    stage = Stage.LOCATING
    blow: Blow

    @property
    def dice(self) -> Dice:
        return THREE_DICE

    def resolve(self, res: Resolution, roll: Roll) -> None:
        location = random_location(roll.sum)
        at = res.emit(
            Located(cause=self.cause, target=self.blow.target, roll=roll, location=location)
        )
        _strike(res, self.blow.but(location=location), self.index, at)

    def waive(self, res: Resolution) -> None:
        _strike(res, self.blow.but(location="torso"), self.index, self.cause)


class HarmOwed(Owed):
    blow: Blow

    def wounding(self) -> Wounding:
        return Wounding(
            target=self.blow.target,
            source="bounced" if self.blow.bounce else "direct",
            by=self.who,
            cause=self.cause,
            location=self.blow.location,
            path=self.index,
        )


class DamageOwed(HarmOwed):
    type = "owed.damage"
    kind = "damage"
    stage = Stage.WOUNDING

    @property
    def dice(self) -> Dice:
        return self.blow.harm.dice if self.blow.harm else Dice(0)

    @property
    def optional(self) -> bool:
        return self.blow.injury is not None or self.blow.harm is None

    def waive(self, res: Resolution) -> None:
        if self.optional:
            self.resolve(res, None)

    def resolve(self, res: Resolution, roll: Roll | None) -> None:
        blow, harm = self.blow, self.blow.harm
        hit = self.wounding()._replace(kind=harm.type if harm else None, played=blow.injury)
        if harm and roll:
            basic = TRAITS.at(At.DAMAGE, res.state, self.who, rolled(harm.dice, roll))
            basic = ricochet.weakened(basic, blow, res.state)
            if blow.stats.is_past_half_damage(blow.yards):
                basic = basic.times(HALF, "at half-damage range", "G6")
            hit = hit._replace(basic=basic, roll=roll, dr=_armor(res.state, blow, harm))
        at = injure(res, hit)
        if not res.state[blow.target].is_obstacle:
            yards = yards_thrown(res.state, hit, harm.knockback if harm else 0)
            knock_back(res, hit, yards.overruled(blow.distance), comes_from(res.state, blow), at)
        follows = hit.penetrates or blow.stats.follow_up_external
        if blow.stats.follow_up and follows and blow.injury is None:
            res.need(
                FollowUpOwed(
                    cause=at, who=self.who, index=self.index, blow=blow, inside=hit.penetrates
                )
            )


def _armor(state: State, blow: Blow, harm: notation.Harm) -> Workings:
    armor = blow.armor(state, harm.type)
    return divided(armor, harm.divisor) if armor.terms else armor


class FollowUpOwed(HarmOwed):
    """G21. Bounces do not weaken it, and it causes no knockback."""

    type = "owed.follow-up"
    kind = "follow-up"
    inside: bool

    @property
    def harm(self) -> notation.Harm:
        return notation.harm(str(self.blow.stats.follow_up))

    @property
    def dice(self) -> Dice:
        return self.harm.dice

    def resolve(self, res: Resolution, roll: Roll) -> None:
        hit = self.wounding()._replace(
            basic=rolled(self.dice, roll).named("follow-up", "G21"),
            roll=roll,
            kind=self.harm.type,
            dr=NOTHING if self.inside else _armor(res.state, self.blow, self.harm),
            path=(*self.index, 1),
        )
        injure(res, hit)


def _bind(res: Resolution, blow: Blow, cause: Ref | None) -> None:
    """G20."""
    level = ricochet.weakened(blow.stats.term("binding", "G20"), blow, res.state)
    if level.value == 0:
        return
    if held := res.state[blow.target].conditions.get("bound"):
        level = term(held.level, "already", "G20") + term(1, "another hit", "G20")
    impose(res, blow.target, "bound", cause, "G20", level=level)


def owe_resistance(
    res: Resolution, blow: Blow, path: tuple[int, ...], cause: Ref | None, margin: int | None = None
) -> None:
    """G19, and G22 if the attacker has a `margin` to be beaten."""
    own, strength = sheet(res.state[blow.target]), NOTHING
    if blow.stats.affliction is None:
        needed = own.term("will", "G22")
    else:
        level = ricochet.weakened(blow.stats.term("affliction", "G19"), blow, res.state)
        if level.value == 0 and HouseRules(res.state.rules).spent_affliction == "nothing":
            return
        strength = term(1, "", "G19").less(level)
        far = when(blow.stats.is_past_half_damage(blow.yards), 3, "at half-damage range", "G19")
        needed = own.term("ht", "G19") + strength + blow.armor(res.state, None) + far
    res.need(
        ResistOwed(
            cause=cause,
            who=blow.target,
            index=path,
            target_number=TRAITS.at(At.RESIST, res.state, blow.target, needed),
            blow=blow,
            strength=strength,
            to_beat=margin,
        )
    )


class Resist(Rolled):
    type = "resist"
    resisted: Seen[bool]
    to_beat: int | None = None

    @property
    def stopped_by(self) -> str | None:
        return "resisted" if self.resisted and self.to_beat is not None else None


class ResistOwed(SuccessOwed):
    type = "owed.resist"
    kind = "resist"

    blow: Blow
    strength: Workings
    """What an Affliction adds to HT, to resist it and to recover from its stun."""
    to_beat: int | None = None

    @property
    def optional(self) -> bool:
        return self.blow.stats.malediction and self.blow.injury is not None

    def waive(self, res: Resolution) -> None:
        if self.optional:
            land(res, self.blow, 1, self.cause)

    def resolve(self, res: Resolution, roll: Roll) -> None:
        blow = self.blow
        short_by = (self.to_beat or 0) - self.verdict(roll).margin
        _, at = self.record(res, roll, Resist, resisted=short_by <= 0, to_beat=self.to_beat)
        if short_by <= 0:
            return
        if blow.stats.affliction is not None and blow.stats.effect == "stunned":
            stun(res, self.who, at, "G19", self.strength)
        elif blow.stats.affliction is not None:
            self._afflict(res, res.state.round + TURNS_IN_A_MINUTE * short_by, at)
        if blow.stats.malediction:
            land(res, blow, 1, at)

    def _afflict(self, res: Resolution, until: int, cause: Ref) -> None:
        """A second dose never cuts short the first."""
        had = res.state[self.who].conditions.get(self.blow.stats.effect)
        if had is None or (had.until is not None and had.until < until):
            impose(res, self.who, self.blow.stats.effect, cause, "G19", until=until)
