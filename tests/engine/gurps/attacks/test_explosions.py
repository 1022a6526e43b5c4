import pytest

from tests.engine.bare import character, given, refused
from tests.engine.gurps.duel import attack, duel, owed


def square(damage="4d cr ex", **clerk):
    bomb = {"Bomb": {"skill": 14, "damage": damage, "range": "100"}}
    sturdy = {"hp": 60, "st": 40}
    others = character("Brute", **sturdy), character("Clerk", **sturdy | clerk)
    return given("gurps", character("Ada", bomb, speed=7), *others)


def blast(fight, **options):
    return attack(fight, **{"range": "2", "defense": "none", "damage": 24} | options)


def taken(fight):
    return fight["Brute"].damage_taken, fight["Clerk"].damage_taken


def mapped(fight):
    for who, at in {"Ada": "-20,0", "Brute": "0,0", "Clerk": "0,2"}.items():
        fight.do("place", who=who, at=at)
    return fight


@pytest.mark.parametrize(("yards", "injury"), [(0, 24), (1, 8), (2, 4), (5, 1), (8, 1), (9, 0)])
def test_g29_a_blast_falls_off_with_distance(yards, injury):
    fight = square()
    blast(fight, near=f"Clerk={yards}")
    assert (taken(fight), fight.owed) == ((24, injury), [])


@pytest.mark.parametrize(("yards", "injury"), [(2, 2), (3, 0)])
def test_g29_a_blast_reaches_twice_its_dice(yards, injury):
    fight = square("1d+10 cr ex")
    blast(fight, near=f"Clerk={yards}", damage=16)
    assert taken(fight) == (16, injury)


def test_g29_a_bystander_is_hit_on_the_torso_with_no_divisor():
    fight = square("4d(2) cr ex", dr=6)
    wounds = blast(fight, near="Clerk=1", location="arm").all("damage")
    assert [(each.location, each.amount) for each in wounds] == [("arm", 24), ("torso", 2)]


def test_g29_late_dice_do_what_dice_given_at_once_do():
    fight = square()
    fight.attack("Ada", "Brute", range="2", near="Clerk=2")
    for dice in (10, 12, 24):
        fight.roll(dice)
    assert (taken(fight), fight.owed) == ((24, 4), [])


def test_g29_the_ground_is_four_easier_and_has_no_defense():
    fight = square()
    shot = fight.attack("Ada", "ground", range="2", near="Brute=1,Clerk=2", roll=10, damage=24)
    assert (shot.one("attack").target_number, taken(fight), fight.owed) == (18, (8, 4), [])


def test_g29_the_map_says_who_is_near_a_spot():
    fight = mapped(square())
    shot = fight.attack("Ada", "ground", at="0,0", roll=10, damage=24)
    assert (shot.one("attack").target_number, taken(fight)) == (12, (24, 4))
    assert fight["Ada"].hp == 10


@pytest.mark.parametrize(
    ("where", "injuries"), [({"near": "Clerk=1"}, (0, 8)), ({"near": "nobody"}, (0, 0))]
)
def test_g29_after_a_miss_the_gm_says_who_is_near(where, injuries):
    fight = square()
    attack(fight, range="2", roll=15, near="Clerk=0")
    with refused("G29"):
        fight.roll(24)
    fight.roll(24, **where)
    assert (taken(fight), fight.owed) == (injuries, [])


def test_g29_after_a_miss_the_gm_may_give_a_spot():
    fight = mapped(square())
    attack(fight, roll=12)
    fight.roll(24, at="0,3")
    assert taken(fight) == (2, 8)


def test_g29_damage_given_with_a_miss_waits_for_the_spot():
    fight = mapped(square())
    attack(fight, roll=12, damage=24)
    fight.do("roll", at="0,3")
    assert taken(fight) == (2, 8)


def test_g29_knockback_leads_away_from_the_blast():
    fight = mapped(square(st=4))
    blast(fight, range=(), roll=8)  # 4 damage against ST 4 is 2 yards.
    assert fight["Clerk"].position == [0, 4]


def test_g29_with_g16_a_blast_throws_a_bystander_into_a_wall():
    fight = mapped(square(st=4))
    fight.obstacle("Wall", like="brick-wall", **{"from": "-5,3", "to": "5,3"})
    crash = blast(fight, range=(), roll=8).one("collision")
    assert (crash.target, crash.into, crash.dice) == ("Clerk", "Wall", "2d")  # 2 × 60 × 2 / 100.


@pytest.mark.parametrize(
    ("yards", "clerk", "numbers"),
    [(5, {}, [15, 13]), (10, {}, [15, 11]), (11, {}, [15]), (5, {"sm": 1}, [15, 14])],
)
def test_g29_fragments_reach_five_times_their_dice(yards, clerk, numbers):
    fight = square("4d cr ex [2d]", **clerk)
    blast(fight, near=f"Clerk={yards}")
    assert owed(fight, "fragments") == numbers


def test_g29_a_low_posture_is_some_cover_from_fragments():
    fight = square("4d cr ex [2d]")
    fight.rule("Clerk", "+prone")
    blast(fight, near="Clerk=5")
    assert owed(fight, "fragments") == [15, 11]


@pytest.mark.parametrize(("roll", "hits"), [(12, 0), (11, 1), (9, 1), (8, 2), (5, 3)])
def test_g29_one_more_fragment_hits_for_each_three_of_margin(roll, hits):
    fight = square("4d cr ex [2d]")
    blast(fight, near="Clerk=10")
    fight.roll(roll, kind="fragments", who="Clerk")
    assert len(owed(fight, "location")) == hits


def test_g29_a_fragment_cuts_at_a_random_location():
    fight = square("4d cr ex [2d]")
    blast(fight, near="Clerk=10")
    fight.roll(11, kind="fragments", who="Clerk")
    fight.roll(12, kind="location")
    wound = fight.roll(6, kind="damage").one("damage")
    assert (wound.target, wound.location, wound.amount) == ("Clerk", "left-arm", 9)


def test_g29_only_an_explosion_has_bystanders():
    with refused("G29"):
        attack(duel(), near="Ada=1")


@pytest.mark.parametrize(("against", "injuries"), [("Brute", (30, 8)), ("Clerk", (24, 10))])
def test_e3_an_effect_against_one_victim_counts_only_in_their_share(against, injuries):
    fight = square()
    fight.do("effect", name="grudge", values={"damage": 6}, on="Ada", against=against)
    blast(fight, near="Clerk=1")
    assert taken(fight) == injuries
