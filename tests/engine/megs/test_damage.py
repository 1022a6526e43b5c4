import pytest

from tests.engine.bare import refused
from tests.engine.megs.cast import brawl, punch, thug


def test_m8_raps_come_off_the_pool():
    fight = brawl()
    damage = punch(18, fight).one("damage")
    assert (damage.target, damage.amount, damage.lethal) == ("Thug", 4, False)
    assert (fight["Thug"].body, fight["Thug"].damage_taken, fight["Thug"].conditions) == (8, 4, [])


def test_m8_no_raps_is_no_damage():
    assert punch(11).all("damage") == []


@pytest.mark.parametrize(("weapon", "pool", "lost"), [("Scream", "mind", 3), ("Hex", "spirit", 4)])
def test_m8_ordinary_damage_stops_at_0_and_any_pool_knocks_out(weapon, pool, lost):
    fight = brawl()
    assert punch(18, fight, weapon=weapon).one("damage").amount == lost
    assert getattr(fight["Thug"], pool) == 0
    assert (fight["Thug"].damage_taken, fight["Thug"].conditions) == (lost, ["unconscious"])


@pytest.mark.parametrize(
    ("raps", "conditions"),
    [(3, []), (4, ["unconscious"]), (5, ["dying", "unconscious"]), (8, ["dying", "unconscious"])],
)
def test_m8_lethal_damage_goes_on_below_0(raps, conditions):
    fight = brawl(thug(body=4))
    punch(9, fight, ev=raps, rv=0, lethal=True)
    assert (fight["Thug"].body, fight["Thug"].conditions) == (4 - raps, conditions)


def test_m8_below_minus_the_attribute_is_dead():
    fight = brawl(thug(body=4))
    punch(9, fight, ev=9, rv=0, lethal=True)
    assert fight["Thug"].body == -5
    assert "dead" in fight["Thug"].conditions


def test_m8_weapon_lethal_needs_no_option():
    fight = brawl(thug(body=4))
    punch(13, fight, weapon="Axe")
    assert fight["Thug"].body == -4


def test_m8_lethal_damage_to_mind_kills_by_the_mind_attribute():
    fight = brawl()
    punch(13, fight, weapon="Scream", lethal=True)
    assert fight["Thug"].mind == -5
    assert "dead" in fight["Thug"].conditions


def test_m8_ordinary_damage_neither_deepens_nor_heals_a_pool_below_0():
    fight = brawl(thug(body=4))
    fight.do("hurt", who="Thug", amount=6, lethal=True)
    punch(18, fight)
    assert (fight["Thug"].body, fight["Thug"].damage_taken) == (-2, 6)


def test_m8_hurt_ignores_armor_and_stops_at_0():
    fight = brawl(thug(armor=20))
    fight.do("hurt", who="Thug", amount=15)
    assert (fight["Thug"].body, fight["Thug"].conditions) == (0, ["unconscious"])


def test_m8_conditions_follow_the_pool_back_up():
    fight = brawl()
    fight.do("hurt", who="Thug", amount=14, lethal=True)
    fight.do("heal", who="Thug", amount=2)
    assert fight["Thug"].conditions == ["unconscious"]
    fight.do("heal", who="Thug", amount=99)
    assert (fight["Thug"].body, fight["Thug"].conditions) == (12, [])


def test_m8_healing_one_pool_does_not_wake_someone_with_another_at_0():
    fight = brawl()
    fight.do("hurt", who="Thug", amount=12)
    fight.do("hurt", who="Thug", amount=3, pool="mind")
    fight.do("heal", who="Thug", amount=5, pool="body")
    assert fight["Thug"].conditions == ["unconscious"]


def test_m8_an_attribute_of_0_is_not_a_wound():
    fight = brawl(thug(mind=0, spirit=0))
    punch(18, fight)
    assert fight["Thug"].conditions == []


@pytest.mark.parametrize(
    ("rule", "total", "conditions"), [("no", 15, []), ("yes", 13, []), ("yes", 15, ["stunned"])]
)
def test_m12_house_rule_stun_from_damage(rule, total, conditions):
    fight = brawl(stun_from_damage=rule)
    punch(total, fight)
    assert fight["Thug"].conditions == conditions


def test_m12_house_rule_stun_from_damage_does_not_add_attacks_up():
    fight = brawl(stun_from_damage="yes")
    punch(13, fight)
    punch(13, fight)
    assert (fight["Thug"].body, fight["Thug"].conditions) == (8, [])


def test_m8_the_unconscious_wake_only_when_their_pool_rises():
    fight = brawl()
    fight.do("hurt", who="Thug", amount=12)
    fight.next()
    fight.next()
    with refused("M11"):
        fight.attack("Thug", "Anvil", roll=13)
