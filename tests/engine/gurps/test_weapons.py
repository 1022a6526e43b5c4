import pytest

from tests.engine.bare import character, given, refused
from tests.engine.gurps.duel import (
    SWORD,
    attack,
    conditions,
    dice_owed,
    duel,
    hurt,
    owed,
    to_hit,
)

HELD = SWORD | {"held": True}
BY_ST = """
1-2 1d-6 1d-5, 3-4 1d-5 1d-4, 5-6 1d-4 1d-3, 7-8 1d-3 1d-2, 9 1d-2 1d-1, 10 1d-2 1d, 11 1d-1 1d+1,
12 1d-1 1d+2, 13 1d 2d-1, 14 1d 2d, 15 1d+1 2d+1, 16 1d+1 2d+2, 17 1d+2 3d-1, 18 1d+2 3d,
19 2d-1 3d+1, 20 2d-1 3d+2, 21 2d 4d-1, 22 2d 4d, 23 2d+1 4d+1, 24 2d+1 4d+2, 25 2d+2 5d-1,
26 2d+2 5d, 27-28 3d-1 5d+1, 29-30 3d 5d+2, 31-32 3d+1 6d-1, 33-34 3d+2 6d, 35-36 4d-1 6d+1,
37-38 4d 6d+2, 39-44 4d+1 7d-1, 45-49 5d 7d+1, 50 5d+2 8d-1, 55 6d 8d+1, 60 7d-1 9d, 65 7d+1 9d+2,
70 8d 10d, 75 8d+2 10d+2, 80 9d 11d, 85 9d+2 11d+2, 90 10d 12d, 95-99 10d+2 12d+2, 100-109 11d 13d,
110-119 12d 14d, 200 21d 23d
"""


def dice_for(damage, st):
    fight = duel(SWORD | {"damage": damage}, ada={"st": st})
    attack(fight, defense="none")
    ((_, dice),) = dice_owed(fight)
    return dice


@pytest.mark.parametrize(("span", "thrust", "swing"), [row.split() for row in BY_ST.split(",")])
def test_g26_damage_by_st(span, thrust, swing):
    for st in map(int, span.split("-")):
        assert (dice_for("thr imp", st), dice_for("sw cut", st)) == (thrust, swing)


@pytest.mark.parametrize(("damage", "dice"), [("sw+1 cut", "2d"), ("thr-1 cr", "1d-1")])
def test_g26_a_weapons_adds_join_those_for_st(damage, dice):
    assert dice_for(damage, 13) == dice


@pytest.mark.parametrize(("usual", "first"), [(False, 14), (True, 12)])
def test_g26_the_default_weapon_is_the_last_then_the_usual_then_the_first(usual, first):
    weapons = {
        "Sword": SWORD,
        "Axe": SWORD | {"skill": 12, "usual": usual},
        "Knife": SWORD | {"skill": 11},
    }
    fight = given("gurps", character("Ada", weapons), character("Brute"))
    assert [to_hit(fight), to_hit(fight, weapon="Knife"), to_hit(fight)] == [first, 11, 11]


@pytest.mark.parametrize("row", [3, 8, 9])
def test_g26_a_lost_weapon_takes_a_turn_to_ready(row):
    fight = duel(HELD)
    attack(fight, roll=18, critical_roll=row)
    with refused("G26"):
        attack(fight)
    fight.act("Ada", "ready", weapon="Weapon")
    assert (to_hit(fight), fight.status["round"], conditions(fight, "Ada")) == (14, 3, set())


def test_g26_an_attack_with_a_lost_weapon_can_be_forced():
    fight = duel(HELD)
    fight.rule("Ada", "+weapon-dropped")
    assert to_hit(fight, force="on a lanyard") == 14


@pytest.mark.parametrize(
    ("weapon", "version", "roll", "parts"),
    [
        (HELD, 2, 11, {"weapon-dropped": ["Weapon"]}),
        (HELD, 2, 10, {}),
        (SWORD, 2, 11, {}),
        (HELD, 1, 11, {}),
    ],
)
def test_g26_a_failed_knockdown_roll_drops_what_is_held(weapon, version, roll, parts):
    fight = duel(weapon, rules={"rules_version": version})
    hurt(fight, 6, "Ada")
    fight.roll(roll)
    assert fight["Ada"].parts == parts


def gun(shots, rof=3):
    return duel({"skill": 12, "damage": "1d pi", "range": "100", "rof": rof, "shots": shots})


def fire(fight, shots, **options):
    return attack(fight, **{"range": "2", "shots": shots, "roll": 16} | options)


def left(fight):
    return fight["Ada"].rounds["Weapon"]


@pytest.mark.parametrize(("shots", "after"), [("30(3)", 27), ("30+1", 28)])
def test_g26_each_shot_uses_a_round(shots, after):
    fight = gun(shots)
    fire(fight, 3)
    assert left(fight) == after


def test_g26_a_shot_that_the_weapon_does_not_hold_is_refused():
    fight = gun("5(3)")
    fire(fight, 3)
    with refused("G26"):
        fire(fight, 3)
    fire(fight, 3, force="miscounted")
    assert left(fight) == 0


@pytest.mark.parametrize(
    ("shots", "rounds"), [("6(3)", [3, 3, 6, 6, 6, 6]), ("6(3i)", [3, 3, 4, 4, 4, 5])]
)
def test_g26_reloading_takes_its_turns(shots, rounds):
    fight = gun(shots)
    fire(fight, 3)
    for expected in rounds:
        fight.act("Ada", "reload")
        assert left(fight) == expected


def test_g26_with_g4_a_shell_is_one_round_and_nine_shots():
    fight = gun("5(3i)", rof="3x9")
    with refused("G4"):
        fire(fight, 4)
    shot = fire(fight, 2, roll=10, defense="none").one("attack")  # 18 shots are +4.
    assert (shot.target_number, len(owed(fight, "damage")), left(fight)) == (16, 7, 3)


def test_g26_a_late_roll_uses_no_more_rounds():
    fight = gun("6(3)")
    fire(fight, 2, roll=None)
    fight.roll(16)
    assert left(fight) == 4


@pytest.mark.parametrize(("option", "rounds"), [("", 5), ("--rested", 6)])
def test_g26_rounds_carry_between_fights_until_a_rest(gm, option, rounds):
    gm.play("""
        campaign new Duels --system gurps
        character add Ada
        character add Brute
        weapon add Ada Pistol skill=12 damage="2d pi" range=100 shots=6
        fight start Yard Ada Brute
        attack Ada Brute --range 2 --roll 15
        fight end
    """)
    gm(f"fight start Hall Ada Brute {option}")
    assert gm("status")["combatants"]["Ada"]["rounds"] == {"Pistol": rounds}


def test_g2_a_shot_inside_the_minimum_range_is_refused():
    mortar = {"skill": 18, "damage": "5d cr", "range": "30-150"}
    with refused("G2"):
        attack(duel(mortar), range=[29])
    assert to_hit(duel(mortar), range=[30]) == 18 - 7


SPELL = {"skill": 14, "damage": "1d-1 burn", "per_point": 1}


@pytest.mark.parametrize(
    ("keys", "energy", "dice", "fp"),
    [
        ({}, 3, "3d-3", 7),
        ({"per_point": 2}, 4, "2d-2", 6),
        ({"discount": 2}, 3, "3d-3", 9),
        ({"discount": 2}, 1, "1d-1", 10),
    ],
)
def test_g30_energy_buys_dice_and_is_paid_for(keys, energy, dice, fp):
    fight = duel(SPELL | keys)
    attack(fight, defense="none", energy=energy)
    assert (dice_owed(fight), fight["Ada"].fp) == ([("Ada", dice)], fp)


def test_g30_a_spell_that_rides_on_a_touch_buys_only_its_own_dice():
    fight = duel(SPELL | {"damage": "1d cr", "follow_up": "1d+1 burn"})
    attack(fight, defense="none", energy=2, damage=1)
    assert dice_owed(fight) == [("Ada", "2d+2")]


@pytest.mark.parametrize(
    ("weapon", "energy"), [(SPELL, None), (SPELL | {"per_point": 2}, 3), (SWORD, 2)]
)
def test_g30_energy_must_suit_the_weapon(weapon, energy):
    with refused("G30"):
        attack(duel(weapon), energy=energy)
