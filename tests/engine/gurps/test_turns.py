import pytest

from tests.engine.bare import character, given, refused
from tests.engine.gurps.duel import SWORD, attack, conditions, duel, hurt, owed


def trio():
    return given("gurps", *(character(name, {"Sword": SWORD}) for name in ("Ada", "Brute", "Cy")))


def moment(fight):
    return fight.status["round"], fight.status["turn"]


def test_g13_turns_go_by_speed_then_dx_then_joining():
    fight = given(
        "gurps",
        character("Slow", speed=5, dx=15),
        character("Early", speed=6),
        character("Late", speed=6),
        character("Deft", speed=6, dx=11),
        character("Quick", dx=10, ht=15),
    )
    order = []
    for _ in range(6):
        order.append(fight.status["turn"])
        fight.next()
    assert order == ["Quick", "Deft", "Early", "Late", "Slow", "Quick"]


@pytest.mark.parametrize("condition", ["+unconscious", "+dead"])
def test_g13_next_skips_those_who_are_out(condition):
    fight = trio()
    fight.rule("Brute", condition)
    fight.next()
    assert moment(fight) == (1, "Cy")


def test_g13_an_action_passes_turns_until_it_is_the_actors():
    fight = trio()
    fight.rule("Brute", "+stunned")
    fight.act("Cy", "shout")
    assert (moment(fight), owed(fight, "recovery")) == ((1, "Cy"), [10])


def test_g13_an_interrupt_passes_no_turns():
    fight = trio()
    fight.attack("Cy", "Ada", roll=16, interrupt=True)
    fight.act("Ada", "shout")
    assert moment(fight) == (1, "Ada")


@pytest.mark.parametrize(("same_turn", "round_"), [(False, 2), (True, 1)])
def test_g13_a_second_action_goes_round_unless_it_is_in_the_same_turn(same_turn, round_):
    fight = trio()
    fight.act("Ada", "shout")
    fight.act("Ada", "shout", same_turn=same_turn)
    assert moment(fight) == (round_, "Ada")


def test_g13_nothing_but_an_action_passes_time():
    fight = trio()
    hurt(fight, 6, "Cy")
    fight.roll(9)
    fight.do("fall", who="Brute", height="1yd", damage=1)
    assert moment(fight) == (1, "Ada")


def test_g13_with_no_attacker_named_it_is_whoever_is_next_to_act():
    fight = trio()
    swings = [fight.do("attack", target="Cy", roll=16) for _ in range(2)]
    assert [swing.one("attack").attacker for swing in swings] == ["Ada", "Brute"]


def test_g13_the_unconscious_cannot_act():
    fight = duel()
    fight.rule("Ada", "+unconscious")
    with refused("G13"):
        attack(fight)


def test_g13_standing_up_takes_a_turn():
    fight = duel()
    fight.rule("Brute", "+prone")
    fight.act("Brute", "stand")
    assert (conditions(fight), moment(fight)) == (set(), (1, "Brute"))


def test_g13_an_unnamed_maneuver_in_the_same_turn_is_by_whoever_has_the_turn():
    fight = trio()
    fight.act("Ada", "shout")
    fight.do("act", maneuver="lie-down", same_turn=True)
    assert (moment(fight), conditions(fight, "Ada")) == ((1, "Ada"), {"prone"})
