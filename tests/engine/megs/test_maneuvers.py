import pytest

from tests.engine.bare import refused
from tests.engine.megs.cast import brawl, distances, punch, thug


@pytest.mark.parametrize(
    ("maneuver", "number", "shifts", "raps"),
    [
        ("critical-blow", 13, 3, 8),
        ("devastating", 18, 1, 9),
        ("flailing", 4, 5, 2),
        ("pulled-punch", 9, 5, 4),
        ("sweep", 7, 5, 8),
        ("take-away", 13, 3, 9),
        ("trick-shot", 13, 3, 3),
    ],
)
def test_m10_a_maneuver_shifts_the_ov_and_rv(maneuver, number, shifts, raps):
    attack = punch(21, maneuver=[maneuver]).one("attack")
    assert (attack.success_number, attack.column_shifts, attack.raps) == (number, shifts, raps)


def test_m10_maneuvers_and_the_gms_shifts_add_up():
    attack = punch(21, maneuver=["critical-blow", "sweep"], ov_shift=1, rv_shift=2).one("attack")
    assert (attack.success_number, attack.raps) == (13, 5)


@pytest.mark.parametrize(("version", "rv", "raps"), [(1, 12, 5), (2, 2, 12)])
def test_m10_a_take_away_is_resisted_by_str_and_does_no_damage(version, rv, raps):
    """Six shifts, less one for the maneuver, from the column of BODY 12 or of STR 2."""
    blow = punch(32, brawl(rules_version=version), maneuver=["take-away"])
    assert (blow.one("attack").rv, blow.one("attack").raps) == (rv, raps)
    assert (blow.all("damage"), distances(blow)) == ([], [])


@pytest.mark.parametrize(("most", "distance"), [(0, 0), (2, 2), (9, 3)])
def test_m10_a_pulled_punch_may_lower_the_knockback(most, distance):
    assert distances(punch(21, maneuver=["pulled-punch"], max_knockback=most)) == [distance]


def test_m10_only_a_pulled_punch_may_lower_the_knockback():
    with refused("M10"):
        punch(21, max_knockback=1)


@pytest.mark.parametrize(
    ("team", "number"), [(1, 18), (2, 15), (3, 13), (4, 13), (5, 11), (8, 11), (9, 9), (50, 9)]
)
def test_m10_a_team_lowers_the_ov(team, number):
    assert punch(3, ov=12, team=team).one("attack").success_number == number


def test_m10_a_team_does_not_move_the_rv():
    assert punch(18, team=2).one("attack").raps == 4


@pytest.mark.parametrize(
    ("count", "shift"),
    [
        (count, shift)
        for shift, ends in enumerate(
            [{2}, {3, 4}, {5, 8}, {9, 15}, {16, 30}, {31, 60}, {61, 125}], 1
        )
        for count in sorted(ends)
    ],
)
def test_m10_more_targets_shift_both_columns(count, shift):
    others = [f"Extra{number}" for number in range(1, count)]
    fight = brawl(thug(), *map(thug, others))
    attacks = punch(10, fight, also=others, av=18, ov=0, ev=60, rv=0).all("attack")
    number = [3, 3, 3, 4, 5, 7, 9][shift - 1]
    raps = [55, 53, 51, 49, 47, 45, 43][shift - 1]
    assert [(each.success_number, each.raps) for each in attacks] == [(number, raps)] * count


def test_m10_a_multi_attack_faces_the_best_ov_and_the_best_rv():
    fight = brawl(thug(), thug("Runner", dex=6, body=8, weight=1))
    blow = punch(24, fight, also=["Runner"])
    assert [(each.success_number, each.raps) for each in blow.all("attack")] == [(13, 3)] * 2
    assert (fight["Thug"].body, fight["Runner"].body) == (9, 5)
    assert [(each.target, each.distance) for each in blow.all("knockback")] == [
        ("Thug", 2),
        ("Runner", 3),
    ]


def test_m10_a_multi_attack_spends_the_attackers_points_once():
    fight = brawl(thug(), thug("Runner"))
    punch(24, fight, also=["Runner"], hero="av=2")
    assert fight["Anvil"].hero_points == 18


def test_m10_nobody_is_hit_twice_by_one_multi_attack():
    attack = punch(24, also=["Thug"]).one("attack")
    assert (attack.success_number, attack.raps) == (9, 8)


def dodging():
    fight = brawl()
    fight.act("Thug", "dodge")
    return fight


def test_m10_a_dodge_is_one_ov_column_until_the_phase_ends():
    fight = dodging()
    assert punch(3, fight).one("attack").success_number == 11
    assert punch(3, fight).one("attack").success_number == 9


@pytest.mark.parametrize(("options", "number"), [({"unaware": True}, 9), ({"weapon": "Hex"}, 7)])
def test_m10_a_dodge_needs_a_physical_attack_that_is_seen(options, number):
    assert punch(3, dodging(), **options).one("attack").success_number == number


def test_m10_a_dodge_counts_against_every_attacker():
    fight = brawl(thug(), thug("Rival", dex=6))
    fight.act("Thug", "dodge")
    punch(3, fight)
    assert fight.attack("Rival", "Thug", roll=3).one("attack").success_number == 11


def test_m10_a_dodge_is_the_dice_action_of_its_phase():
    fight = dodging()
    fight.attack("Thug", "Anvil", roll=3)
    assert fight.status["phase"] == 2
    assert punch(3, fight).one("attack").success_number == 9


def test_k4_a_pulled_punch_to_0_aps_is_no_knockback_where_0_does_not_count():
    fight = brawl(knockback_at_zero="no")
    assert distances(punch(21, fight, maneuver=["pulled-punch"], max_knockback=0)) == []


def test_m10_a_pulled_punch_can_move_nobody():
    blow = punch(32, maneuver=["pulled-punch"], max_knockback="none")
    assert (blow.one("attack").raps, distances(blow)) == (9, [])


@pytest.mark.parametrize(
    "options",
    [
        {"maneuver": ["pulled-punch"], "max_knockback": "none"},
        {"maneuver": ["grapple"]},
        {"maneuver": ["charge"], "speed": 4},
    ],
)
def test_m10_version_1_has_none_of_the_later_options(options):
    with refused(match="needs version 2"):
        punch(9, brawl(rules_version=1), **options)
