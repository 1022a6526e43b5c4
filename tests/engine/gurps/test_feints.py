import pytest

from tests.engine.bare import character, given
from tests.engine.gurps.duel import BOLT, SWORD, attack, duel, to_defend


def feint(fight, roll=10, other_roll=13, maneuver="feint", **options):
    """As it stands, Ada wins by 3."""
    return fight.act("Ada", maneuver, against="Brute", roll=roll, other_roll=other_roll, **options)


@pytest.mark.parametrize(
    ("roll", "other", "dodge"), [(10, 13, 5), (10, 14, 4), (10, 10, 8), (10, 8, 8), (15, 18, 8)]
)
def test_g24_the_penalty_is_the_difference_of_the_margins_of_success(roll, other, dodge):
    fight = duel()
    feint(fight, roll, other)
    assert to_defend(fight) == dodge


def test_g24_a_foes_failure_adds_nothing():
    fight = duel()
    feint(fight, 12, 16)
    assert to_defend(fight) == 6


def test_g24_late_dice_do_what_dice_given_at_once_do():
    fight = duel()
    feint(fight, None, None)
    fight.roll(10)
    fight.roll(13)
    assert to_defend(fight) == 5


@pytest.mark.parametrize(("dx", "number"), [(10, 13), (15, 15)])
def test_g24_the_foe_uses_the_best_of_melee_skills_and_dx(dx, number):
    weapons = {"Knife": SWORD | {"skill": 11}, "Axe": SWORD | {"skill": 13}, "Bow": BOLT}
    ada = character("Ada", {"Sword": SWORD}, speed=7)
    rolls = feint(given("gurps", ada, character("Brute", weapons, dx=dx)))
    assert (rolls.one("check").target_number, rolls.one("contest").target_number) == (14, number)


def test_g24_evaluate_adds_to_the_roll():
    fight = duel()
    fight.act("Ada", "evaluate")
    assert feint(fight).one("check").target_number == 15


def test_g24_it_lasts_until_the_feinters_next_turn_ends():
    fight = duel()
    feint(fight)
    assert [to_defend(fight, same_turn=same) for same in (False, True, False)] == [5, 5, 8]


@pytest.mark.parametrize(
    ("options", "dodge"),
    [({"skill": 14, "dice": "1d pi", "range": "2"}, 8), ({"maneuver": ("telegraphic",)}, 10)],
)
def test_g24_it_is_no_help_to_a_shot_or_a_telegraphic_blow(options, dodge):
    fight = duel()
    feint(fight)
    assert to_defend(fight, **options) == dodge


@pytest.mark.parametrize(("attacker", "target"), [("Cutler", "Brute"), ("Ada", "Cutler")])
def test_g24_it_is_between_those_two_alone(attacker, target):
    names = ("Ada", "Cutler", "Brute")
    fight = given("gurps", *(character(name, {"Sword": SWORD}) for name in names))
    feint(fight)
    fight.attack(attacker, target, roll=10)
    assert fight.owed == [("defense", target, 8)]


def test_g24_an_all_out_feint_is_for_an_attack_in_the_same_turn():
    fight = duel()
    feint(fight, maneuver="all-out-feint")
    assert [(to_defend(fight), fight.status["round"]) for _ in range(2)] == [(5, 1), (8, 2)]


def test_g24_an_all_out_feint_leaves_no_defense_and_carries_nothing_over():
    fight = duel()
    feint(fight, maneuver="all-out-feint")
    assert fight.attack("Brute", "Ada", roll=10, damage=2).one("damage").amount == 3
    attack(fight)
    assert fight.owed == [("defense", "Brute", 8)]
