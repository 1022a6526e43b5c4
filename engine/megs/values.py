"""M1, M15, M16: someone's four values, with all that stands in for them or adds to them."""

from collections.abc import Iterable
from typing import NamedTuple

from combatlog.engine.kernel.core import State
from combatlog.engine.kernel.names import fold
from combatlog.engine.kernel.workings import NOTHING, TABLE, Workings, term, when
from combatlog.engine.megs.powers.keys import Power
from combatlog.engine.megs.powers.owned import BURNT_OUT, role_of, working
from combatlog.engine.megs.sheets import KINDS, obstacle, sheet
from combatlog.engine.megs.traits import TRAITS, At
from combatlog.engine.megs.weapons import PUNCH, Arm

_RESISTING = {"physical": At.PHYSICAL_RV, "mental": At.MENTAL_RV, "mystical": At.MYSTICAL_RV}
_ZERO = term(0, "", "M15")


class Threat(NamedTuple):
    """As much of an attack as decides which Powers count in it."""

    kind: str = "physical"
    type: str = "impact"
    is_close: bool = False
    """Whether it is hand to hand."""
    is_aimed: bool = True
    """False for a collision, a fall or a blast."""

    @classmethod
    def of(cls, arm: Arm) -> "Threat":
        return cls(arm.keys.kind, arm.keys.type, arm.is_close, not arm.is_blast)

    def meets(self, power: Power) -> bool:
        keys = power.keys
        is_its_sort = keys.kind in ("any", self.kind) and keys.only in ("any", self.type)
        return is_its_sort and (self.is_aimed or not keys.directional)


def bonus(state: State, who: str, key: str, threat: Threat | None = None) -> Workings:
    """What their Powers add under one key."""
    powers = (p for p in working(state, who) if p.adds(key) and (not threat or threat.meets(p)))
    return sum((power.term(power.amount(key)) for power in powers), NOTHING)


def attribute(state: State, who: str, name: str, rule: str = "M1") -> Workings:
    """As it now stands: burnt out, or in a suit, or grown."""
    one = state[who]
    value = state.sheet(who).term(name, rule)
    if state.since(2) and name.upper() in one.parts(BURNT_OUT):
        value = value.replaced(term(0, "burnt out", "M22"))
    if name in ("str", "body"):
        suits = (power for power in working(state, who) if power.keys[name] is not None)
        value = _or_higher(value, (suit.term(suit.keys[name], "M17") for suit in suits))
    if name in ("dex", "str"):
        value = (value + bonus(state, who, f"add_{name}")).at_least(_ZERO)
    return value


def _or_higher(value: Workings, others: Iterable[Workings]) -> Workings:
    best = max([value, *others], key=lambda each: each.value)
    return value if best is value else value.replaced(best)


def _stood_in(state: State, who: str, value: Workings, **roles: str | None) -> Workings:
    """M16. `roles` has the role that each sort of Power would need. The unconscious have none."""
    one = state[who]
    able = (
        power.term(power.aps, "M15" if power.keys.roles == "flight" else "M16")
        for power in (() if one.is_out else working(state, who))
        if (role := roles.get(power.keys.roles)) and role == role_of(one, power)
    )
    return _or_higher(value, able)


def _in_close(threat: Threat, role: str) -> str | None:
    return role if threat.is_close else None


def acting(state: State, who: str, arm: Arm) -> Workings:
    threat, own = Threat.of(arm), arm.own("av")
    value = own or attribute(state, who, KINDS[threat.kind].acting)
    if arm.keys.no_av if arm.power else fold(arm.name) != PUNCH:
        skills = (power for power in working(state, who) if power.keys.wields)
        value = _or_higher(value, (skill.term(skill.aps) for skill in skills))
    by_dex = "dex" if own is None and threat.kind == "physical" else None
    value = _stood_in(state, who, value, martial=_in_close(threat, "av"), speed=by_dex)
    return TRAITS.at(At.ATTACK_AV, state, who, value) + bonus(state, who, "av", threat)


def effect(state: State, who: str, arm: Arm) -> Workings:
    threat = Threat.of(arm)
    value = arm.own("ev") or attribute(state, who, KINDS[threat.kind].effect)
    role = _in_close(threat, "ev")
    value = _stood_in(state, who, value, martial=role, speed=role)
    return TRAITS.at(At.ATTACK_EV, state, who, value) + bonus(state, who, "ev", threat)


def opposing(state: State, who: str, threat: Threat) -> Workings:
    if (one := state[who]).is_obstacle:
        return obstacle(one).term("body", "M1")
    if threat.kind != "physical":
        value = attribute(state, who, KINDS[threat.kind].opposing)
    else:
        value = attribute(state, who, "ov" if "ov" in sheet(one).given else "dex")
        on_the_wing = None if who in state.acted else "ov"
        value = _stood_in(
            state, who, value, martial=_in_close(threat, "ov"), speed="dex", flight=on_the_wing
        )
        value = TRAITS.at(At.PHYSICAL_OV, state, who, value)
    return value + bonus(state, who, "ov", threat)


def resisting(state: State, who: str, threat: Threat) -> Workings:
    name = "body" if state[who].is_obstacle else KINDS[threat.kind].resisting
    value = _stood_in(state, who, attribute(state, who, name), martial=_in_close(threat, "rv"))
    return TRAITS.at(_RESISTING[threat.kind], state, who, value) + bonus(state, who, "rv", threat)


def acrobatics(state: State, who: str) -> Workings:
    skills = (power.term(power.aps) for power in working(state, who) if power.keys.dodge)
    return max(skills, key=lambda each: each.value, default=NOTHING)


def speed(state: State, who: str) -> Workings | None:
    """M20: the best of their movement Powers."""
    powers = (power.term(power.aps, "M20") for power in working(state, who) if power.keys.speed)
    return max(powers, key=lambda each: each.value, default=None)


def affected(
    point: At, state: State, who: str | None, value: Workings, other: str | None, kind: str
) -> Workings:
    """E1: one of the four values, with the effects on whoever it belongs to."""
    if who is None:
        return value
    value = TRAITS.at(point, state, who, value, other=other, tags=[kind])
    return value.at_least(term(0, "", "E1"))


def given(value: int | None, name: str, otherwise: Workings, whose: str | None) -> Workings:
    return otherwise if value is None else term(value, f"{name} given", TABLE, whose)


def shift(columns: int) -> Workings:
    return when(columns, columns, "from the GM", TABLE)
