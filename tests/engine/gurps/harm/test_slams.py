import pytest

from tests.engine.bare import refused
from tests.engine.gurps.duel import attack, conditions, dice_owed, duel, owed

SLAM = {"maneuver": ("slam",), "defense_roll": 12}


def at_once(fight, dealt, taken):
    attack(fight, velocity=3, damage=dealt, other_damage=taken, **SLAM)


def late(fight, dealt, taken):
    attack(fight, velocity=3, **SLAM)
    fight.roll(dealt, kind="collision", who="Brute")
    fight.roll(taken, kind="collision", who="Ada")


def collided(fight, dealt, taken):
    fight.collide("Ada", "Brute", velocity=3, damage=taken, other_damage=dealt)


def fallen(fight):
    return [who for who in ("Ada", "Brute") if "prone" in conditions(fight, who)]


@pytest.mark.parametrize("slam", [at_once, late, collided])
@pytest.mark.parametrize(
    ("dealt", "taken", "falls", "balance"),
    [
        (6, 3, ["Brute"], []),
        (5, 3, [], [11]),
        (3, 3, [], [11]),
        (3, 5, [], []),
        (3, 6, ["Ada"], []),
    ],
)
def test_g28_who_falls_in_a_slam(slam, dealt, taken, falls, balance):
    fight = duel(ada={"hp": 40}, hp=40, dx=11)
    slam(fight, dealt, taken)
    assert (fallen(fight), owed(fight, "balance")) == (falls, balance)
    assert (fight["Brute"].damage_taken, fight["Ada"].damage_taken) == (dealt, taken)


@pytest.mark.parametrize(
    ("dealt", "taken", "falls"), [(0, 0, []), (1, 0, ["Brute"]), (0, 1, ["Ada"])]
)
def test_g28_nothing_against_nothing_does_nothing(dealt, taken, falls):
    fight = duel()
    at_once(fight, dealt, taken)
    assert (fallen(fight), fight.owed) == (falls, [])


def test_g28_a_slam_deals_collision_dice_both_ways():
    fight = duel(ada={"hp": 30})
    attack(fight, velocity=5, **SLAM)
    assert dict(dice_owed(fight)) == {"Ada": "1d-2", "Brute": "2d"}


def test_g28_a_dodged_slam_hurts_nobody():
    fight = duel()
    attack(fight, velocity=5, **SLAM | {"defense_roll": 8})
    assert (fight.owed, fallen(fight)) == ([], [])


def test_g28_a_slam_needs_its_velocity():
    with refused("G28"):
        attack(duel(), **SLAM)


def test_g17_nobody_falls_in_version_1():
    fight = duel(ada={"hp": 40}, hp=40, rules={"rules_version": 1})
    collided(fight, 6, 3)
    assert (fallen(fight), fight.owed) == ([], [])


@pytest.mark.parametrize(("thrust", "yards"), [(3, []), (4, [1]), (8, [2])])
def test_g28_a_shove_is_double_thrust_for_knockback_and_no_injury(thrust, yards):
    fight = duel(ada={"st": 17})
    attack(fight, maneuver=("shove",), defense_roll=12)
    assert dice_owed(fight) == [("Ada", "1d+2")]
    assert [each.distance for each in fight.roll(thrust).all("knockback")] == yards
    assert fight["Brute"].hp == 10


def test_e1_a_damage_effect_adds_to_what_the_slammer_deals_alone():
    fight = duel(ada={"hp": 30}, hp=30)
    fight.do("effect", name="frenzy", values={"damage": 2})
    at_once(fight, 3, 3)
    assert (fight["Brute"].damage_taken, fight["Ada"].damage_taken) == (5, 3)
