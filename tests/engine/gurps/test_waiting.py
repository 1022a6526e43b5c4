from tests.engine.gurps.duel import duel, to_hit


def waiting(**keys):
    fight = duel(**keys)
    fight.act("Ada", "wait")
    fight.next()
    return fight


def now(fight):
    return fight.status["round"], fight.status["turn"]


def test_g34_a_wait_shows_until_their_next_turn():
    fight = waiting()
    assert "waiting" in fight["Ada"].marks
    fight.next()
    assert "waiting" not in fight["Ada"].marks


def test_g34_the_next_attack_is_an_interrupt_and_ends_the_wait():
    fight = waiting()
    to_hit(fight)
    assert (now(fight), fight["Ada"].marks) == ((1, "Brute"), {})
    to_hit(fight)
    assert now(fight) == (2, "Ada")


def test_g34_whoever_was_interrupted_still_has_their_turn():
    fight = waiting()
    to_hit(fight)
    to_hit(fight, "Brute")
    assert now(fight) == (1, "Brute")


def test_g34_with_g25_both_blows_of_a_rapid_strike_interrupt():
    fight = waiting()
    assert [to_hit(fight, maneuver=("rapid-strike",)), to_hit(fight)] == [8, 8]
    assert now(fight) == (1, "Brute")
    assert (to_hit(fight), now(fight)) == (14, (2, "Ada"))


def test_g34_in_version_1_a_wait_is_free_text():
    fight = waiting(rules={"rules_version": 1})
    to_hit(fight)
    assert now(fight) == (2, "Ada")
