import pytest

from tests.engine.gurps.duel import conditions, duel, owed, strike


def yards(fight, basic, kind="cr"):
    return sum(knockback.distance for knockback in strike(fight, basic, kind).all("knockback"))


@pytest.mark.parametrize(
    ("st", "basic", "distance"), [(10, 7, 0), (10, 8, 1), (10, 23, 2), (3, 4, 4), (2, 4, 4)]
)
def test_g14_each_full_st_less_two_of_basic_damage_is_a_yard(st, basic, distance):
    assert yards(duel(st=st, dr=50), basic) == distance


@pytest.mark.parametrize(
    ("kind", "dr", "distance"),
    [
        ("cr", 0, 2),
        ("cut", 20, 2),
        ("cut", 19, 0),
        ("imp", 20, 0),
        ("burn", 0, 0),
        ("cr dkb", 0, 4),
        ("cr nkb", 0, 0),
    ],
)
def test_g14_knockback_comes_from_crushing_and_from_cuts_that_dr_stops(kind, dr, distance):
    assert yards(duel(dr=dr, hp=100), 20, kind) == distance


def test_g14_blunt_trauma_from_a_cut_is_still_a_cut_that_dr_stops():
    assert yards(duel(dr=20, flexible_dr=True), 20, "cut") == 2


@pytest.mark.parametrize(
    ("brute", "basic", "numbers"),
    [
        ({}, 7, []),
        ({"dx": 12}, 8, [12]),
        ({"dx": 12}, 24, [10]),
        ({"balance": 15}, 16, [14]),
        ({"perfect_balance": True}, 16, [13]),
    ],
)
def test_g14_balance_is_rolled_at_one_off_for_each_further_yard(brute, basic, numbers):
    fight = duel(dr=50, **brute)
    strike(fight, basic, "cr")
    assert owed(fight, "balance") == numbers


@pytest.mark.parametrize(("roll", "after"), [(10, set()), (11, {"prone"})])
def test_g14_a_failed_balance_roll_ends_prone(roll, after):
    fight = duel(dr=50)
    strike(fight, 8, "cr")
    fight.roll(roll)
    assert conditions(fight) == after


def test_g14_one_who_is_down_is_moved_and_owes_no_roll():
    fight = duel(dr=50)
    fight.rule("Brute", "+prone")
    assert (yards(fight, 16), fight.owed) == (2, [])


@pytest.mark.parametrize(("multiplier", "distance"), [(0, 0), (1, 2), (3, 6)])
def test_knockback_multiplier_is_on_the_yards(multiplier, distance):
    fight = duel(dr=50, rules={"knockback_multiplier": multiplier})
    assert yards(fight, 23) == distance
    assert owed(fight, "balance") == ([11 - distance] if distance else [])
