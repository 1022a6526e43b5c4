import pytest

from tests.engine.bare import character, given, refused
from tests.engine.megs.cast import brawl, distances, punch, thug


def throw(total, fight=None, **options):
    return punch(total, fight, weapon="Disc", **options)


@pytest.mark.parametrize(("bounces", "number", "raps"), [(1, 11, 18), (2, 13, 16), (3, 15, 14)])
def test_m14_each_bounce_is_an_ov_column_and_a_tenth_of_the_raps(bounces, number, raps):
    attack = throw(number, bounce=["wall"] * bounces, ev=20, rv=0).one("attack")
    assert (attack.success_number, attack.raps) == (number, raps)


def test_m14_raps_are_rounded_down():
    assert throw(24, bounce=["wall"]).one("damage").amount == 4


@pytest.mark.parametrize("bounces", [10, 11])
def test_m14_ten_bounces_leave_nothing(bounces):
    blow = throw(90, bounce=["wall"] * bounces)
    assert (blow.one("attack").hit, blow.one("attack").raps, distances(blow)) == (True, 0, [])


def test_m14_each_bounce_is_an_event_even_on_a_miss():
    bounces = throw(3, bounce=["wall", "ceiling"]).all("bounce")
    assert [each.surface for each in bounces] == ["wall", "ceiling"]


def test_m14_each_relay_is_an_ov_column_and_costs_no_raps():
    blow = throw(15, bounce=["wall"], via=["mirror", "camera"], ev=20, rv=0)
    assert (blow.one("attack").success_number, blow.one("attack").raps) == (15, 18)
    assert blow.all("sense") == []


def test_m14_a_dodge_gives_nothing_against_a_bounce():
    fight = brawl()
    fight.act("Thug", "dodge")
    assert throw(3, fight, bounce=["wall"]).one("attack").success_number == 11


def test_m14_only_weapon_ranged_can_bounce():
    with refused("M14"):
        punch(21, bounce=["wall"])


def test_m14_a_ranged_mental_attack_cannot_bounce():
    fight = given("megs", character("Anvil", {"Disc": {"kind": "mental", "ranged": "yes"}}), thug())
    with refused("M14"):
        throw(21, fight, bounce=["wall"])


def test_m14_force_lets_anything_bounce():
    assert punch(21, bounce=["wall"], force="rubber arms").one("attack").raps == 3


def test_m14_house_rule_ricochet_off_forbids_bounces():
    with refused("M14"):
        throw(21, brawl(ricochet="off"), bounce=["wall"])
    assert throw(21, brawl(ricochet="on"), bounce=["wall"]).one("attack").hit


def test_m14_knockback_on_purpose_uses_the_raps_that_are_left():
    assert distances(throw(24, bounce=["wall"], knockback=True)) == [2]


def test_m14_knockback_as_a_side_effect_is_not_cut_by_the_bounce():
    assert distances(throw(24, bounce=["wall"])) == [3]
