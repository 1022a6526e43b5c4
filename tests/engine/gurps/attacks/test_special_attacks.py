import pytest

from tests.engine.gurps.duel import attack, conditions, duel, hurt, owed, to_hit

RAY = {"skill": 18, "range": "10/100"}
DART = RAY | {"damage": "1d pi", "follow_up": "3d cr"}
CURSE = {"skill": 15, "malediction": True, "damage": "1d tox", "range": "100"}


def land(fight, **options):
    return attack(fight, **{"range": "2", "defense": "none"} | options)


@pytest.mark.parametrize(
    ("level", "dr", "yards", "number"),
    [(1, 0, "2", 12), (4, 0, "9", 9), (4, 2, "2", 11), (4, 2, "10", 14)],
)
def test_g19_an_affliction_is_resisted_by_ht_dr_and_distance(level, dr, yards, number):
    fight = duel(RAY | {"affliction": level}, ht=12, dr=dr)
    land(fight, range=yards)
    assert fight.owed == [("resist", "Brute", number)]


@pytest.mark.parametrize(
    ("keys", "roll", "after"),
    [({}, 9, set()), ({}, 10, {"stunned"}), ({"effect": "blind"}, 10, {"blind"})],
)
def test_g19_failure_gives_the_effect(keys, roll, after):
    fight = duel(RAY | {"affliction": 2} | keys)
    land(fight)
    fight.roll(roll)
    assert conditions(fight) == after


def test_g19_an_affliction_that_is_dodged_owes_nothing():
    fight = duel(RAY | {"affliction": 2})
    land(fight, defense="dodge", defense_roll=8)
    assert fight.owed == []


@pytest.mark.parametrize(("bounce", "number"), [((), 7), (("wall",), 8)])
def test_g19_an_afflicted_stun_recovers_by_its_level_without_dr(bounce, number):
    fight = duel(RAY | {"affliction": 4}, dr=3)
    land(fight, bounce=bounce, resist_roll=15)
    fight.next()
    fight.next()
    assert owed(fight, "recovery") == [number]


def test_g19_a_knockdown_does_not_ease_an_afflicted_stun():
    fight = duel(RAY | {"affliction": 4})
    land(fight, resist_roll=15)
    hurt(fight, 6)
    fight.roll(11)
    fight.next()
    fight.next()
    assert owed(fight, "recovery") == [7]


def test_g19_another_effect_lasts_a_minute_for_each_point_of_failure():
    fight = duel(RAY | {"affliction": 1, "effect": "blind"})
    land(fight, resist_roll=11)
    for _ in range(2 * 59):
        fight.next()
    assert conditions(fight) == {"blind"}
    for _ in range(4):
        fight.next()
    assert conditions(fight) == set()


def test_g20_a_binding_holds_at_its_level_and_one_more_for_each_further_hit():
    fight = duel(RAY | {"binding": 12}, dr=5)
    land(fight)
    assert (conditions(fight), fight["Brute"].bound_st) == ({"bound"}, 12)
    land(fight)
    assert fight["Brute"].bound_st == 13


def test_g20_each_hit_of_a_burst_is_a_further_hit():
    fight = duel(RAY | {"binding": 12, "rof": 3, "rcl": 1})
    land(fight, shots=3)
    assert fight["Brute"].bound_st == 14


def test_g20_the_bound_attack_at_four_off():
    fight = duel(RAY | {"binding": 12})
    land(fight)
    assert to_hit(fight, "Brute") == 10


@pytest.mark.parametrize(
    ("roll", "other_roll", "free"), [(7, 10, True), (8, 10, False), (9, 10, False), (11, 15, True)]
)
def test_g20_the_better_margin_breaks_free_and_a_failed_try_costs_one_fp(roll, other_roll, free):
    fight = duel(RAY | {"binding": 12})
    land(fight)
    fight.act("Brute", "break-free", roll=roll, other_roll=other_roll)
    after = conditions(fight), fight["Brute"].bound_st, fight["Brute"].fp
    assert after == ((set(), 0, 10) if free else ({"bound"}, 12, 9))


def test_g21_a_follow_up_is_owed_when_the_carrier_gets_in_and_ignores_dr():
    fight = duel(DART, dr=3, hp=50)
    land(fight, damage=4)
    assert fight.owed == [("follow-up", "Ada", None)]
    burst = fight.roll(16)
    assert (burst.one("damage").amount, burst.all("knockback")) == (16, [])


def test_g21_a_follow_up_is_lost_when_the_carrier_is_stopped():
    fight = duel(DART, dr=3)
    land(fight, damage=3, follow_up=16)
    assert (fight["Brute"].hp, fight.owed) == (10, [])


@pytest.mark.parametrize(("carrier", "amounts"), [(3, [0, 4]), (4, [1, 7])])
def test_g21_follow_up_external_meets_the_dr_that_stopped_its_carrier(carrier, amounts):
    shot = land(duel(DART | {"follow_up_external": True}, dr=3), damage=carrier, follow_up=7)
    assert [damage.amount for damage in shot.all("damage")] == amounts


def test_g21_blunt_trauma_carries_no_follow_up():
    fight = duel(DART | {"damage": "1d cr"}, dr=6, flexible_dr=True)
    land(fight, damage=5)
    assert (fight["Brute"].hp, fight.owed) == (9, [])


def test_g22_a_malediction_is_one_off_a_yard_and_resisted_by_will():
    fight = duel(CURSE, will=13)
    assert attack(fight, range="4").one("attack").target_number == 11
    assert fight.owed == [("resist", "Brute", 13)]


@pytest.mark.parametrize(
    ("roll", "resist", "hp"), [(10, 10, 7), (10, 9, 10), (11, 11, 7), (11, 10, 10), (12, 18, 10)]
)
def test_g22_the_user_must_succeed_and_beat_the_victims_margin_and_dr_is_no_help(roll, resist, hp):
    fight = duel(CURSE, dr=20)
    attack(fight, range="4", roll=roll, resist_roll=resist, damage=3)
    assert fight["Brute"].hp == hp


def test_g22_an_affliction_is_resisted_once_without_dr():
    fight = duel({"skill": 15, "malediction": True, "affliction": 3, "range": "100"}, dr=5)
    attack(fight, range="1")
    assert fight.owed == [("resist", "Brute", 8)]
    fight.roll(5)
    assert (conditions(fight), fight.owed) == ({"stunned"}, [])


def test_g22_a_miss_by_one_fails_wherever_it_is_aimed():
    fight = duel(CURSE)
    assert not attack(fight, range="4", roll=12, location="skull").one("attack").hit


def test_g22_an_injury_as_played_needs_no_resist_roll():
    fight = duel(CURSE)
    fight.attack("Ada", "Brute", range="4", outcome="hit", injury=3)
    assert (fight["Brute"].hp, fight.owed) == (7, [])
