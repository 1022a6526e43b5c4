import pytest

from tests.engine.gurps.duel import BOLT, conditions, duel, to_defend, to_hit


@pytest.mark.parametrize(
    ("maneuver", "posture", "melee", "dodge"),
    [
        ("crouch", "crouching", 12, 8),
        ("kneel", "kneeling", 12, 6),
        ("sit", "sitting", 12, 6),
        ("crawl", "crawling", 10, 5),
        ("lie-down", "prone", 10, 5),
    ],
)
def test_g27_the_table_of_postures(maneuver, posture, melee, dodge):
    fight = duel(BOLT)
    fight.act("Brute", maneuver)
    assert conditions(fight) == {posture}
    assert (to_hit(fight, "Brute"), fight.status["round"]) == (melee, 2)
    assert (to_hit(fight, range="2"), to_defend(fight, range="2")) == (16, dodge)


def test_g27_posture_is_nothing_to_their_own_shot_or_to_a_foes_blow():
    fight = duel(BOLT)
    fight.act("Ada", "kneel")
    assert (to_hit(fight, range="2"), to_hit(fight, "Brute")) == (18, 14)


def test_g27_each_posture_replaces_the_last():
    fight = duel()
    for maneuver, after in [("sit", {"sitting"}), ("lie-down", {"prone"}), ("stand", set())]:
        fight.act("Brute", maneuver)
        assert conditions(fight) == after


@pytest.mark.parametrize(("start", "between"), [("prone", {"kneeling"}), ("kneeling", set())])
def test_g27_standing_slowly_from_prone_is_by_way_of_kneeling(start, between):
    fight = duel(rules={"standing": "slow"})
    fight.rule("Brute", f"+{start}")
    fight.act("Brute", "stand")
    fight.next()
    assert conditions(fight) == between
    fight.next()
    assert conditions(fight) == set()


def test_g27_in_version_1_kneeling_is_free_text():
    fight = duel(rules={"rules_version": 1})
    fight.act("Brute", "kneel")
    assert to_defend(fight) == 8
