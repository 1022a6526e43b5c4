import pytest

from tests.engine.bare import refused
from tests.engine.gurps.duel import conditions, dice_owed, duel, owed, strike


def thrown(yards, **brute):
    """Brute, knocked back so far by a blow that his DR stopped, and lying down."""
    fight = duel(**brute)
    fight.rule("Brute", "+prone")
    strike(fight, 8 * yards, "cr", dr=1000)
    return fight


def dice(outcome):
    return outcome.one("collision").dice


@pytest.mark.parametrize(
    ("velocity", "expected"),
    [
        (25, "1d-3"),
        (26, "1d-2"),
        (50, "1d-2"),
        (51, "1d-1"),
        (99, "1d-1"),
        (100, "1d"),
        (149, "1d"),
        (150, "2d"),
        (250, "3d"),
    ],
)
def test_g15_the_dice_come_from_hp_times_velocity(velocity, expected):
    fight = duel(hp=1)
    fight.obstacle("Hay", dr=0, hp=50, soft=True)
    assert dice(fight.collide("Brute", "Hay", velocity=velocity)) == expected


def test_g15_after_knockback_the_velocity_is_its_yards():
    assert dice(thrown(5, hp=30).collide("Brute", "brick-wall")) == "3d"


def test_g16_a_collision_needs_knockback_or_a_velocity():
    with refused("G16"):
        duel().collide("Brute", "door")


def test_g16_the_dice_come_from_full_hp():
    fight = thrown(5, hp=30)
    fight.rule("Brute", "hp=10")
    assert dice(fight.collide("Brute", "door")) == "3d"


def test_g16_both_take_the_one_roll_against_their_own_dr():
    fight = thrown(5, hp=30, dr=5)
    fight.obstacle("Gate", dr=2, hp=29)
    fight.collide("Brute", "Gate", damage=12)
    assert (fight["Brute"].hp, fight["Gate"].hp) == (23, 19)


def test_g16_an_owed_roll_is_one_roll_for_both():
    fight = thrown(5, hp=30)
    fight.obstacle("Gate", dr=2, hp=29)
    fight.collide("Brute", "Gate")
    assert dice_owed(fight) == [("Brute", "3d")]
    fight.roll(12)
    assert (fight["Brute"].hp, fight["Gate"].hp) == (18, 19)


def test_g16_the_damage_is_at_most_the_obstacles_hp_and_dr():
    fight = thrown(5, hp=30)
    fight.obstacle("Screen", dr=2, hp=5)
    fight.collide("Brute", "Screen", damage=18)
    assert (fight["Brute"].hp, fight["Screen"].hp) == (23, 0)
    assert conditions(fight, "Screen") == {"broken"}


@pytest.mark.parametrize(("values", "options"), [({"sharp": True}, {}), ({}, {"sharp": True})])
def test_g16_a_sharp_obstacle_does_half_as_impaling(values, options):
    fight = thrown(5, hp=30, dr=2)
    fight.obstacle("Fence", dr=0, hp=40, **values)
    fight.collide("Brute", "Fence", damage=13, **options)
    assert (fight["Brute"].hp, fight["Fence"].hp) == (30 - (6 - 2) * 2, 27)


def test_g16_one_who_breaks_through_goes_on_at_the_same_velocity():
    fight = thrown(5, hp=30)
    fight.collide("Brute", "window", damage=10)
    assert dice(fight.collide("Brute", "brick-wall")) == "3d"


def test_g16_an_obstacle_that_holds_ends_the_flight():
    fight = thrown(5, hp=30)
    fight.collide("Brute", "brick-wall", damage=10)
    with refused("G16"):
        fight.collide("Brute", "door")


def test_g16_a_collision_causes_no_further_knockback():
    assert thrown(5, hp=30).collide("Brute", "brick-wall", damage=18).all("knockback") == []


def test_g16_a_collision_wounds_like_any_other_blow():
    fight = thrown(5)
    fight.collide("Brute", "brick-wall", damage=6)
    assert (fight["Brute"].shock, owed(fight, "knockdown")) == (4, [10])


@pytest.mark.parametrize(
    ("preset", "dr", "hp", "sharp"),
    [
        ("window", 1, 3, True),
        ("house-wall", 1, 18, False),
        ("door", 2, 29, False),
        ("brick-wall", 16, 67, False),
        ("concrete-wall", 96, 80, False),
        ("steel-wall", 28, 47, False),
        ("spikes", 12, 36, True),
    ],
)
def test_g16_each_preset_has_its_dr_hp_and_edge(preset, dr, hp, sharp):
    fight = duel(hp=500)
    fight.obstacle("It", like=preset)
    assert fight["It"].hp == hp
    crash = fight.collide("Brute", "It", velocity=4, damage=200)
    basic = {damage.target: damage.basic for damage in crash.all("damage")}
    assert basic == {"It": hp + dr, "Brute": (hp + dr) // 2 if sharp else hp + dr}


@pytest.mark.parametrize(
    ("mover", "struck", "expected"),
    [
        (30, 10, {"Brute": "1d", "Ada": "3d"}),
        (10, 30, {"Brute": "1d", "Ada": "1d"}),
        (4, 7, {"Brute": "1d-2", "Ada": "1d-2"}),
    ],
)
def test_g17_each_takes_dice_from_the_others_hp_and_the_mover_no_more(mover, struck, expected):
    fight = duel(hp=mover, ada={"hp": struck})
    fight.collide("Brute", "Ada", velocity=10)
    assert dict(dice_owed(fight)) == expected


def test_g17_each_party_has_a_roll_against_their_own_dr():
    fight = thrown(10, hp=30, dr=1, ada={"hp": 20, "dr": 3})
    fight.collide("Brute", "Ada", damage=5, other_damage=11)
    assert (fight["Brute"].hp, fight["Ada"].hp) == (26, 12)


def test_g17_each_party_owes_a_roll():
    fight = thrown(10, hp=30, ada={"hp": 20})
    fight.collide("Brute", "Ada")
    assert sorted(dice_owed(fight)) == [("Ada", "3d"), ("Brute", "2d")]
    fight.roll(9, who="Ada")
    assert (fight["Ada"].hp, dice_owed(fight)) == (11, [("Brute", "2d")])


def fall(fight, yards, **options):
    return fight.do("fall", who="Brute", height=f"{yards}yd", **options)


def test_g18_the_velocity_comes_from_the_height():
    heights = [1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 14, 15, 17, 19, 21, 23, 25, 27, 29, 32, 34]
    heights += [37, 39, 42, 45, 48]
    velocities = [5, *range(7, 33)]
    expected = [
        next(velocity for most, velocity in zip(heights, velocities, strict=True) if yards <= most)
        for yards in range(1, 49)
    ]
    assert [fall(duel(), yards).one("fall").velocity for yards in range(1, 49)] == expected


@pytest.mark.parametrize(
    ("yards", "velocity"), [(49, 32), (50, 33), (100, 46), (165, 59), (166, 60), (1000, 60)]
)
def test_g18_a_long_fall_goes_by_the_root_up_to_sixty(yards, velocity):
    assert fall(duel(), yards).one("fall").velocity == velocity


@pytest.mark.parametrize(("soft", "expected"), [(False, "4d"), (True, "2d")])
def test_g18_the_ground_is_hard_unless_it_is_soft(soft, expected):
    assert fall(duel(), 17, soft=soft).one("fall").dice == expected


def test_g18_a_fall_meets_dr_and_ends_prone():
    fight = duel(dr=2)
    assert fall(fight, 17, damage=7).all("knockback") == []
    assert (fight["Brute"].hp, conditions(fight)) == (5, {"prone"})


def test_g18_a_fall_onto_something_sharp_does_half_as_impaling():
    assert fall(duel(dr=1), 17, sharp=True, damage=7).one("damage").amount == 4


def test_g18_the_damage_of_a_fall_can_be_owed():
    fight = duel()
    fall(fight, 5)
    assert fight.owed == [("collision", "Brute", None)]
    fight.roll(4)
    assert (fight["Brute"].hp, conditions(fight)) == (6, {"prone"})
