import pytest

from tests.engine.bare import refused
from tests.engine.megs.cast import brawl, punch, thug


@pytest.mark.parametrize(
    ("hero", "number", "raps", "left"),
    [
        ("av=1", 7, 4, (19, 20)),
        ("ev=1", 9, 6, (19, 20)),
        ("ov=1", 11, 3, (20, 19)),
        ("rv=1", 9, 3, (20, 19)),
        ("av=6,ev=8,ov=4,rv=12", 7, 8, (6, 4)),
    ],
)
def test_m7_each_side_pays_to_raise_its_own_values(hero, number, raps, left):
    fight = brawl()
    attack = punch(18, fight, hero=hero).one("attack")
    assert (attack.success_number, attack.raps) == (number, raps)
    assert (fight["Anvil"].hero_points, fight["Thug"].hero_points) == left


@pytest.mark.parametrize("hero", ["av=7", "ev=9", "ov=5", "rv=13"])
def test_m7_points_at_most_double_a_value(hero):
    with refused("M7"):
        punch(18, hero=hero)


def test_m7_points_are_spent_even_on_a_miss():
    fight = brawl()
    assert not punch(3, fight, hero="av=1,ev=2,ov=3,rv=4").one("attack").hit
    assert (fight["Anvil"].hero_points, fight["Thug"].hero_points) == (17, 13)


def test_m7_points_last_for_one_roll():
    fight = brawl()
    punch(3, fight, hero="av=6")
    assert punch(3, fight).one("attack").success_number == 9


def test_m7_nobody_spends_more_than_they_have():
    fight = brawl(thug(hero_points=3))
    with refused("M7"):
        punch(18, fight, hero="ov=2,rv=2")
    punch(18, fight, hero="ov=2,rv=1")
    assert fight["Thug"].hero_points == 0


def test_m7_force_allows_more_than_double():
    fight = brawl()
    assert punch(18, fight, hero="av=7", force="a last stand").one("attack").success_number == 3
    assert fight["Anvil"].hero_points == 13


def test_m7_any_action_can_take_points_from_both_sides():
    fight = brawl()
    check = fight.act("Anvil", "grapple", against="Thug", roll=18, hero="ev=1,ov=1").one("check")
    assert (check.success_number, check.raps) == (11, 4)
    assert (fight["Anvil"].hero_points, fight["Thug"].hero_points) == (19, 19)


def test_m7_in_a_multi_attack_the_owner_of_the_best_value_pays_for_it():
    fight = brawl(thug(), thug("Runner", dex=6, body=8))
    punch(3, fight, also=["Runner"], hero="ov=6,rv=1")
    assert (fight["Thug"].hero_points, fight["Runner"].hero_points) == (19, 14)
