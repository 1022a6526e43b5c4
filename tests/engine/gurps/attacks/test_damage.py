import pytest

from tests.engine.bare import refused
from tests.engine.gurps.duel import BOLT, SWORD, attack, conditions, duel, owed, strike, to_hit


def deal(notation, damage, **brute):
    fight = duel(SWORD | {"damage": notation}, **{"hp": 100} | brute)
    return attack(fight, defense="none", damage=damage).one("damage")


def injury(basic, kind, location="torso", **brute):
    fight = duel(**{"hp": 200} | brute)
    return strike(fight, basic, kind, location=location).one("damage").amount


@pytest.mark.parametrize(
    ("notation", "damage", "basic"),
    [
        ("2d+1 cut", "3,4", 8),
        ("2d+1 cut", 8, 8),
        ("2d+1 cut", "7+1", 8),
        ("2d-4 cr", "1,1", 0),
        ("2d-4 cut", "1,1", 1),
        ("2dx3 cr", "2,3", 15),
        ("2dx3 cr", 15, 15),
        ("2d-4x3 burn", "1,1", 3),
    ],
)
def test_g6_basic_damage_is_dice_and_adds_then_the_minimum_then_the_multiplier(
    notation, damage, basic
):
    assert deal(notation, damage).basic == basic


@pytest.mark.parametrize(("notation", "damage"), [("2d+1 cr", 2), ("2d+1 cr", 14), ("2dx3 cr", 16)])
def test_g6_damage_that_the_dice_cannot_give_is_refused(notation, damage):
    with refused("G6"):
        deal(notation, damage)


@pytest.mark.parametrize(
    ("reach", "yards", "basic"), [("10/100", "9", 15), ("10/100", "10", 7), ("10", "10", 15)]
)
def test_g6_damage_is_halved_from_the_half_damage_range_on(reach, yards, basic):
    shot = attack(duel(BOLT | {"range": reach}), range=yards, defense="none", damage=15)
    assert shot.one("damage").basic == basic


@pytest.mark.parametrize(
    ("divisor", "dr", "amount"),
    [
        ("", 4, 6),
        ("", 10, 0),
        ("", 15, 0),
        ("(2)", 5, 8),
        ("(10)", 9, 10),
        ("(0.5)", 3, 4),
        ("(0.5)", 0, 9),
        ("(0.2)", 0, 9),
    ],
)
def test_g7_dr_is_divided_and_taken_off(divisor, dr, amount):
    assert deal(f"3d{divisor} pi", 10, dr=dr).amount == amount


def test_g7_the_attack_can_name_the_dr():
    assert strike(duel(dr=1), 6, dr=4).one("damage").amount == 2


def test_g7_ignores_dr_passes_any_armor():
    fight = duel(SWORD | {"ignores_dr": True}, dr=50)
    assert attack(fight, defense="none", damage=2).one("damage").amount == 3


@pytest.mark.parametrize(
    ("kind", "basic", "amount"),
    [
        ("cr", 4, 0),
        ("cr", 5, 1),
        ("cr", 20, 4),
        ("cr", 21, 1),
        ("cut", 9, 0),
        ("cut", 10, 1),
        ("imp", 20, 2),
        ("pi-", 19, 1),
        ("burn", 20, 0),
    ],
)
def test_g7_flexible_dr_that_stops_everything_passes_blunt_trauma(kind, basic, amount):
    assert injury(basic, kind, dr=20, flexible_dr=True) == amount


@pytest.mark.parametrize(
    ("kinds", "amount"), [("pi-", 3), ("burn cor cr pi tox", 7), ("cut pi+", 10), ("imp pi++", 14)]
)
def test_g8_each_type_has_its_multiplier(kinds, amount):
    assert {injury(7, kind) for kind in kinds.split()} == {amount}


def test_g8_whatever_penetrates_does_at_least_one():
    assert injury(5, "pi-", dr=4) == 1


def test_g8_fatigue_comes_off_fp_wherever_it_lands():
    fight = duel()
    strike(fight, 6, "fat", location="neck")
    strike(fight, 3, "fat", location="hand")
    assert (fight["Brute"].hp, fight["Brute"].fp) == (10, 1)
    assert "crippled" not in conditions(fight)


@pytest.mark.parametrize(
    ("locations", "penalty"),
    [
        ("torso", 0),
        ("arm leg", 2),
        ("vitals groin", 3),
        ("hand foot", 4),
        ("face neck", 5),
        ("skull", 7),
        ("eye", 9),
    ],
)
def test_g8_each_location_has_its_penalty(locations, penalty):
    fight = duel(SWORD | {"damage": "2d imp"})
    assert {to_hit(fight, location=place) for place in locations.split()} == {14 - penalty}


@pytest.mark.parametrize(
    ("location", "kinds", "amount"),
    [
        ("vitals", "imp pi- pi pi+ pi++", 30),
        ("vitals", "burn", 20),
        ("skull", "cr cut imp pi- burn", 32),
        ("eye", "imp pi burn", 40),
        ("face", "cor cut", 15),
        ("face", "cr", 10),
        ("neck", "cr cor", 15),
        ("neck", "cut imp", 20),
        ("groin", "cr", 10),
        ("arm", "imp pi+ pi++", 10),
        ("leg", "cut", 15),
        ("hand", "imp pi+ pi++", 10),
        ("foot", "pi-", 5),
    ],
)
def test_g8_a_locations_multiplier_replaces_the_types(location, kinds, amount):
    assert {injury(10, kind, location) for kind in kinds.split()} == {amount}


def test_g8_toxic_damage_is_not_multiplied_at_the_skull():
    assert injury(10, "tox", "skull") == 8


@pytest.mark.parametrize("location", ["vitals", "eye"])
@pytest.mark.parametrize("kind", ["cr", "cut", "tox"])
def test_g8_only_some_types_may_aim_at_the_vitals_or_the_eye(location, kind):
    with refused("G8"):
        injury(10, kind, location)


@pytest.mark.parametrize(
    ("location", "rolls"),
    [
        ("skull", [3, 4]),
        ("face", [5]),
        ("right-leg", [6, 7]),
        ("left-leg", [13, 14]),
        ("right-arm", [8]),
        ("left-arm", [12]),
        ("torso", [9, 10]),
        ("groin", [11]),
        ("hand", [15]),
        ("foot", [16]),
        ("neck", [17, 18]),
    ],
)
def test_g8_a_random_location_is_rolled_at_no_penalty(location, rolls):
    for roll in rolls:
        blow = strike(duel(), 3, location="random", location_roll=roll)
        assert (blow.one("attack").target_number, blow.one("damage").location) == (25, location)


def test_g8_a_random_location_can_be_owed():
    fight = duel(hp=30)
    strike(fight, 4, location="random")
    assert fight.roll(17).one("damage").amount == 6


@pytest.mark.parametrize(
    ("location", "hp", "basic", "amount", "crippled"),
    [
        ("arm", 10, 5, 5, False),
        ("arm", 10, 6, 6, True),
        ("leg", 11, 20, 6, True),
        ("hand", 12, 4, 4, False),
        ("hand", 12, 5, 5, True),
        ("foot", 10, 20, 4, True),
    ],
)
def test_g8_a_limb_is_crippled_and_takes_no_more(location, hp, basic, amount, crippled):
    fight = duel(hp=hp)
    assert strike(fight, basic, location=location).one("damage").amount == amount
    assert ("crippled" in conditions(fight)) == crippled


@pytest.mark.parametrize("location", ["eye", "skull", "face", "neck", "groin", "vitals"])
def test_g8_a_miss_by_one_at_the_head_or_body_hits_the_torso(location):
    fight = duel(SWORD | {"damage": "2d imp"}, hp=30)
    roll = to_hit(fight, location=location) + 1
    damage = attack(fight, roll=roll, location=location, defense="none", damage=4).one("damage")
    assert (damage.location, damage.amount) == ("torso", 8)


@pytest.mark.parametrize(
    ("location", "skill", "roll"), [("arm", 14, 13), ("face", 14, 11), ("face", 21, 17)]
)
def test_g8_other_near_misses_are_misses(location, skill, roll):
    fight = duel()
    assert not attack(fight, location=location, skill=skill, roll=roll).one("attack").hit
    assert owed(fight, "defense") == []


@pytest.mark.parametrize(
    ("tolerance", "amounts"),
    [
        ("unliving", [30, 30, 15, 10, 6, 45]),
        ("homogenous", [15, 15, 10, 6, 3, 45]),
        ("diffuse", [1, 1, 1, 1, 1, 2]),
    ],
)
def test_g8_injury_tolerance_blunts_impaling_and_piercing(tolerance, amounts):
    kinds = ["imp", "pi++", "pi+", "pi", "pi-", "cut"]
    assert [injury(30, kind, injury_tolerance=tolerance) for kind in kinds] == amounts


@pytest.mark.parametrize(
    ("tolerance", "location", "kind", "amount"),
    [
        ("unliving", "vitals", "pi", 90),
        ("unliving", "eye", "pi", 120),
        ("unliving", "skull", "pi", 112),
        ("unliving", "arm", "pi+", 15),
        ("homogenous", "vitals", "pi", 6),
        ("homogenous", "neck", "cut", 45),
        ("homogenous", "arm", "imp", 15),
        ("diffuse", "skull", "cr", 2),
    ],
)
def test_g8_injury_tolerance_by_location(tolerance, location, kind, amount):
    assert injury(30, kind, location, injury_tolerance=tolerance) == amount


def test_g8_the_diffuse_take_no_more_from_blunt_trauma():
    assert injury(20, "cr", dr=20, flexible_dr=True, injury_tolerance="diffuse") == 2


def test_g8_an_obstacle_is_homogenous_and_has_no_defense():
    fight = duel(SWORD | {"damage": "2d imp"})
    fight.obstacle("Gate", like="door")
    fight.attack("Ada", "Gate", roll=10, damage=11)
    assert (fight["Gate"].hp, fight.owed) == (25, [])
