import pytest

from tests.engine.bare import character, given, refused
from tests.engine.gurps.duel import SWORD, attack, duel, to_defend, to_hit

RAPID, DUAL = {"maneuver": ("rapid-strike",)}, {"maneuver": ("dual-weapon",)}


def blows(fight, count, **first):
    """The target number and the round of each."""
    return [
        (to_hit(fight, **({} if later else first)), fight.status["round"]) for later in range(count)
    ]


@pytest.mark.parametrize(("master", "number"), [(False, 8), (True, 11)])
def test_g25_a_rapid_strike_is_two_blows_at_one_penalty(master, number):
    assert blows(duel(ada={"master": master}), 3, **RAPID) == [(number, 1), (number, 1), (14, 2)]


def test_g25_a_second_blow_is_lost_when_the_turn_passes():
    fight = duel()
    to_hit(fight, **RAPID)
    fight.next()
    assert blows(fight, 1) == [(14, 2)]


@pytest.mark.parametrize(("ambidextrous", "second"), [(False, 6), (True, 10)])
def test_g25_the_second_of_two_weapons_is_in_the_off_hand(ambidextrous, second):
    fight = duel(ada={"ambidextrous": ambidextrous})
    assert blows(fight, 3, **DUAL) == [(10, 1), (second, 1), (14, 2)]


@pytest.mark.parametrize(("second", "number"), [("Brute", 7), ("Cutler", 8)])
def test_g25_only_the_first_target_defends_at_one_less(second, number):
    ada = character("Ada", {"Sword": SWORD}, speed=7, ambidextrous=True)
    fight = given("gurps", ada, character("Brute"), character("Cutler"))
    assert to_defend(fight, **DUAL) == 7
    fight.attack("Ada", second, roll=10)
    assert fight.owed == [("defense", second, number)]


@pytest.mark.parametrize(("ambidextrous", "number"), [(False, 10), (True, 14)])
def test_g25_the_off_hand_is_four_worse(ambidextrous, number):
    assert to_hit(duel(ada={"ambidextrous": ambidextrous}), off_hand=True) == number


def test_g25_extra_attacks_stay_in_the_turn():
    rounds = [number for _, number in blows(duel(ada={"extra_attacks": 2}), 7)]
    assert rounds == [1, 1, 1, 2, 2, 2, 3]


def test_g25_an_extra_attack_after_a_rapid_strike_has_no_penalty():
    fight = duel(ada={"extra_attacks": 1})
    assert blows(fight, 4, **RAPID) == [(8, 1), (8, 1), (14, 1), (14, 2)]


def test_g25_with_g34_whoever_waited_has_their_extra_attack():
    fight = duel(ada={"extra_attacks": 1})
    fight.act("Ada", "wait")
    fight.next()
    assert blows(fight, 2) == [(14, 1), (14, 1)]
    assert fight.status["turn"] == "Brute"


def test_g25_with_g24_an_all_out_feint_leaves_the_extra_attack():
    fight = duel(ada={"extra_attacks": 1})
    fight.act("Ada", "all-out-feint", against="Brute", roll=10, other_roll=13)
    assert [number for _, number in blows(fight, 3)] == [1, 1, 2]


def test_g25_with_g3_a_determined_rapid_strike_keeps_its_bonus():
    maneuver = ("rapid-strike", "all-out-determined")
    assert blows(duel(), 2, maneuver=maneuver) == [(12, 1), (12, 1)]


def test_g25_version_1_has_no_rapid_strike():
    with refused(match="version 2"):
        attack(duel(rules={"rules_version": 1}), **RAPID)
