"""Ranges and walls, with Ada at 0,0 and Brute at 8,0."""

import pytest

from tests.engine.bare import character, given, refused

WEAPONS = {
    "Bolt": {"skill": 18, "damage": "2d burn", "range": "10/100"},
    "Phaser": {"skill": 18, "damage": "2d burn", "range": "100", "ignores_dr": True},
    "Curse": {"skill": 18, "damage": "2d tox", "malediction": True},
    "Fist": {"skill": 12, "damage": "1d cr"},
}


def hall(**rules):
    fight = given("gurps", character("Ada", WEAPONS, dx=14), character("Brute"), **rules)
    fight.do("place", who="Ada", at="0,0")
    fight.do("place", who="Brute", at="8,0")
    fight.obstacle("North", like="brick-wall", **{"from": "0,3", "to": "10,3"})
    return fight


def screened(**rules):
    fight = hall(**rules)
    fight.obstacle("Screen", like="door", **{"from": "4,-2", "to": "4,2"})
    return fight


def needs(fight, **options):
    return fight.attack("Ada", "Brute", roll=18, **options).one("attack").target_number


def test_g2_the_range_is_measured():
    fight = hall()
    assert needs(fight) == 18 - 4
    fight.do("move", who="Brute", at="7,0")
    assert needs(fight) == 18 - 3
    fight.do("move", who="Brute", at="7.1,0")
    assert needs(fight) == 18 - 4


def test_a_typed_range_wins():
    assert needs(hall(), range="2") == 18


def test_a_melee_attack_is_not_measured():
    assert needs(hall(), weapon="Fist") == 12


def test_r5_a_bounce_point_gives_the_length_of_the_path_and_of_half_damage():
    shot = screened().attack("Ada", "Brute", bounce="North@4,3", roll=9, unaware=True, damage=10)
    assert shot.one("range").legs == [50, 50]
    assert shot.one("attack").target_number == 18 - 4 - 2
    assert shot.one("bounce").at == [4, 3]
    assert shot.one("damage").basic == 4  # 10, less 10%, halved at 10 yards.


def test_r4_angles_play_no_part():
    # 3 yards up, and 8.5 across.
    assert needs(hall(), bounce="North@0,3") == 18 - 5 - 2


def test_r5_a_bounce_with_no_point_needs_a_typed_range():
    with refused("R5"):
        needs(hall(), bounce="North")
    assert needs(hall(), bounce="North", range="15") == 18 - 5 - 2


def test_r11_the_short_form_takes_the_straight_range_in_plain_sight_only():
    assert needs(hall(ricochet="simple"), bounce="North") == 18 - 4 - 2
    assert needs(hall(ricochet="simple"), bounce="North@0,3") == 18 - 5 - 2
    with refused("R5"):
        needs(screened(ricochet="simple"), bounce="North")
    with refused("R5"):
        needs(hall(ricochet="simple"), bounce="North", unaware=True)


@pytest.mark.parametrize(
    "options", [{}, {"bounce": "floor@6,0"}, {"range": "8"}, {"weapon": "Fist"}]
)
def test_r1_a_leg_cannot_pass_through_a_wall(options):
    with refused("R1", "Screen is in the way"):
        needs(screened(), **options)


def test_r1_a_shot_cannot_bounce_off_a_wall_to_its_far_side():
    with refused("R1", "Screen is in the way"):
        needs(screened(), bounce="Screen@4,1")


def test_r1_what_ignores_dr_and_a_malediction_go_through():
    assert needs(screened(), weapon="Phaser") == 18 - 4
    assert needs(screened(), weapon="Curse") == 18 - 8


def test_the_table_can_overrule_a_wall_and_a_broken_one_is_no_bar():
    assert needs(screened(), force="it is knee high") == 14
    fight = screened()
    fight.do("hurt", who="Screen", amount=99)
    assert needs(fight) == 14


def test_a_wall_is_shot_at_its_nearest_point():
    shot = screened().attack("Ada", "Screen", roll=18)
    assert shot.one("range").yards == 4


def test_with_a_party_off_the_map_the_range_must_be_typed():
    fight = hall()
    fight.do("place", who="Brute")
    with refused("G2"):
        needs(fight)


def test_m14_a_wall_stops_a_physical_attack_and_not_a_mental_one():
    powers = {"Disc": {"ranged": True}, "Scream": {"kind": "mental"}}
    fight = given("megs", character("Anvil", powers), character("Thug"))
    fight.do("place", who="Anvil", at="0,0")
    fight.do("place", who="Thug", at="8,0")
    fight.obstacle("Screen", **{"from": "4,-2", "to": "4,2"})
    with refused("M14"):
        fight.attack("Anvil", "Thug", weapon="Disc", roll=11)
    assert fight.attack("Anvil", "Thug", weapon="Scream", roll=11).one("attack").hit
    assert (
        fight.attack("Anvil", "Thug", weapon="Disc", bounce="post@4,3", roll=13).one("attack").hit
    )
