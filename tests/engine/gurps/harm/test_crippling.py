import pytest

from tests.engine.bare import refused
from tests.engine.gurps.duel import conditions, duel, strike, to_hit


@pytest.mark.parametrize(
    ("roll", "part"),
    [
        (6, "right leg"),
        (7, "right leg"),
        (8, "right arm"),
        (12, "left arm"),
        (13, "left leg"),
        (14, "left leg"),
    ],
)
def test_g31_a_random_limb_has_a_side(roll, part):
    fight = duel()
    strike(fight, 6, location="random", location_roll=roll)
    assert fight["Brute"].parts == {"crippled": [part]}


@pytest.mark.parametrize(("location", "number"), [("left-arm", 12), ("right-foot", 10)])
def test_g31_a_side_is_no_harder_to_hit(location, number):
    assert to_hit(duel(), location=location) == number


def test_g31_every_crippled_part_is_named():
    fight = duel(hp=12)
    strike(fight, 5, location="left-hand")
    strike(fight, 7, location="right-arm")
    assert fight["Brute"].parts == {"crippled": ["left hand", "right arm"]}


@pytest.mark.parametrize(
    ("version", "location", "basic", "falls"),
    [
        (2, "leg", 6, True),
        (2, "left-foot", 4, True),
        (2, "leg", 5, False),
        (2, "arm", 6, False),
        (1, "leg", 6, False),
    ],
)
def test_g31_a_crippled_leg_or_foot_fells_its_owner(version, location, basic, falls):
    fight = duel(rules={"rules_version": version})
    strike(fight, basic, location=location)
    assert ("prone" in conditions(fight)) is falls


def test_g31_the_lame_cannot_stand_unless_it_is_forced():
    fight = duel()
    strike(fight, 6, location="left-leg")
    with refused("G31"):
        fight.act("Brute", "stand")
    fight.act("Brute", "stand", force="a crutch")
    assert conditions(fight) == {"crippled"}
