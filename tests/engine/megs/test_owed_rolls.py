import pytest

from tests.engine.bare import refused
from tests.engine.megs.cast import brawl, distances, punch, thug


def crash(into="Lookout", **options):
    """Thug flies 6 APs into something, and the dice are still to come."""
    fight = brawl(thug(body=4), thug("Lookout", body=6))
    fight.obstacle("Wall", body=6, thin="yes")
    punch(9, fight, knockback=True, rv=0)
    fight.collide("Thug", into, **options)
    return fight


def test_k7_each_missing_roll_is_owed_at_its_success_number():
    assert crash().owed == [("collision", "Thug", 9), ("collision", "Lookout", 11)]
    assert crash(roll=3).owed == [("collision", "Lookout", 11)]


def test_k7_owed_rolls_can_be_answered_in_any_order_and_phase():
    fight = crash()
    fight.next()
    assert distances(fight.roll(18, who="Lookout")) == [1]
    fight.roll(9)
    assert (fight["Thug"].body, fight["Lookout"].body, fight.owed) == (2, 0, [])


def test_k7_a_waived_roll_does_no_harm():
    fight = crash(other_roll=3)
    fight.do("roll", waive=True)
    assert (fight["Thug"].body, fight.owed) == (4, [])


def test_k7_an_owed_number_does_not_follow_a_later_ruling():
    fight = crash(other_roll=3)
    fight.rule("Thug", "body=1")
    assert fight.roll(9).one("impact").success_number == 9
    assert fight["Thug"].body == 0


def test_k8_points_may_come_with_the_late_roll():
    fight = crash(other_roll=3)
    impact = fight.roll(11, hero="ov=2,rv=2").one("impact")
    assert (impact.success_number, impact.raps, fight["Thug"].hero_points) == (11, 1, 16)


def test_k8_points_declared_early_are_paid_once_and_count_later():
    fight = crash(other_roll=3, hero="ov=2,rv=2")
    assert fight.owed == [("collision", "Thug", 11)]
    impact = fight.roll(11).one("impact")
    assert (impact.success_number, impact.raps, fight["Thug"].hero_points) == (11, 1, 16)


def test_m7_early_and_late_points_together_at_most_double():
    with refused("M7"):
        crash(other_roll=3, hero="rv=3").roll(11, hero="rv=2")


@pytest.mark.parametrize(("who", "hero"), [("Thug", "av=1"), ("Wall", "rv=1")])
def test_k8_holds_for_a_late_roll(who, hero):
    with refused("K8"):
        crash("Wall").roll(11, who=who, hero=hero)


def test_k9_the_flight_goes_on_once_the_late_roll_breaches():
    fight = crash("Wall", roll=3)
    with refused("K7"):
        fight.collide("Thug", "door", roll=3, other_roll=3)
    fight.roll(11)
    assert fight.collide("Thug", "door", roll=3, other_roll=3).one("collision").distance == 6


def test_k9_a_late_breach_does_not_reopen_a_later_knockback():
    fight = crash("Wall", roll=3)
    punch(9, fight, knockback=True, ev=5, rv=0)
    fight.collide("Thug", "steel-wall", roll=3, other_roll=3)
    fight.roll(11)
    with refused("K7"):
        fight.collide("Thug", "door", roll=3, other_roll=3)


def test_m9_a_late_roll_is_bought_off_in_the_phase_of_its_answer():
    fight = crash(other_roll=3)
    fight.next()
    fight.roll(11)
    fight.do("last-ditch", who="Thug", points=2)
    assert fight["Thug"].body == 3


def test_k11_an_owed_fall_is_still_lethal():
    fight = brawl(thug(body=4))
    fight.do("fall", who="Thug", height="3ap")
    assert fight.owed == [("collision", "Thug", 9)]
    fight.roll(13)
    assert fight["Thug"].body == -2


def test_m7_both_sides_may_spend_points_on_an_owed_attack():
    fight = brawl()
    fight.attack("Anvil", "Thug")
    assert fight.owed == [("attack", "Anvil", 9)]
    attack = fight.roll(18, hero="ev=1,ov=1").one("attack")
    assert (attack.success_number, attack.raps) == (11, 4)
    assert (fight["Anvil"].hero_points, fight["Thug"].hero_points) == (19, 19)


def test_m13_an_owed_recovery_keeps_its_number_and_is_paid_for_once():
    fight = brawl(thug(body=6))
    fight.do("hurt", who="Thug", amount=10, lethal=True)
    fight.do("recover", who="Thug")
    fight.do("heal", who="Thug", amount=3)
    assert fight.owed == [("recovery", "Thug", 9)]
    fight.roll(9)
    assert (fight["Thug"].body, fight["Thug"].hero_points) == (1, 5)


def test_m11_owed_initiative_lapses_with_its_phase():
    fight = brawl()
    fight.do("initiative")
    assert fight.owed == [("initiative", "Anvil", None), ("initiative", "Thug", None)]
    fight.next()
    assert fight.owed == []
