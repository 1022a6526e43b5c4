"""What version 2 puts right, beside what version 1 did."""

import pytest

from tests.engine.bare import character, given, refused
from tests.engine.gurps.duel import (
    BOLT,
    SWORD,
    attack,
    conditions,
    duel,
    hurt,
    strike,
    to_defend,
    to_hit,
)

OLD = {"rules_version": 1}
MOVING = {"maneuver": ("move-and-attack",)}
TELEGRAPHIC = {"maneuver": ("telegraphic",)}


def by_version(old, new):
    return pytest.mark.parametrize(("rules", "expected"), [(OLD, old), ({}, new)], ids=["v1", "v2"])


@by_version(True, False)
def test_g3_a_telegraphic_critical_is_judged_without_the_bonus(rules, expected):
    assert attack(duel(rules=rules), roll=6, **TELEGRAPHIC).one("attack").critical is expected


@by_version(19, 18)
def test_g3_a_telegraphic_attack_gains_nothing_from_evaluate(rules, expected):
    fight = duel(rules=rules)
    fight.act("Ada", "evaluate")
    assert to_hit(fight, **TELEGRAPHIC) == expected


@by_version(19, 16)
def test_g3_an_attack_on_the_move_loses_its_aim(rules, expected):
    fight = duel(BOLT | {"acc": 3}, rules=rules)
    fight.act("Ada", "aim")
    assert to_hit(fight, range="2", **MOVING) == expected


@pytest.mark.parametrize(("rules", "bulk", "number"), [({}, -1, 16), ({}, -5, 13), (OLD, -5, 16)])
def test_g3_a_shot_on_the_move_takes_the_worse_of_two_and_bulk(rules, bulk, number):
    assert to_hit(duel(BOLT | {"bulk": bulk}, rules=rules), range="2", **MOVING) == number


@pytest.mark.parametrize(
    ("choice", "number"), [({"defense": "parry"}, 10), ({"retreat": True}, 11)]
)
def test_g3_an_attack_on_the_move_forbids_parry_and_retreat_for_a_turn(choice, number):
    old, forced, later = (duel(parry=10, rules=rules) for rules in (OLD, {}, {}))
    for fight in (old, forced, later):
        fight.attack("Brute", "Ada", roll=12, **MOVING)
    with refused("G3"):
        attack(later, **choice)
    later.act("Brute", "do-nothing")
    assert to_defend(later, **choice) == number
    assert to_defend(forced, force="agreed", **choice) == number
    assert to_defend(old, **choice) == number


def braced(rules=None, **options):
    fight = duel(parry=10, block=9, rules=rules)
    fight.act("Brute", "all-out-defense", **options)
    return fight


def test_g5_all_out_defense_helps_only_the_kind_that_was_named():
    fight = braced(defense="parry")
    assert [to_defend(fight), to_defend(fight, defense="parry", same_turn=True)] == [8, 12]


@by_version([11, 10], [11, 8])
def test_g5_all_out_defense_otherwise_helps_the_first_kind_used(rules, expected):
    fight = braced(rules)
    assert [to_defend(fight, defense="block"), to_defend(fight, same_turn=True)] == expected


@pytest.mark.parametrize(("second", "hp"), [(10, 10), (11, 7)])
def test_g5_a_double_defense_gives_a_second_roll_and_no_bonus(second, hp):
    fight = braced(defense="double")
    rolls = attack(fight, defense_roll=9, second_defense_roll=second, damage=2).all("defense")
    assert [(each.defense, each.target_number) for each in rolls] == [("dodge", 8), ("parry", 10)]
    assert (fight["Brute"].hp, fight.owed) == (hp, [])


def test_g5_a_double_defense_needs_no_second_roll_after_a_success():
    fight = braced(defense="double")
    attack(fight, defense_roll=8)
    assert fight.owed == []


def test_g5_a_late_second_defense_may_be_any_other_kind():
    fight = braced(defense="double")
    attack(fight, defense_roll=9)
    with refused("G5"):
        fight.roll(9, defense="dodge")
    assert fight.roll(9, defense="block").one("defense").target_number == 9
    assert fight.owed == []


def test_g5_a_retreat_helps_both_halves_of_a_double_defense():
    blow = attack(braced(defense="double"), retreat=True, defense_roll=12, second_defense_roll=11)
    assert [each.target_number for each in blow.all("defense")] == [11, 11]


@by_version([11, 8, 8], [11, 11, 8])
def test_g5_a_retreat_counts_against_that_foe_until_the_next_turn(rules, expected):
    fight = duel(rules=rules)
    blows = ({"retreat": True}, {"same_turn": True}, {})
    assert [to_defend(fight, **each) for each in blows] == expected


def test_g5_there_is_one_retreat_a_turn_and_it_is_from_one_foe():
    foes = (character(name, {"Sword": SWORD}, speed=7) for name in ("Ada", "Cutler"))
    fight = given("gurps", *foes, character("Brute"))
    attack(fight, retreat=True, defense_roll=8)
    with refused("G5"):
        fight.attack("Cutler", "Brute", roll=10, retreat=True)
    fight.attack("Cutler", "Brute", roll=10)
    assert fight.owed == [("defense", "Brute", 8)]


@pytest.mark.parametrize(
    ("state", "number"), [("stunned", 7), ("kneeling", 9), ("sitting", 9), ("grappled", 10)]
)
def test_g5_some_cannot_retreat_unless_it_is_forced(state, number):
    fight = duel()
    fight.rule("Brute", f"+{state}")
    with refused("G5"):
        attack(fight, retreat=True)
    assert to_defend(fight, retreat=True, force="agreed") == number


def test_g5_the_stunned_could_retreat_in_version_1():
    fight = duel(rules=OLD)
    fight.rule("Brute", "+stunned")
    assert to_defend(fight, retreat=True) == 7


@pytest.mark.parametrize(
    ("rules", "hp", "crippled"), [({}, 39, True), ({}, 40, False), (OLD, 39, False)]
)
def test_g8_injury_over_a_tenth_of_hp_cripples_an_eye(rules, hp, crippled):
    fight = duel(hp=hp, rules=rules)
    strike(fight, 1, "pi", location="eye")  # 4 injury.
    assert ("crippled" in conditions(fight)) is crippled


@pytest.mark.parametrize(
    ("rules", "basic", "kind", "shock"),
    [({}, 3, "cr", 6), ({}, 5, "cr", 8), ({}, 3, "pi", 3), (OLD, 3, "cr", 3)],
)
def test_g8_crushing_the_groin_doubles_shock_to_at_most_eight(rules, basic, kind, shock):
    fight = duel(rules=rules)
    strike(fight, basic, kind, location="groin")
    assert fight["Brute"].shock == shock


@by_version(12, 9)
def test_g9_shock_comes_off_an_act(rules, expected):
    fight = duel(rules=rules)
    hurt(fight, 3)
    assert fight.act("Brute", "climb", skill=12, roll=9).one("check").target_number == expected


def test_g9_shock_does_not_come_off_the_other_partys_roll():
    fight = duel()
    hurt(fight, 3)
    contest = fight.act("Ada", "feint", against="Brute", roll=9, other_roll=9).one("contest")
    assert contest.target_number == 14


def test_g9_shock_does_not_come_off_a_contest_of_st():
    fight = duel()
    attack(fight, maneuver=("grapple",), defense="none")
    hurt(fight, 3)
    assert fight.act("Brute", "break-free", roll=9).one("check").target_number == 10


def recovered(rules=None):
    fight = duel(rules=rules)
    fight.rule("Brute", "+stunned")
    fight.next()
    fight.next()
    fight.roll(10, kind="recovery")
    return fight


@by_version([8, 8], [4, 8])
def test_g11_the_penalty_outlasts_the_stun_until_their_next_turn(rules, expected):
    fight = recovered(rules)
    assert [to_defend(fight), to_defend(fight)] == expected


def test_g11_the_ban_on_retreat_outlasts_the_stun():
    with refused("G11"):
        attack(recovered(), retreat=True)
    assert to_defend(recovered(OLD), retreat=True) == 11


@pytest.mark.parametrize("maneuver", ["ready", "reload", "feint", "cast"])
def test_g13_an_act_with_nothing_to_act_on_still_takes_a_turn(maneuver):
    fight = duel()
    assert [event.type for event in fight.act("Ada", maneuver).events] == ["acted"]
    fight.act("Ada", maneuver)
    assert fight.status["round"] == 2
