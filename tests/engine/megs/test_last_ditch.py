import pytest

from tests.engine.bare import refused
from tests.engine.megs.cast import brawl, punch, thug


def buy(fight, points, **options):
    fight.do("last-ditch", who="Thug", points=points, **options)
    return fight["Thug"]


def pair(**house_rules):
    """Two hits on a Body of 6 in one phase, of 4 RAPs and then 5."""
    fight = brawl(thug(body=6), thug("Rival", dex=6), **house_rules)
    first = punch(9, fight, ev=4, rv=0)
    fight.attack("Rival", "Thug", roll=9, ev=5, rv=0)
    return fight, first.entry


def test_m9_each_point_buys_off_one_rap():
    fight = brawl()
    punch(18, fight)
    after = buy(fight, 3)
    assert (after.body, after.damage_taken, after.hero_points) == (11, 1, 17)


def test_m9_no_more_points_than_the_raps():
    fight = brawl()
    punch(18, fight)
    with refused("M9"):
        buy(fight, 5)
    assert buy(fight, 4).body == 12


def test_m9_no_more_points_than_the_attribute_hit():
    fight = brawl()
    punch(9, fight, weapon="Scream")
    with refused("M9"):
        buy(fight, 4)
    assert buy(fight, 3).mind == 2


def test_m9_the_limits_hold_over_several_purchases():
    fight = brawl()
    punch(18, fight)
    buy(fight, 3)
    with refused("M9"):
        buy(fight, 2)
    assert buy(fight, 1).body == 12


def test_m9_needs_the_hero_points():
    fight = brawl(thug(hero_points=2))
    punch(18, fight)
    with refused("M9", match="has 2 Hero Points"):
        buy(fight, 3)


def test_m9_raps_past_0_must_be_bought_off_first():
    fight = brawl(thug(body=6))
    punch(9, fight, ev=8, rv=0)
    after = buy(fight, 2)
    assert (after.body, after.conditions) == (0, ["unconscious"])
    after = buy(fight, 1)
    assert (after.body, after.damage_taken, after.conditions) == (1, 5, [])


def test_m9_can_undo_a_death():
    fight = brawl(thug(body=4))
    punch(9, fight, ev=9, rv=0, lethal=True)
    after = buy(fight, 1)
    assert (after.body, after.conditions) == (-4, ["dying", "unconscious"])


def test_m9_only_in_the_phase_of_the_hit():
    fight = brawl()
    punch(18, fight)
    fight.next()
    with refused("M9"):
        buy(fight, 1)


def test_m9_needs_a_hit():
    fight = brawl()
    punch(11, fight)
    with refused("M9"):
        buy(fight, 1)


def test_m9_buys_off_the_latest_hit_unless_told():
    fight, _ = pair()
    after = buy(fight, 5)
    assert (after.body, after.damage_taken) == (2, 4)


def test_m9_a_later_hit_still_lands_on_what_an_earlier_one_now_leaves():
    fight, first = pair()
    after = buy(fight, 2, hit=first)
    assert (after.body, after.conditions) == (0, ["unconscious"])
    after = buy(fight, 2, hit=first)
    assert (after.body, after.damage_taken, after.conditions) == (1, 5, [])


def test_m9_the_order_of_buying_off_two_hits_does_not_matter():
    fight, first = pair()
    buy(fight, 4, hit=first)
    assert buy(fight, 2).body == 3
    fight, first = pair()
    buy(fight, 2)
    assert buy(fight, 4, hit=first).body == 3


def test_m9_keeps_healing_that_came_after_the_hit():
    fight = brawl()
    punch(24, fight)
    fight.do("heal", who="Thug", amount=2)
    assert buy(fight, 3).body == 9


def test_m9_never_lifts_a_pool_above_its_attribute():
    fight = brawl()
    punch(18, fight)
    fight.do("heal", who="Thug", amount=3)
    assert buy(fight, 4).body == 12


def test_m9_knockback_and_stun_stand():
    fight = brawl(stun_from_damage="yes")
    punch(18, fight)
    assert buy(fight, 4).conditions == ["stunned"]
    assert fight.collide("Thug", "door", roll=3, other_roll=3).one("collision").distance == 2


def test_m9_buys_off_a_fall():
    fight = brawl(thug(body=4))
    fight.do("fall", who="Thug", height="3ap", roll=15)
    assert buy(fight, 4).body == 1


@pytest.mark.parametrize(("cost", "body"), [(1, 12), (2, 10), (4, 9)])
def test_m9_house_rule_last_ditch_cost(cost, body):
    fight = brawl(last_ditch_cost=cost)
    punch(18, fight)
    after = buy(fight, 4)
    assert (after.body, after.hero_points) == (body, 16)


def test_m9_force_allows_more_points_than_the_attribute():
    fight = brawl(thug(body=4))
    punch(9, fight, ev=8, rv=0)
    assert buy(fight, 7, force="the finale").body == 3


def test_m9_buys_off_a_hit_that_followed_a_recovery_in_the_same_phase():
    fight = brawl(thug(body=6), thug("Rival", dex=6))
    punch(9, fight, ev=8, rv=0)
    fight.do("recover", who="Thug", roll=9)
    fight.attack("Rival", "Thug", roll=9, ev=4, rv=0)
    assert fight["Thug"].body == 2
    assert buy(fight, 4).body == 6


def test_m9_gives_back_no_more_than_a_smaller_hit_would_have_left_after_healing():
    fight = brawl(thug(body=6), thug("Rival", dex=6))
    first = punch(9, fight, ev=5, rv=0)
    fight.do("heal", who="Thug", amount=5)
    fight.attack("Rival", "Thug", roll=9, ev=2, rv=0)
    assert buy(fight, 5, hit=first.entry).body == 4


@pytest.mark.parametrize(
    ("sheet", "rules", "lethal", "points"),
    [
        ({}, {}, False, 3),
        ({}, {}, True, 3),
        ({}, {"last_ditch_cost": 2}, False, 6),
        ({"hero_points": 2}, {}, False, None),
        ({}, {"last_ditch_cost": 3}, False, None),
    ],
)
def test_m23_the_least_that_keeps_them_up_is_offered(sheet, rules, lethal, points):
    """With 4 Body left, 6 RAPs must become 3. No more than 6 points can go on that hit."""
    fight = brawl(thug(**sheet), **rules)
    assert fight.do("hurt", who="Thug", amount=8).offers == []
    fight.next()
    offers = fight.do("hurt", who="Thug", amount=6, lethal=lethal).offers
    assert [offer["points"] for offer in offers] == ([points] if points else [])
    for offer in offers:
        fight.do(**offer)
        assert (fight["Thug"].body, fight["Thug"].conditions) == (1, [])


def test_m23_a_blow_and_its_collision_on_the_map_are_bought_off_together():
    """The blow is 9 RAPs and 2 APs. The wall's 2/2 on 6/6 needs 15, and 24 is three shifts."""
    fight = brawl(thug(body=6))
    fight.do("place", who="Anvil", at="0,0")
    fight.do("place", who="Thug", at="1,0")
    fight.obstacle("Wall", **{"body": 20, "from": "3,-5", "to": "3,5"})
    assert punch(18, fight).one("attack").raps == 9
    assert fight.roll(24, who="Thug").one("impact").raps == 2
    fight.do("last-ditch", who="Thug", points=6)
    assert fight["Thug"].body == 1
