import pytest

from tests.engine.gurps.duel import attack, conditions, duel, hurt, owed, to_defend


@pytest.mark.parametrize(
    ("trait", "numbers"),
    [
        ({"hard_to_kill": 2}, [10, 12, 9, 10]),
        ({"hard_to_subdue": 2}, [10, 10, 11, 10]),
        ({"fit": 2}, [12, 12, 11, 12]),
        ({"fit": -1}, [9, 9, 8, 9]),
        ({"low_pain_threshold": True}, [6, 10, 9, 10]),
    ],
)
def test_g33_each_trait_changes_only_its_own_ht_rolls(trait, numbers):
    fight = duel(**trait)
    hurt(fight, 20)
    fight.rule("Brute", "+stunned")
    fight.next()
    fight.next()
    kinds = ("knockdown", "death", "consciousness", "recovery")
    assert [owed(fight, kind) for kind in kinds] == [[number] for number in numbers]


def test_g33_with_g19_fitness_helps_against_an_affliction():
    fight = duel({"skill": 14, "affliction": 1}, fit=1)
    attack(fight, defense="none")
    assert owed(fight, "resist") == [11]


@pytest.mark.parametrize(("injuries", "shock"), [([1], 2), ([3], 6), ([5], 8), ([2, 1], 6)])
def test_g33_a_low_pain_threshold_doubles_shock_to_at_most_eight(injuries, shock):
    fight = duel(low_pain_threshold=True)
    for injury in injuries:
        hurt(fight, injury)
    assert fight["Brute"].shock == shock


@pytest.mark.parametrize(("injury", "dead"), [(19, False), (20, True)])
def test_g33_the_unnatural_die_at_minus_hp_with_no_roll(injury, dead):
    fight = duel(unnatural=True)
    hurt(fight, injury)
    assert ("dead" in conditions(fight), owed(fight, "death")) == (dead, [])


def test_g33_the_last_threshold_of_the_unnatural_is_death():
    fight = duel(unnatural=True)
    hurt(fight, 12)
    assert fight["Brute"].threshold == {"at": -10, "what": "dead"}


@pytest.mark.parametrize(
    ("keys", "dodge"), [({}, 9), ({"dodge": 8}, 8), ({"rules": {"rules_version": 1}}, 8)]
)
def test_g33_combat_reflexes_add_to_a_dodge_that_the_sheet_does_not_give(keys, dodge):
    assert to_defend(duel(combat_reflexes=True, **keys)) == dodge
