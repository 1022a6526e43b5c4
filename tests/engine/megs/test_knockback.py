import pytest

from tests.engine.bare import refused
from tests.engine.megs.cast import brawl, distances, punch, thug


def hurl(total, fight=None, **options):
    return punch(total, fight, knockback=True, **options)


def test_k1_physical_damage_knocks_back():
    knockback = punch(18).one("knockback")
    assert (knockback.target, knockback.distance, knockback.unit) == ("Thug", 2, "ap")


@pytest.mark.parametrize("weapon", ["Scream", "Hex"])
def test_k1_mental_and_mystical_damage_never_knocks_back(weapon):
    assert distances(punch(24, brawl(knockback_needs_damage="no"), weapon=weapon)) == []


@pytest.mark.parametrize(("rule", "moved"), [("yes", []), ("no", [2])])
def test_k1_house_rule_knockback_needs_damage(rule, moved):
    blow = punch(18, brawl(thug(body=30), knockback_needs_damage=rule))
    assert (blow.one("attack").raps, distances(blow)) == (0, moved)


def test_k1_a_miss_moves_nobody_however_light():
    assert distances(punch(8, brawl(thug(weight=0), knockback_needs_damage="no"))) == []


def test_k1_raps_knock_back_someone_with_no_body_left_to_lose():
    fight = brawl()
    fight.do("hurt", who="Thug", amount=12)
    assert distances(punch(18, fight)) == [2]


@pytest.mark.parametrize(("rule", "moved"), [("on", [2]), ("planned", []), ("off", [])])
def test_k1_house_rule_knockback(rule, moved):
    blow = punch(18, brawl(knockback=rule))
    assert (blow.one("damage").amount, distances(blow)) == (4, moved)


@pytest.mark.parametrize(("weight", "distance"), [(0, 5), (2, 3), ("400lb", 2)])
def test_k2_distance_is_the_shifts_less_sheet_weight(weight, distance):
    assert distances(punch(21, brawl(thug(weight=weight)))) == [distance]


@pytest.mark.parametrize(
    ("options", "distance"),
    [({"rv_shift": -4}, 3), ({"rv_shift": 2}, 3), ({"maneuver": ["critical-blow"]}, 1)],
)
def test_k2_only_the_shifts_rolled_count(options, distance):
    assert distances(punch(21, **options)) == [distance]


def test_k2_a_side_effect_never_stuns():
    fight = brawl()
    assert distances(punch(24, fight)) == [4]
    assert fight["Thug"].conditions == []


@pytest.mark.parametrize(("ev", "moved"), [(1, []), (3, [1]), (6, [4]), (7, [4])])
def test_k3_knockback_is_capped_by_effect_value(ev, moved):
    assert distances(punch(24, ev=ev)) == moved


def test_k3_hero_points_on_the_ev_raise_the_cap():
    assert distances(punch(24, ev=3, hero="ev=2")) == [3]


@pytest.mark.parametrize(("weight", "moved"), [(4, [0]), (5, [])])
def test_k4_zero_is_a_distance_and_below_it_is_none(weight, moved):
    assert distances(punch(18, brawl(thug(weight=weight)))) == moved


@pytest.mark.parametrize("on_purpose", [False, True])
@pytest.mark.parametrize(
    ("rule", "total", "moved"), [("yes", 13, [0]), ("no", 13, []), ("no", 15, [1])]
)
def test_k4_house_rule_knockback_at_zero(rule, total, moved, on_purpose):
    assert distances(punch(total, brawl(knockback_at_zero=rule), knockback=on_purpose)) == moved


@pytest.mark.parametrize("on_purpose", [False, True])
@pytest.mark.parametrize(("resistance", "moved"), [(1, [2]), (3, [0]), (4, [])])
def test_k5_sheet_knockback_resistance_comes_off_the_distance(resistance, moved, on_purpose):
    fight = brawl(thug(knockback_resistance=resistance))
    assert distances(punch(21, fight, knockback=on_purpose)) == moved


def test_k5_resistance_comes_off_after_the_cap():
    assert distances(punch(32, brawl(thug(knockback_resistance=1)), ev=4)) == [1]


@pytest.mark.parametrize(("on_purpose", "body"), [(False, 4), (True, 12)])
def test_k5_sheet_knockback_immune_prevents_it_and_its_stun(on_purpose, body):
    fight = brawl(thug(knockback_immune="yes"))
    assert distances(punch(24, fight, knockback=on_purpose)) == []
    assert (fight["Thug"].body, fight["Thug"].conditions) == (body, [])


@pytest.mark.parametrize(("growth", "density"), [(2, 0), (0, 2), (1, 1)])
def test_k5_sheet_growth_and_density_increase_add_to_weight_and_rv(growth, density):
    blow = punch(24, brawl(thug(growth=growth, density_increase=density)))
    assert (blow.one("attack").raps, distances(blow)) == (5, [2])


def test_k5_growth_adds_only_weight_against_a_mental_attack():
    blow = hurl(13, brawl(thug(growth=3)), weapon="Scream")
    assert (blow.one("attack").raps, distances(blow)) == (8, [3])


def test_k10_all_the_raps_go_to_distance_and_none_to_damage():
    fight = brawl()
    blow = hurl(24, fight, lethal=True)
    assert (distances(blow), blow.all("damage"), fight["Thug"].body) == ([6], [], 12)


@pytest.mark.parametrize("weapon", ["Scream", "Hex"])
def test_k10_any_kind_of_attack_will_do(weapon):
    blow = hurl(9, weapon=weapon)
    assert (distances(blow), blow.all("damage")) == ([2], [])


@pytest.mark.parametrize("rule", ["yes", "no"])
def test_k10_needs_at_least_one_rap(rule):
    assert distances(hurl(11, brawl(thug(weight=0), knockback_needs_damage=rule))) == []


@pytest.mark.parametrize(("rule", "distance"), [("yes", 6), ("no", 8)])
def test_k10_house_rule_planned_knockback_cap(rule, distance):
    assert distances(hurl(32, brawl(planned_knockback_cap=rule))) == [distance]


def test_k3_still_caps_a_side_effect_without_the_planned_cap():
    assert distances(punch(24, brawl(planned_knockback_cap="no"), ev=3)) == [1]


@pytest.mark.parametrize("lowest", ["body", "mind", "spirit"])
@pytest.mark.parametrize(("attribute", "conditions"), [(3, ["stunned"]), (4, [])])
def test_k10_a_distance_that_reaches_any_one_attribute_stuns(lowest, attribute, conditions):
    fight = brawl(thug(**{"mind": 9, "spirit": 9, lowest: attribute}))
    assert distances(hurl(21, fight, rv=12)) == [3]
    assert fight["Thug"].conditions == conditions


def test_k10_the_stun_goes_by_attributes_and_not_by_wounds():
    fight = brawl()
    fight.do("hurt", who="Thug", amount=11)
    assert distances(hurl(18, fight)) == [2]
    assert fight["Thug"].conditions == []


def test_k10_house_rule_knockback_planned_allows_it():
    assert distances(hurl(21, brawl(knockback="planned"))) == [3]


def test_k10_house_rule_knockback_off_refuses_it():
    with refused("K10"):
        hurl(21, brawl(knockback="off"))
