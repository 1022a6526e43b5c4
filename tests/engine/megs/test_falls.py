import pytest

from tests.engine.bare import refused
from tests.engine.megs.cast import brawl, distances, thug


def fall(height, total, rules=None, **options):
    fight = brawl(thug(body=4), **rules or {})
    return fight.do("fall", who="Thug", height=height, roll=total, **options)


@pytest.mark.parametrize(
    ("height", "number", "raps"), [("1ap", 13, 0), ("2ap", 11, 2), ("3ap", 9, 6), ("5ap", 5, 10)]
)
def test_k11_a_fall_attacks_with_twice_its_height(height, number, raps):
    impact = fall(height, 13).one("impact")
    assert (impact.success_number, impact.raps) == (number, raps)


@pytest.mark.parametrize(
    ("height", "aps"),
    [
        ("10ft", 0),
        ("11ft", 1),
        ("40ft", 2),
        ("80ft", 3),
        ("81ft", 4),
        ("150ft", 4),
        ("151ft", 5),
        ("100yd", 5),
        ("200yd", 6),
        ("220yd", 7),
        ("221yd", 8),
        ("880yd", 9),
        ("1760yd", 10),
        ("1761yd", 11),
        ("3521yd", 12),
        ("12m", 2),
        ("13m", 3),
    ],
)
def test_k11_a_height_is_the_first_step_that_reaches_it(height, aps):
    assert fall(height, 3).one("fall").height == aps


def test_k11_a_height_needs_its_unit():
    with refused(match="ft"):
        fall("30", 11)


def test_k11_a_fall_of_0_aps_does_no_harm():
    assert fall("10ft", 40).all("damage") == []


@pytest.mark.parametrize(
    ("height", "sharp", "lethal"),
    [("2ap", False, False), ("3ap", False, True), ("2ap", True, True)],
)
def test_k11_a_long_fall_or_a_sharp_landing_is_lethal(height, sharp, lethal):
    assert fall(height, 13, sharp=sharp).one("damage").lethal == lethal


@pytest.mark.parametrize(("limit", "height", "lethal"), [(2, "2ap", True), (4, "3ap", False)])
def test_k11_house_rule_lethal_fall_height(limit, height, lethal):
    assert fall(height, 13, {"lethal_fall_height": limit}).one("damage").lethal == lethal


def test_k11_a_fall_causes_no_knockback():
    assert distances(fall("5ap", 24)) == []


def test_k8_a_faller_may_raise_only_their_ov_and_rv():
    impact = fall("3ap", 11, hero="ov=2,rv=2").one("impact")
    assert (impact.success_number, impact.raps) == (11, 1)
    with refused("K8"):
        fall("3ap", 11, hero="ev=1")
