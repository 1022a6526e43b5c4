import pytest

from tests.engine.bare import refused
from tests.engine.megs.cast import brawl, punch, thug


def initiative(fight, **dice):
    for who, die in dice.items():
        fight.do("initiative", who=who, roll=die)
    return list(fight.status["combatants"])


def stunned():
    fight = brawl()
    punch(21, fight, knockback=True)
    return fight


def test_m11_a_fight_starts_in_phase_1_and_next_starts_another():
    fight = brawl()
    assert fight.status["phase"] == 1
    fight.next()
    assert fight.status["phase"] == 2


def test_m11_a_second_dice_action_starts_a_phase_for_everyone():
    fight = brawl()
    phases = []
    for who in ["Anvil", "Thug", "Thug", "Anvil", "Anvil"]:
        fight.act(who, "shouts")
        phases.append(fight.status["phase"])
    assert phases == [1, 1, 2, 2, 3]


def test_m11_only_attack_and_act_pass_time():
    fight = brawl(thug(hero_points=40))
    fight.act("Thug", "shouts")
    punch(18, fight)
    fight.collide("Thug", "door", roll=3, other_roll=3)
    fight.do("fall", who="Anvil", height="1ap", roll=3)
    fight.do("last-ditch", who="Thug", points=1)
    fight.do("recover", who="Thug", roll=13)
    assert fight.status["phase"] == 1


@pytest.mark.parametrize(("die", "order"), [(1, ["Anvil", "Thug"]), (7, ["Thug", "Anvil"])])
def test_m11_initiative_is_a_die_plus_dex_int_and_infl(die, order):
    assert initiative(brawl(), Anvil=4, Thug=die) == order


def test_m11_sheet_initiative_replaces_the_attributes():
    assert initiative(brawl(thug(initiative=20)), Anvil=10, Thug=2) == ["Thug", "Anvil"]


@pytest.mark.parametrize("die", [0, 11])
def test_m11_initiative_takes_one_ten_sided_die(die):
    with refused("M11"):
        initiative(brawl(), Anvil=die)


def test_m11_initiative_picks_the_default_attacker():
    fight = brawl(thug(), thug("Rival"), thug("Dummy"))
    initiative(fight, Anvil=1, Thug=5, Rival=10, Dummy=1)
    attackers = [
        fight.do("attack", target="Dummy", roll=3).one("attack").attacker for _ in range(3)
    ]
    assert attackers == ["Rival", "Thug", "Anvil"]


def test_m11_the_default_attacker_is_someone_who_can_act():
    fight = brawl(thug(), thug("Rival"), thug("Dummy"))
    initiative(fight, Anvil=1, Thug=5, Rival=10, Dummy=1)
    fight.do("hurt", who="Rival", amount=12)
    fight.rule("Thug", "+stunned")
    assert fight.do("attack", target="Dummy", roll=3).one("attack").attacker == "Anvil"


def test_m11_initiative_does_not_stop_anyone_going_early():
    fight = brawl()
    initiative(fight, Anvil=1, Thug=10)
    assert punch(9, fight).one("attack").hit
    assert fight.status["phase"] == 1


def test_m11_initiative_is_rolled_afresh_each_phase():
    fight = brawl()
    initiative(fight, Anvil=1, Thug=10)
    fight.next()
    assert initiative(fight, Anvil=10, Thug=1) == ["Anvil", "Thug"]


def test_m11_the_unconscious_act_only_by_force():
    fight = brawl()
    fight.do("hurt", who="Thug", amount=12)
    with refused("M11"):
        fight.act("Thug", "crawls")
    assert fight.attack("Thug", "Anvil", roll=13, force="a reflex").one("attack").hit


def test_m12_a_stun_lasts_this_phase_and_the_next():
    fight = stunned()
    for _ in range(2):
        with refused("M12"):
            fight.attack("Thug", "Anvil", roll=13)
        fight.next()
    assert fight["Thug"].conditions == []
    assert fight.attack("Thug", "Anvil", roll=13).one("attack").hit


def test_m12_implied_phases_count_towards_the_end_of_a_stun():
    fight = stunned()
    punch(3, fight)
    assert fight["Thug"].conditions == ["stunned"]
    punch(3, fight)
    assert fight["Thug"].conditions == []


def test_m12_a_stun_counts_from_the_phase_that_its_attack_starts():
    fight = brawl()
    punch(3, fight)
    punch(21, fight, knockback=True)
    fight.next()
    assert (fight.status["phase"], fight["Thug"].conditions) == (3, ["stunned"])


def test_m12_having_acted_does_not_shorten_a_stun():
    fight = brawl()
    fight.act("Thug", "shouts")
    punch(21, fight, knockback=True)
    with refused("M12"):
        fight.attack("Thug", "Anvil", roll=13)


def test_m12_a_second_stun_starts_the_count_again():
    fight = stunned()
    punch(21, fight, knockback=True)
    fight.next()
    assert fight["Thug"].conditions == ["stunned"]
    fight.next()
    assert fight["Thug"].conditions == []


def test_m12_the_stunned_cannot_dodge():
    with refused("M12"):
        stunned().act("Thug", "dodge")


def test_m12_a_stun_ends_a_dodge():
    fight = brawl(thug(), thug("Rival", dex=6))
    fight.act("Thug", "dodge")
    punch(24, fight, knockback=True)
    assert fight.attack("Rival", "Thug", roll=3).one("attack").success_number == 9


def test_m12_force_lets_the_stunned_act_and_they_stay_stunned():
    fight = stunned()
    assert fight.attack("Thug", "Anvil", roll=13, force="iron will").one("attack").hit
    assert fight["Thug"].conditions == ["stunned"]


def test_m11_act_rolls_through_the_tables_and_does_no_damage():
    fight = brawl()
    check = fight.act("Anvil", "grapple", against="Thug", roll=18).one("check")
    assert (check.success_number, check.raps, fight["Thug"].body) == (9, 4, 12)
