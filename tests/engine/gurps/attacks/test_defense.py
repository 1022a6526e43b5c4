import pytest

from tests.engine.bare import refused
from tests.engine.gurps.duel import BOLT, attack, conditions, duel, hurt, owed, to_defend


def test_g5_a_hit_is_dodged_by_default():
    fight = duel(parry=12)
    attack(fight)
    assert fight.owed == [("defense", "Brute", 8)]


@pytest.mark.parametrize(("roll", "hp"), [(8, 10), (9, 7)])
def test_g5_only_a_failed_defense_lets_the_damage_through(roll, hp):
    fight = duel()
    attack(fight, defense_roll=roll, damage=2)
    assert fight["Brute"].hp == hp


@pytest.mark.parametrize(
    ("changes", "number"), [(["+stunned"], 4), (["+prone"], 5), (["+stunned", "+prone"], 1)]
)
def test_g5_stun_and_posture_lower_a_defense(changes, number):
    fight = duel()
    fight.rule("Brute", *changes)
    assert to_defend(fight) == number


def test_g5_shock_never_lowers_a_defense():
    fight = duel()
    hurt(fight, 4)
    assert to_defend(fight) == 8


def test_g5_all_out_defense_is_two_until_the_next_turn():
    fight = duel()
    fight.act("Brute", "all-out-defense")
    assert [to_defend(fight), to_defend(fight)] == [10, 8]


@pytest.mark.parametrize("options", [{"roll": 4}, {"unaware": True}, {"defense": "none"}])
def test_g5_there_is_no_defense_against_a_critical_or_a_surprise(options):
    fight = duel()
    attack(fight, **options)
    assert fight.owed == [("damage", "Ada", None)]


def test_g5_the_unconscious_have_no_defense():
    fight = duel()
    fight.rule("Brute", "+unconscious")
    attack(fight)
    assert fight.owed == [("damage", "Ada", None)]


@pytest.mark.parametrize(("defense", "number"), [("dodge", 11), ("parry", 11), ("block", 13)])
def test_g5_a_retreat_is_three_to_dodge_and_one_otherwise(defense, number):
    assert to_defend(duel(parry=10, block=12), defense=defense, retreat=True) == number


def test_g5_dodge_and_drop_is_three_and_ends_prone():
    fight = duel(BOLT)
    assert to_defend(fight, range="2", drop=True) == 11
    assert conditions(fight) == {"prone"}


def test_g5_a_retreat_is_for_melee_and_a_drop_for_range():
    with refused("G5"):
        attack(duel(BOLT), range="2", retreat=True)
    with refused("G5"):
        attack(duel(), drop=True)


@pytest.mark.parametrize("defense", ["parry", "block"])
def test_g5_a_parry_or_block_needs_its_score(defense):
    with refused("G5"):
        attack(duel(), defense=defense)


def test_g5_one_block_a_turn():
    fight = duel(block=11)
    to_defend(fight, defense="block")
    with refused("G5"):
        attack(fight, defense="block", same_turn=True)
    assert to_defend(fight, defense="block") == 11


def test_g5_each_further_parry_in_a_turn_is_four_worse():
    fight = duel(parry=13)
    turns = (False, True, True, False)
    assert [to_defend(fight, defense="parry", same_turn=same) for same in turns] == [13, 9, 5, 13]


@pytest.mark.parametrize(
    ("defense", "roll", "after"),
    [("dodge", 17, {"prone"}), ("dodge", 16, set()), ("parry", 18, set())],
)
def test_g5_only_a_critically_failed_dodge_ends_prone(defense, roll, after):
    fight = duel(parry=8)
    attack(fight, defense=defense, defense_roll=roll)
    assert conditions(fight) == after


@pytest.mark.parametrize(
    ("choices", "number"),
    [
        ({}, 8),
        ({"retreat": True}, 11),
        ({"defense": "parry"}, 12),
        ({"defense": "parry", "retreat": True, "defense_mod": ("-2 slippery",)}, 11),
    ],
)
def test_g5_the_defender_chooses_when_the_owed_roll_is_answered(choices, number):
    fight = duel(parry=12)
    attack(fight)
    assert fight.roll(9, **choices).one("defense").target_number == number


def test_g5_with_r9_a_late_choice_keeps_the_penalty_for_the_bounce():
    fight = duel(BOLT, block=12)
    attack(fight, range="2", bounce=("wall",))
    assert fight.roll(9, defense="block").one("defense").target_number == 11


def test_g5_a_late_block_counts_as_the_turns_block():
    fight = duel(block=12)
    attack(fight)
    attack(fight, same_turn=True)
    fight.roll(9, defense="block")
    with refused("G5"):
        fight.roll(9, defense="block")


@pytest.mark.parametrize(("choices", "number"), [({}, 8), ({"retreat": True}, 11)])
def test_g5_an_owed_defense_is_not_changed_by_what_happens_later(choices, number):
    fight = duel()
    attack(fight)
    fight.rule("Brute", "+stunned")
    assert fight.roll(8, **choices).one("defense").target_number == number


def test_g5_a_waived_defense_lets_the_blow_land():
    fight = duel()
    attack(fight, damage=2)
    fight.do("roll", waive=True)
    assert (fight["Brute"].hp, owed(fight, "defense")) == (7, [])


def test_g5_a_second_parry_is_four_worse_while_the_first_is_still_owed():
    fight = duel(parry=13)
    attack(fight, defense="parry")
    attack(fight, defense="parry", same_turn=True)
    assert owed(fight, "defense") == [13, 9]


def test_g5_a_second_block_is_refused_while_the_first_is_still_owed():
    fight = duel(block=11)
    attack(fight, defense="block")
    with refused("G5"):
        attack(fight, defense="block", same_turn=True)
