"""Shock, knockdown, stun and dying."""

import pytest

from tests.engine.bare import refused
from tests.engine.gurps.duel import attack, conditions, duel, hurt, owed, strike, to_defend, to_hit


@pytest.mark.parametrize(
    ("hp", "injury", "shock"), [(5, 2, 2), (19, 3, 3), (10, 5, 4), (20, 5, 2), (30, 2, 0)]
)
def test_g9_shock_is_injury_scaled_by_hp(hp, injury, shock):
    fight = duel(hp=hp)
    strike(fight, injury)
    assert fight["Brute"].shock == shock


def test_g9_shock_adds_up_to_four():
    fight = duel()
    shocks = []
    for amount in (1, 2, 2):
        hurt(fight, amount)
        shocks.append(fight["Brute"].shock)
    assert shocks == [1, 3, 4]


def test_g9_shock_lasts_through_the_victims_next_turn():
    fight = duel()
    strike(fight, 3)
    turns = (False, True, False)
    assert [to_hit(fight, "Brute", same_turn=same) for same in turns] == [11, 11, 14]


def test_g9_shock_ends_with_a_turn_that_is_passed_over():
    fight = duel()
    strike(fight, 3)
    to_hit(fight)
    assert fight["Brute"].shock == 0


def test_g9_shock_taken_after_acting_lasts_through_the_next_turn():
    fight = duel()
    to_hit(fight, "Brute")
    strike(fight, 3, interrupt=True)
    assert [to_hit(fight, "Brute"), to_hit(fight, "Brute")] == [11, 14]


def test_g9_old_shock_ends_though_new_shock_is_taken_in_that_turn():
    fight = duel()
    strike(fight, 2)
    to_hit(fight, "Brute")
    strike(fight, 1, interrupt=True)
    assert to_hit(fight, "Brute") == 13


def test_g9_high_pain_threshold_feels_no_shock():
    fight = duel(high_pain_threshold=True)
    strike(fight, 4)
    assert to_hit(fight, "Brute") == 14


@pytest.mark.parametrize(
    ("location", "basic", "kind", "numbers"),
    [
        ("torso", 6, "cr", []),
        ("torso", 7, "cr", [10]),
        ("hand", 5, "cr", [10]),
        ("neck", 1, "cr", []),
        ("groin", 1, "cr", []),
        ("face", 1, "cr", [10]),
        ("skull", 2, "cr", []),
        ("skull", 3, "cr", [10]),
        ("eye", 1, "pi", [0]),
        ("vitals", 2, "pi", [10]),
        ("face", 7, "cr", [5]),
        ("groin", 7, "cr", [5]),
        ("vitals", 3, "pi", [5]),
        ("skull", 4, "cr", [0]),
        ("eye", 2, "pi", [0]),
    ],
)
def test_g10_a_major_wound_or_shock_to_the_head_or_vitals_owes_knockdown(
    location, basic, kind, numbers
):
    fight = duel(hp=12)
    strike(fight, basic, kind, location=location)
    assert owed(fight, "knockdown") == numbers


@pytest.mark.parametrize("brute", [{"hp": 30}, {"high_pain_threshold": True}])
def test_g10_a_hit_to_the_face_that_causes_no_shock_owes_nothing(brute):
    fight = duel(**brute)
    strike(fight, 2, location="face")
    assert fight.owed == []


def test_g10_a_hit_to_the_face_counts_when_shock_is_already_at_four():
    fight = duel()
    hurt(fight, 4)
    strike(fight, 1, location="face")
    assert owed(fight, "knockdown") == [10]


def test_g10_high_pain_threshold_adds_three():
    fight = duel(ht=11, high_pain_threshold=True)
    hurt(fight, 6)
    assert owed(fight, "knockdown") == [14]


@pytest.mark.parametrize(
    ("ht", "roll", "after"),
    [
        (10, 10, set()),
        (10, 11, {"stunned", "prone"}),
        (10, 14, {"stunned", "prone"}),
        (10, 15, {"unconscious", "prone"}),
        (15, 17, {"unconscious", "prone"}),
        (16, 17, {"stunned", "prone"}),
    ],
)
def test_g10_a_failed_knockdown_stuns_or_knocks_out(ht, roll, after):
    fight = duel(ht=ht)
    strike(fight, 6)
    fight.roll(roll)
    assert conditions(fight) == after


@pytest.mark.parametrize(
    ("rule", "location", "basic", "number"),
    [("major", "face", 1, 10), ("always", "face", 1, 5), ("always", "skull", 3, 0)],
)
def test_knockdown_penalty_decides_whether_minor_wounds_take_it(rule, location, basic, number):
    fight = duel(rules={"knockdown_penalty": rule})
    strike(fight, basic, location=location)
    assert owed(fight, "knockdown") == [number]


def test_g11_the_stunned_cannot_attack_unless_forced():
    fight = duel()
    fight.rule("Ada", "+stunned")
    with refused("G11"):
        attack(fight)
    assert to_hit(fight, force="a reflex") == 14


@pytest.mark.parametrize(("roll", "after"), [(11, set()), (12, {"stunned"})])
def test_g11_recovery_is_owed_at_the_end_of_the_turn(roll, after):
    fight = duel(ht=11)
    fight.rule("Brute", "+stunned")
    fight.next()
    assert fight.owed == []
    fight.next()
    assert fight.owed == [("recovery", "Brute", 11)]
    fight.roll(roll)
    assert conditions(fight) == after


@pytest.mark.parametrize(("hp", "left", "dodge"), [(12, 4, 9), (12, 3, 5), (10, 4, 9), (10, 3, 5)])
def test_g12_under_a_third_of_hp_is_reeling_and_halves_dodge(hp, left, dodge):
    fight = duel(hp=hp, dodge=9)
    hurt(fight, hp - left)
    assert ("reeling" in conditions(fight)) == (dodge == 5)
    assert to_defend(fight, retreat=True) == dodge + 3


def test_g12_reeling_leaves_a_parry_whole():
    fight = duel(parry=11)
    hurt(fight, 8)
    assert to_defend(fight, defense="parry") == 11


@pytest.mark.parametrize(
    ("left", "numbers"), [(1, []), (0, [10]), (-9, [10]), (-10, [9]), (-29, [8])]
)
def test_g12_at_zero_hp_each_turn_opens_with_a_consciousness_roll(left, numbers):
    fight = duel()
    hurt(fight, 10 - left)
    assert owed(fight, "consciousness") == []
    fight.next()
    assert owed(fight, "consciousness") == numbers


@pytest.mark.parametrize(("roll", "out"), [(10, False), (11, True)])
def test_g12_a_failed_consciousness_roll_knocks_out(roll, out):
    fight = duel()
    hurt(fight, 10)
    fight.next()
    fight.roll(roll, kind="consciousness")
    assert ("unconscious" in conditions(fight)) == out


@pytest.mark.parametrize("turn_is_open", [True, False])
def test_g12_doing_nothing_waives_the_consciousness_roll(turn_is_open):
    fight = duel()
    hurt(fight, 10)
    if turn_is_open:
        fight.next()
    fight.act("Brute", "do-nothing")
    assert owed(fight, "consciousness") == []


@pytest.mark.parametrize(("left", "rolls"), [(-9, 0), (-10, 1), (-19, 1), (-20, 2), (-49, 4)])
def test_g12_each_multiple_of_hp_below_zero_owes_a_death_roll(left, rolls):
    fight = duel(ht=12)
    hurt(fight, 10 - left)
    assert owed(fight, "death") == [12] * rolls


def test_g12_a_threshold_that_is_already_passed_owes_no_more():
    fight = duel()
    hurt(fight, 20)
    hurt(fight, 9)
    assert owed(fight, "death") == [10]


@pytest.mark.parametrize(
    ("roll", "fate"),
    [(10, set()), (11, {"mortally-wounded"}), (12, {"mortally-wounded"}), (13, {"dead"})],
)
def test_g12_a_failed_death_roll_wounds_mortally_or_kills(roll, fate):
    fight = duel()
    hurt(fight, 20)
    fight.roll(roll, kind="death")
    assert conditions(fight) & {"mortally-wounded", "dead"} == fate
    assert "mortally-wounded" not in fate or "unconscious" in conditions(fight)


def test_g12_five_times_hp_below_zero_is_death_with_no_roll():
    fight = duel()
    hurt(fight, 60)
    assert "dead" in conditions(fight)
    assert fight.owed == []


def test_g12_healing_stops_at_full_hp_and_ends_reeling():
    fight = duel()
    hurt(fight, 8)
    fight.do("heal", who="Brute", amount=20)
    assert (fight["Brute"].hp, conditions(fight)) == (10, set())
