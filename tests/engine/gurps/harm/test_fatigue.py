import pytest

from tests.engine.gurps.duel import (
    SWORD,
    attack,
    conditions,
    dice_owed,
    duel,
    hurt,
    strike,
    to_defend,
    to_hit,
)


def spent(amount, **keys):
    fight = duel(**keys)
    fight.do("spend", who="Brute", amount=amount)
    return fight


@pytest.mark.parametrize(("amount", "after", "dodge"), [(8, set(), 9), (9, {"tired"}, 5)])
def test_g30_under_a_third_of_fp_halves_dodge(amount, after, dodge):
    fight = spent(amount, fp=12, dodge=9)
    assert (conditions(fight), to_defend(fight)) == (after, dodge)


def test_g30_the_reeling_and_tired_halve_dodge_twice():
    fight = spent(7, dodge=9)
    hurt(fight, 4)
    hurt(fight, 3)
    assert to_defend(fight) == 3


def test_g30_nobody_is_tired_in_version_1():
    assert to_defend(spent(9, rules={"rules_version": 1})) == 8


@pytest.mark.parametrize(
    ("amount", "fp", "hp", "out"),
    [
        (10, 0, 30, False),
        (13, -3, 27, False),
        (19, -9, 21, False),
        (20, -10, 20, True),
        (24, -10, 16, True),
    ],
)
def test_g30_fp_lost_below_zero_cost_hp_too(amount, fp, hp, out):
    brute = spent(amount, hp=30)["Brute"]
    assert (brute.fp, brute.hp, "unconscious" in brute.conditions) == (fp, hp, out)


def test_g30_with_g8_fatigue_damage_overdraws_in_the_same_way():
    fight = duel()
    strike(fight, 12, "fat")
    assert (fight["Brute"].fp, fight["Brute"].hp) == (-2, 8)


@pytest.mark.parametrize(("amount", "out"), [(10, True), (11, False)])
def test_g30_the_spent_wake_when_fp_is_above_zero(amount, out):
    fight = spent(20, hp=30)
    fight.do("heal", who="Brute", amount=amount, pool="fp")
    assert ("unconscious" in conditions(fight)) is out


@pytest.mark.parametrize(("roll", "out"), [(12, False), (13, True)])
def test_g30_a_turn_at_zero_fp_opens_with_a_will_roll(roll, out):
    fight = spent(10, will=12)
    fight.next()
    assert fight.owed == [("exhaustion", "Brute", 12)]
    fight.roll(roll)
    assert ("unconscious" in conditions(fight)) is out


@pytest.mark.parametrize("begun", [False, True])
def test_g30_doing_nothing_needs_no_will_roll(begun):
    fight = spent(10)
    if begun:
        fight.next()
    fight.act("Brute", "do-nothing")
    assert fight.owed == []


@pytest.mark.parametrize(("damage", "dice"), [("1d cut", "1d+2"), ("3d+1 cut", "3d+4")])
def test_g30_a_mighty_blow_is_two_or_one_a_die(damage, dice):
    fight = duel(SWORD | {"damage": damage})
    attack(fight, effort=("mighty",), defense="none")
    assert (dice_owed(fight), fight["Ada"].fp) == ([("Ada", dice)], 9)


@pytest.mark.parametrize(("master", "numbers"), [(False, [11, 8]), (True, [13, 11])])
def test_g30_a_flurry_helps_one_blow(master, numbers):
    fight = duel(ada={"master": master})
    assert [to_hit(fight, maneuver=("rapid-strike",), effort=("flurry",)), to_hit(fight)] == numbers
    assert fight["Ada"].fp == 9


def test_g30_a_feverish_defense_is_two_for_the_defenders_fp_at_once_or_late():
    fight = duel()
    assert to_defend(fight, effort=("feverish",)) == 10
    attack(fight)
    assert fight.roll(9, effort=("feverish",)).one("defense").target_number == 10
    assert (fight["Ada"].fp, fight["Brute"].fp) == (10, 8)


def test_g30_a_weapons_cost_is_paid_at_each_use():
    fight = duel(SWORD | {"cost": 2})
    to_hit(fight)
    attack(fight)
    assert fight["Ada"].fp == 6


@pytest.mark.parametrize("spell", [{"weapon": "Weapon"}, {"skill": 14, "cost": 3}])
@pytest.mark.parametrize(("roll", "fp"), [(4, 10), (14, 7), (15, 9), (18, 7)])
@pytest.mark.parametrize("late", [False, True])
def test_g30_what_a_spell_costs(spell, roll, fp, late):
    fight = duel({"skill": 14, "cost": 3})
    fight.act("Ada", "cast", roll=None if late else roll, **spell)
    if late:
        fight.roll(roll)
    assert fight["Ada"].fp == fp


def test_g30_a_machine_has_no_fatigue_to_lose():
    fight = duel(fp=0)
    strike(fight, 5, "fat")
    assert (fight["Brute"].hp, fight["Brute"].fp, conditions(fight)) == (10, 0, set())
