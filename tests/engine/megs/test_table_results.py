"""What the table played stands in for what the dice would give."""

from tests.engine.megs.cast import brawl, distances, punch, thug


def test_outcome_miss_overrules_a_good_roll():
    blow = punch(24, outcome="miss")
    assert (blow.one("attack").hit, blow.all("damage"), distances(blow)) == (False, [], [])


def test_outcome_hit_on_a_bad_roll_has_no_column_shifts():
    attack = punch(3, outcome="hit", rv=4).one("attack")
    assert (attack.hit, attack.column_shifts, attack.raps) == (True, 0, 4)


def test_outcome_hit_keeps_the_shifts_of_a_good_roll():
    assert distances(punch(18, outcome="hit")) == [2]


def test_an_outcome_needs_no_dice():
    fight = brawl()
    fight.attack("Anvil", "Thug", outcome="hit", injury=5)
    assert (fight["Thug"].body, fight.owed) == (7, [])


def test_injury_replaces_the_damage_and_leaves_the_knockback():
    blow = punch(18, injury=7)
    assert (blow.one("damage").amount, distances(blow)) == (7, [2])


def test_m8_ordinary_injury_stops_at_0():
    fight = brawl()
    punch(18, fight, injury=30)
    assert (fight["Thug"].body, fight["Thug"].conditions) == (0, ["unconscious"])


def test_m9_buys_off_the_injury_that_was_played():
    fight = brawl()
    punch(18, fight, injury=7)
    fight.do("last-ditch", who="Thug", points=6)
    assert fight["Thug"].body == 11


def test_k7_a_collision_uses_the_distance_that_was_played():
    fight = brawl(thug(knockback_immune="yes"))
    assert distances(punch(11, fight, distance=9)) == [9]
    assert fight.collide("Thug", "door", roll=3, other_roll=3).one("collision").distance == 9


def test_k10_the_distance_that_was_played_decides_the_stun():
    fight = brawl()
    punch(24, fight, knockback=True, distance=2)
    assert fight["Thug"].conditions == []
    punch(13, fight, knockback=True, distance=3)
    assert fight["Thug"].conditions == ["stunned"]
