import pytest

from tests.engine.bare import refused
from tests.engine.gurps.duel import attack, duel, owed, strike, to_hit

WINGED = {"location.wing": "arm -3 6-7", "dr.wing": 2}


def injury(fight, basic, kind, **options):
    return strike(fight, basic, kind, **options).one("damage").amount


def test_g32_a_bodys_own_location_has_its_own_penalty():
    assert to_hit(duel(**WINGED), location="wing") == 11


@pytest.mark.parametrize(("roll", "location"), [(6, "wing"), (7, "wing"), (13, "left-leg")])
def test_g32_a_bodys_own_location_takes_its_random_rolls(roll, location):
    blow = strike(duel(**WINGED), 3, location="random", location_roll=roll)
    assert blow.one("damage").location == location


@pytest.mark.parametrize(
    ("basic", "amount", "parts"), [(5, 3, {}), (12, 6, {"crippled": ["wing"]})]
)
def test_g32_it_has_its_own_dr_and_is_wounded_as_the_standard_one(basic, amount, parts):
    fight = duel(**WINGED)
    assert (injury(fight, basic, "imp", location="wing"), fight["Brute"].parts) == (amount, parts)


@pytest.mark.parametrize("location", ["leg", "left-leg"])
def test_g32_a_location_that_the_body_lacks_cannot_be_hit(location):
    fight = duel(**{"location.leg": "none"})
    with refused("G32"):
        attack(fight, location=location)
    assert strike(fight, 3, location="random", location_roll=6).one("damage").location == "torso"


@pytest.mark.parametrize(
    ("lack", "location", "basic", "kind", "amount", "knockdown"),
    [
        ("no_vitals", "vitals", 2, "imp", 4, []),
        ("no_vitals", "vitals", 3, "imp", 6, [10]),
        ("no_vitals", "groin", 6, "cr", 6, [10]),
        ("no_brain", "skull", 5, "cr", 3, []),
        ("no_brain", "skull", 6, "cor", 6, [10]),
        ("no_brain", "eye", 1, "pi", 1, []),
        ("no_brain", "eye", 3, "imp", 6, [10]),
    ],
)
def test_g32_a_body_with_no_vitals_or_no_brain(lack, location, basic, kind, amount, knockdown):
    fight = duel(**{lack: True})
    assert injury(fight, basic, kind, location=location) == amount
    assert owed(fight, "knockdown") == knockdown


def test_g32_with_g8_no_vitals_is_no_double_shock_from_the_groin():
    fight = duel(no_vitals=True)
    strike(fight, 3, location="groin")
    assert fight["Brute"].shock == 3


@pytest.mark.parametrize(("basic", "amount"), [(2, 0), (3, 1), (6, 2), (7, 3)])
def test_g32_damage_reduction_divides_injury_rounding_up(basic, amount):
    assert injury(duel(damage_reduction=3, dr=2), basic, "cut") == amount


@pytest.mark.parametrize(("kind", "amount"), [("cut", 9), ("burn", 3)])
def test_g32_a_vulnerability_multiplies_what_penetrates(kind, amount):
    assert injury(duel(dr=2, **{"vulnerable.cut": 2}), 5, kind) == amount


@pytest.mark.parametrize(
    ("divisor", "steps", "dr"),
    [(100, 1, 3), (10, 1, 6), (5, 1, 10), (3, 1, 15), (2, 1, 30), (10, 2, 10), (2, 3, 30)],
)
def test_g32_hardened_lessens_a_divisor_by_steps(divisor, steps, dr):
    fight = duel({"skill": 14, "damage": f"6d({divisor}) pi"}, dr=30, hardened=steps)
    blow = attack(fight, defense="none", damage=35)
    assert blow.one("damage").amount == 35 - dr


@pytest.mark.parametrize(
    ("dr", "basic", "kind", "amount"),
    [("4/2*", 5, "pi", 1), ("4/2*", 5, "cr", 3), ("12/6*", 10, "pi", 1), ("12/6", 10, "pi", 0)],
)
def test_g32_split_and_flexible_dr_is_read_as_written(dr, basic, kind, amount):
    assert injury(duel(dr=dr), basic, kind) == amount
