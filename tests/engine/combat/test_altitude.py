import pytest

from tests.engine.bare import character, given, refused
from tests.engine.megs.cast import brawl, hero, thug

WALL = {"like": "brick-wall", "from": "2,-5", "to": "2,5"}


def archery(height):
    bow = {"Bow": {"skill": 15, "damage": "1d imp", "range": "100/200"}}
    fight = given("gurps", character("Ada", bow, speed=7), character("Bat"))
    fight.do("place", who="Ada", at="0,0")
    fight.do("place", who="Bat", at="5,0", height=height)
    return fight


@pytest.mark.parametrize(("height", "yards"), [(0, 5), (12, 13), ("36ft", 13)])
def test_height_counts_in_range(height, yards):
    assert archery(height).attack("Ada", "Bat", roll=16).one("range").yards == yards


def test_a_wall_is_ten_feet_high():
    low, high = archery("10ft"), archery("11ft")
    for fight in (low, high):
        fight.obstacle("Wall", **WALL)
    with refused("R1"):
        low.attack("Ada", "Bat", roll=16)
    assert high.attack("Ada", "Bat", roll=16).one("range").yards == 7


def test_a_move_keeps_the_height_and_a_fall_ends_it():
    fight = archery(12)
    fight.do("move", who="Bat", at="9,9")
    assert (fight["Bat"].position, fight["Bat"].height) == ([9, 9], 12)
    fight.do("fall", who="Bat", height="12yd")
    assert fight["Bat"].height == 0


def test_a_flier_is_knocked_back_over_walls():
    fight = brawl()
    fight.do("place", who="Anvil", at="0,0")
    fight.do("place", who="Thug", at="1,0", height=20)
    fight.obstacle("Wall", **WALL)
    assert fight.attack("Anvil", "Thug", weapon="Disc", roll=18).all("collision") == []
    assert fight["Thug"].position == [14.3, 0]


def test_only_a_flier_can_strike_a_flier_by_hand():
    fight = given("megs", hero(), hero({"Flight": 5}, name="Wasp"), thug())
    fight.do("move", who="Thug", height="30ft")
    with refused("M1", "out of Hero's reach"):
        fight.attack("Hero", "Thug", roll=9)
    assert fight.attack("Wasp", "Thug", roll=9).one("attack").hit


def test_a_megs_weapon_reaches_only_its_range():
    """2 APs is 40 ft."""
    fight = given("megs", hero(weapons={"Gun": {"ranged": "yes", "range": 2}}), thug())
    fight.do("place", who="Hero", at="0,0")
    fight.do("place", who="Thug", at="12,0", height=5)
    assert fight.attack("Hero", "Thug", weapon="Gun", roll=9).one("attack").hit
    fight.do("move", who="Thug", height=6)
    with refused("M1", "reaches 2 APs"):
        fight.attack("Hero", "Thug", weapon="Gun", roll=9)


@pytest.mark.parametrize("changes", ["+stunned", "body=0"])
def test_one_who_is_out_or_stunned_aloft_is_asked_about_the_fall(changes):
    fight = brawl(thug(hero_points=0))
    assert fight.rule("Anvil", changes).offers == []
    fight.do("move", who="Thug", height="3ap")
    [offer] = fight.rule("Thug", changes).offers
    assert fight.do(**offer, roll=3).one("fall").height == 3
