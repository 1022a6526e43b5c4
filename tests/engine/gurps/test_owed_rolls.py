"""Rolls that are answered later, lapse or are waived, and what the table played in their place."""

import pytest

from tests.engine.bare import refused
from tests.engine.gurps.duel import attack, conditions, duel, hurt, owed, strike


def test_an_attack_can_be_answered_one_roll_at_a_time():
    fight = duel()
    attack(fight)
    fight.roll(12)
    assert fight.owed == [("damage", "Ada", None)]
    fight.roll(4)
    assert (fight["Brute"].hp, fight.owed) == (4, [("knockdown", "Brute", 10)])


def test_late_damage_comes_off_what_is_left_by_then():
    fight = duel()
    attack(fight, defense="none")
    hurt(fight, 4)
    fight.roll(2)
    assert (fight["Brute"].hp, conditions(fight)) == (3, {"reeling"})


def test_a_roll_answers_the_oldest_that_matches():
    fight = duel()
    hurt(fight, 6, "Ada")
    strike(fight, 8, "cr")
    fight.roll(5, who="Brute")
    assert fight.owed == [("knockdown", "Ada", 10), ("balance", "Brute", 10)]


def test_a_roll_that_nobody_owes_is_refused():
    with refused(match="owed"):
        duel().roll(10)


def test_a_waived_roll_has_no_effect():
    fight = duel()
    hurt(fight, 6)
    fight.do("roll", waive=True)
    assert (conditions(fight), fight.owed) == (set(), [])


@pytest.mark.parametrize(
    ("change", "left"),
    [
        ("+prone", {"death", "knockdown", "consciousness", "recovery"}),
        ("-stunned", {"death", "knockdown", "consciousness", "balance"}),
        ("+unconscious", {"death"}),
        ("+dead", set()),
    ],
)
def test_a_roll_lapses_once_it_cannot_matter(change, left):
    fight = duel()
    fight.rule("Brute", "+stunned")
    strike(fight, 20, "cr")
    fight.next()
    fight.next()
    fight.rule("Brute", change)
    assert {kind for kind, _, _ in fight.owed} == left


def test_a_failed_knockdown_makes_the_balance_roll_lapse():
    fight = duel()
    strike(fight, 8, "cr")
    fight.roll(11, kind="knockdown")
    assert fight.owed == []


@pytest.mark.parametrize(
    ("outcome", "roll", "kinds"), [("miss", 10, []), ("critical", 10, ["damage"])]
)
def test_the_tables_outcome_stands_in_for_the_roll(outcome, roll, kinds):
    fight = duel()
    attack(fight, roll=roll, outcome=outcome)
    assert [kind for kind, _, _ in fight.owed] == kinds


def test_a_hit_needs_no_dice_when_the_table_gives_the_injury():
    fight = duel(dr=50)
    fight.attack("Ada", "Brute", outcome="hit", injury=6)
    assert (fight["Brute"].hp, fight["Brute"].shock) == (4, 4)
    assert fight.owed == [("knockdown", "Brute", 10)]


def test_the_tables_injury_replaces_the_sum_and_leaves_the_knockback():
    blow = strike(duel(), 16, "cr", injury=2)
    assert (blow.one("damage").amount, blow.one("knockback").distance) == (2, 2)


@pytest.mark.parametrize(("distance", "numbers"), [(0, []), (4, [7])])
def test_the_tables_distance_sets_the_balance_roll(distance, numbers):
    fight = duel(dr=50)
    strike(fight, 8, "cr", distance=distance)
    assert owed(fight, "balance") == numbers
