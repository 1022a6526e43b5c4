import pytest

from tests.engine.bare import refused
from tests.engine.gurps.duel import attack, duel, owed, to_hit

GUN = {"skill": 14, "damage": "2d pi", "range": "100", "rof": 400, "rcl": 2}


def burst(fight, **options):
    return attack(fight, range="2", **{"shots": 4} | options)


@pytest.mark.parametrize(
    ("bonus", "fewest", "most"),
    [
        (0, 1, 4),
        (1, 5, 8),
        (2, 9, 12),
        (3, 13, 16),
        (4, 17, 24),
        (5, 25, 49),
        (6, 50, 99),
        (7, 100, 199),
        (8, 200, 399),
    ],
)
def test_g4_many_shots_add_to_the_roll(bonus, fewest, most):
    fight = duel(GUN)
    assert {to_hit(fight, range="2", shots=shots) for shots in (fewest, most)} == {14 + bonus}


def test_g4_no_more_shots_than_rof():
    with refused("G4"):
        burst(duel(GUN | {"rof": 3}))


@pytest.mark.parametrize(("roll", "hits"), [(15, 0), (14, 1), (13, 1), (12, 2), (8, 4), (5, 4)])
def test_g4_each_full_rcl_of_margin_is_a_hit_up_to_the_shots(roll, hits):
    fight = duel(GUN)
    burst(fight, roll=roll, defense="none")
    assert len(owed(fight, "damage")) == hits


def test_g4_a_four_that_is_over_the_target_number_is_one_hit():
    fight = duel(GUN | {"skill": 3})
    burst(fight, roll=4)
    assert len(owed(fight, "damage")) == 1


@pytest.mark.parametrize(("dodge", "roll", "hits"), [(8, 9, 4), (8, 8, 3), (8, 6, 1), (4, 4, 0)])
def test_g4_a_dodge_avoids_one_hit_and_its_margin_or_all_on_a_critical(dodge, roll, hits):
    fight = duel(GUN, dodge=dodge)
    burst(fight, roll=8, defense_roll=roll)
    assert len(owed(fight, "damage")) == hits


def test_g4_each_hit_has_its_own_damage_and_meets_dr():
    shots = burst(duel(GUN, dr=4, hp=30), defense="none", damage=[3, 7, 12])
    assert [damage.amount for damage in shots.all("damage")] == [0, 3, 8]


def test_g4_damage_that_is_not_given_is_owed_hit_by_hit():
    fight = duel(GUN, hp=30)
    burst(fight, defense="none", damage=[3])
    fight.roll(5)
    assert (fight["Brute"].hp, len(owed(fight, "damage"))) == (22, 1)
    fight.roll(7)
    assert (fight["Brute"].hp, fight.owed) == (15, [])


def test_g4_each_hit_has_its_own_random_location():
    options = {"location": "random", "location_roll": [8, 17], "damage": [3, 3]}
    shots = burst(duel(GUN, hp=30), roll=12, defense="none", **options)
    assert [damage.location for damage in shots.all("damage")] == ["right-arm", "neck"]


def test_g4_with_r10_every_hit_is_weakened():
    shots = burst(duel(GUN, hp=30), bounce=("wall",), defense="none", damage=[10, 5])
    assert [damage.basic for damage in shots.all("damage")] == [9, 4]
