import pytest

from tests.engine.bare import character, given, refused
from tests.engine.gurps.duel import BOLT, SWORD, attack, duel, to_defend, to_hit


def armed(parries, **sheet):
    weapons = {name: SWORD | {"parry": parry, "held": True} for name, parry in parries.items()}
    ada = character("Ada", {"Sword": SWORD}, speed=7)
    return given("gurps", ada, character("Brute", weapons, **sheet))


def parries(fight, count, **options):
    return [to_defend(fight, defense="parry", same_turn=n > 0, **options) for n in range(count)]


@pytest.mark.parametrize(
    ("parry", "master", "numbers"),
    [
        (13, False, [13, 9, 5]),
        ("13F", False, [13, 11, 9]),
        (13, True, [13, 11, 9]),
        ("13F", True, [13, 12, 11]),
    ],
)
def test_g26_the_cost_of_parrying_again(parry, master, numbers):
    assert parries(armed({"Blade": parry}, master=master), 3) == numbers


def test_g26_the_best_parry_as_things_stand_is_used():
    assert parries(armed({"Knife": 10, "Blade": 12}), 4) == [12, 10, 8, 6]


def test_g26_a_parry_may_be_picked_at_once_or_late():
    fight = armed({"Knife": 10, "Blade": 12})
    assert to_defend(fight, parry_with="Knife") == 10
    attack(fight)
    assert fight.roll(9, parry_with="Knife").one("defense").target_number == 10


@pytest.mark.parametrize(("parry", "number"), [(9, 9), ("no", 11)])
def test_g26_the_characters_parry_serves_where_no_weapon_has_one(parry, number):
    assert parries(armed({"Blade": parry}, parry=11), 1) == [number]


def test_g26_a_weapon_with_no_parry_cannot_be_picked():
    with refused("G26"):
        attack(armed({"Flail": "no"}, parry=11), parry_with="Flail")


@pytest.mark.parametrize(("parry", "number"), [(10, 11), ("10F", 13)])
def test_g26_a_fencer_retreats_at_three(parry, number):
    assert parries(armed({"Blade": parry}), 1, retreat=True) == [number]


def test_g26_an_unbalanced_weapon_cannot_parry_until_its_owners_next_turn():
    fight = armed({"Axe": "11U"})
    to_hit(fight, "Brute")
    with refused("G26"):
        attack(fight, defense="parry")
    assert parries(fight, 1, force="agreed") == [11]
    fight.act("Brute", "do-nothing")
    assert parries(fight, 1) == [11]


def test_g26_another_weapon_parries_in_place_of_an_unbalanced_one():
    fight = armed({"Axe": "11U", "Knife": 8})
    to_hit(fight, "Brute")
    assert parries(fight, 1) == [8]


@pytest.mark.parametrize("lost", ["unready", "weapon-dropped", "weapon-broken"])
def test_g26_a_lost_weapon_cannot_parry(lost):
    fight = armed({"Blade": 11})
    fight.rule("Brute", f"+{lost}")
    with refused("G26"):
        attack(fight, defense="parry")


def test_g26_a_characters_own_parry_needs_a_weapon_to_hand():
    fight = duel(SWORD | {"held": True}, ada={"parry": 10})
    fight.rule("Ada", "+weapon-dropped")
    with refused("G26"):
        fight.attack("Brute", "Ada", roll=10, defense="parry")


@pytest.mark.parametrize(
    ("missile", "defense"),
    [
        ("bullet", "parry"),
        ("bullet", "block"),
        ("beam", "parry"),
        ("beam", "block"),
        ("arrow", "parry"),
    ],
)
def test_g26_some_missiles_cannot_be_stopped_unless_it_is_forced(missile, defense):
    fight = duel(BOLT | {"missile": missile}, parry=10, block=10)
    with refused("G26"):
        attack(fight, range="2", defense=defense)
    assert to_defend(fight, range="2", defense=defense, force="agreed") == 10


@pytest.mark.parametrize(
    ("missile", "defense", "number"),
    [
        ("arrow", "block", 10),
        ("thrown", "block", 10),
        ("thrown", "parry", 9),
        ("bullet", "dodge", 8),
    ],
)
def test_g26_the_defenses_that_a_missile_allows(missile, defense, number):
    fight = duel(BOLT | {"missile": missile}, parry=10, block=10)
    assert to_defend(fight, range="2", defense=defense) == number


def two_ways(parry):
    axe = SWORD | {"parry": parry, "held": True, "item": "Axe"}
    brute = character("Brute", {"Axe (Swung)": axe, "Axe (Thrust)": axe})
    return given("gurps", character("Ada", {"Sword": SWORD}, speed=7), brute)


def test_g26_two_ways_of_using_one_thing_share_its_parries():
    assert parries(two_ways(12), 3) == [12, 8, 4]


def test_g26_an_unbalanced_thing_cannot_parry_in_its_other_way():
    fight = two_ways("12U")
    to_hit(fight, "Brute", weapon="Axe (Swung)")
    with refused("G26"):
        attack(fight, parry_with="Axe (Thrust)")


def test_g26_a_thing_is_dropped_and_picked_up_whole():
    fight = two_ways(12)
    fight.rule("Brute", "+weapon-dropped")
    assert fight.timeline.state["#2"].parts("weapon-dropped") == ("Axe (Swung)", "Axe (Thrust)")
    fight.do("act", who="Brute", maneuver="ready")
    assert not fight["Brute"].conditions
