import pytest

from tests.engine.bare import refused
from tests.engine.gurps.duel import BOLT, SWORD, attack, conditions, duel, owed, to_defend, to_hit

ONE = ("wall",)
TWO = ("wall", "ceiling")
RAY = {"skill": 18, "range": "50/100"}


def land(fight, bounces, **options):
    options = {"range": "2", "defense": "none", "skill": 18 + 2 * bounces} | options
    return attack(fight, bounce=ONE * bounces, **options)


@pytest.mark.parametrize(
    ("weapon", "options", "reason"),
    [
        (SWORD, {}, "ranged"),
        (BOLT | {"ignores_dr": True}, {"range": "2"}, "DR"),
        (BOLT | {"malediction": True}, {"range": "2"}, "Malediction"),
    ],
)
def test_r1_what_cannot_bounce_is_refused_with_the_reason(weapon, options, reason):
    with refused("R1", reason):
        attack(duel(weapon), bounce=ONE, **options)


@pytest.mark.parametrize("special", ["affliction", "binding"])
def test_r1_afflictions_and_bindings_can_bounce(special):
    assert to_hit(duel(RAY | {special: 5}), bounce=ONE, range="2") == 16


def test_r1_can_be_forced():
    assert to_hit(duel(SWORD), bounce=ONE, force="a rubber sword") == 12


@pytest.mark.parametrize("how", ["sight", "sense", "knowledge"])
def test_r2_any_sure_way_of_locating_the_target_will_do(how):
    assert to_hit(duel(BOLT), bounce=ONE, range="2", located_by=how) == 16


def test_r2_a_target_who_is_not_located_is_refused():
    with refused("R2"):
        attack(duel(BOLT), bounce=ONE, range="2", located_by="none")


@pytest.mark.parametrize(
    ("options", "number"),
    [
        ({"via": ("mirror",)}, 12),
        ({"via": ("mirror", "camera")}, 10),
        ({"via": ("mirror",), "sense_mod": -3}, 9),
        ({"sense_mod": 0}, 14),
        ({"sense_mod": 2}, 16),
    ],
)
def test_r3_doubt_calls_for_a_roll_against_vision(options, number):
    fight = duel(BOLT, ada={"vision": 14})
    attack(fight, bounce=ONE, range="2", **options)
    assert fight.owed == [("sense", "Ada", number)]


def test_r3_a_sense_roll_that_is_given_is_called_for():
    shot = attack(duel(BOLT), bounce=ONE, range="2", sense_roll=10)
    assert (shot.one("sense").target_number, shot.one("sense").success) == (10, True)


def test_r3_no_doubt_means_no_roll_and_no_penalty():
    options = {"via": ("mirror",), "sense_mod": -3, "no_doubt": True}
    assert to_hit(duel(BOLT), bounce=ONE, range="2", **options) == 16


def test_r3_a_failed_sense_roll_is_recorded_and_there_is_no_attack():
    fight = duel(BOLT)
    shot = attack(fight, bounce=ONE, range="2", via=("mirror",), sense_roll=9)
    assert not shot.one("sense").success
    assert (shot.all("attack"), fight.owed) == ([], [])


def test_r3_an_owed_sense_roll_lets_the_attack_go_on():
    fight = duel(BOLT)
    attack(fight, bounce=ONE, range="2", via=("mirror",))
    assert fight.roll(8).one("attack").target_number == 14
    assert fight.owed == [("defense", "Brute", 7)]


def test_r4_the_path_is_recorded_in_order():
    path = ("wall", "floor", "wall")
    shot = attack(duel(BOLT), bounce=path, range="2")
    assert tuple(bounce.surface for bounce in shot.all("bounce")) == path


def test_r4_what_a_surface_is_made_of_plays_no_part():
    fight = duel(BOLT, hp=100)
    fight.obstacle("Pane", like="window")
    shot = attack(fight, bounce=("Pane",), range="2", defense="none", damage=20)
    assert (shot.one("damage").basic, fight["Pane"].hp) == (18, 3)


@pytest.mark.parametrize("path", ["13", "6+4+3"])
def test_r5_the_range_is_the_whole_path(path):
    assert to_hit(duel(BOLT), bounce=TWO, range=path) == 18 - 5 - 4


@pytest.mark.parametrize("path", ["6+4", "6+4+3+1"])
def test_r5_there_is_one_more_leg_than_bounces(path):
    with refused("R5"):
        attack(duel(BOLT), bounce=TWO, range=path)


def test_r5_max_is_measured_along_the_path():
    with refused("G2"):
        attack(duel(BOLT), bounce=ONE, range="60+41")


def test_r5_half_damage_is_measured_along_the_path():
    assert land(duel(BOLT), 1, range="25+25", damage=20).one("damage").basic == 9


@pytest.mark.parametrize(("sense_mod", "number"), [(-1, 13), (1, 15), (2, 16), (5, 16)])
def test_r6_only_a_net_penalty_carries_over_to_the_attack(sense_mod, number):
    options = {"via": ("mirror",), "sense_mod": sense_mod, "sense_roll": 5}
    assert to_hit(duel(BOLT), bounce=ONE, range="2", **options) == number


@pytest.mark.parametrize(("bounces", "number"), [(0, 18), (1, 16), (2, 14), (7, 4)])
def test_r7_each_bounce_is_two_off_the_attack(bounces, number):
    assert to_hit(duel(BOLT), bounce=ONE * bounces, range="2") == number


def test_r8_an_unaware_target_has_no_defense():
    fight = duel(BOLT)
    shot = attack(fight, bounce=ONE, range="2", unaware=True, defense_roll=3)
    assert shot.all("defense") == []
    assert fight.owed == [("damage", "Ada", None)]


@pytest.mark.parametrize(("defense", "number"), [("dodge", 6), ("block", 9)])
def test_r9_each_bounce_is_one_off_the_defense(defense, number):
    assert to_defend(duel(BOLT, block=11), bounce=TWO, range="2", defense=defense) == number


@pytest.mark.parametrize(
    ("rolled", "bounces", "basic"),
    [(20, 1, 18), (17, 2, 13), (9, 1, 8), (30, 3, 21), (10, 9, 1), (30, 10, 0), (30, 11, 0)],
)
def test_r10_each_bounce_costs_a_tenth(rolled, bounces, basic):
    assert land(duel(BOLT), bounces, damage=rolled).one("damage").basic == basic


def test_r10_comes_before_half_damage():
    # 13 → 10 → 5. Halving first would give 13 → 6 → 4.
    assert land(duel(BOLT), 2, range="50", damage=13).one("damage").basic == 5


def test_r10_comes_before_dr_and_knockback():
    shot = land(duel(BOLT, st=12, dr=10), 1, damage=20)
    assert (shot.one("damage").amount, shot.one("knockback").distance) == (8, 1)


def test_r10_weakens_the_carrier_and_not_the_follow_up():
    fight = duel(BOLT | {"follow_up": "2d tox"}, hp=100)
    shot = land(fight, 2, damage=10, follow_up=10)
    assert [damage.amount for damage in shot.all("damage")] == [8, 10]


def test_r10_weakens_an_affliction():
    fight = duel(RAY | {"affliction": 5})
    land(fight, 1)
    assert fight.owed == [("resist", "Brute", 10 + 1 - 4)]


def test_r10_an_affliction_at_level_zero_is_still_resisted():
    fight = duel(RAY | {"affliction": 1})
    land(fight, 1)
    assert fight.owed == [("resist", "Brute", 11)]


def test_r10_weakens_a_binding():
    fight = duel(RAY | {"binding": 15})
    land(fight, 2)
    assert fight["Brute"].bound_st == 12


def test_r10_a_binding_at_level_zero_does_not_hold():
    fight = duel(RAY | {"binding": 1})
    land(fight, 1)
    assert (conditions(fight), fight["Brute"].bound_st) == (set(), 0)


def test_r11_the_short_form_keeps_the_three_costs_of_a_bounce():
    fight = duel(BOLT, rules={"ricochet": "simple"})
    shot = attack(fight, bounce=TWO, range="5", defense_roll=12, damage=17)
    assert shot.one("attack").target_number == 18 - 2 - 4
    assert shot.one("defense").target_number == 6
    assert shot.one("damage").basic == 13


@pytest.mark.parametrize(
    ("options", "number"),
    [({"range": "6+4"}, 12), ({"range": "2", "via": ("mirror",), "sense_roll": 5}, 14)],
)
def test_r11_legs_or_a_sense_roll_use_the_whole_rule(options, number):
    assert to_hit(duel(BOLT, rules={"ricochet": "simple"}), bounce=ONE, **options) == number


def test_r11_an_unaware_target_still_has_no_defense():
    fight = duel(BOLT, rules={"ricochet": "simple"})
    attack(fight, bounce=ONE, range="2", unaware=True)
    assert fight.owed == [("damage", "Ada", None)]


def test_ricochet_full_allows_a_path_with_legs():
    assert to_hit(duel(BOLT, rules={"ricochet": "full"}), bounce=ONE, range="3+2") == 14


def test_ricochet_off_refuses_a_bounce_and_allows_a_straight_shot():
    fight = duel(BOLT, rules={"ricochet": "off"})
    with refused("R1", "ricochet is off"):
        attack(fight, bounce=ONE, range="2")
    assert to_hit(fight, range="2") == 18


@pytest.mark.parametrize(
    ("loss", "rolled", "bounces", "basic"),
    [
        ("additive", 30, 5, 15),
        ("compound", 30, 5, 17),
        ("compound", 15, 2, 12),
        ("compound", 11, 3, 8),
        ("compound", 30, 10, 10),
    ],
)
def test_bounce_loss_adds_up_or_compounds_with_one_rounding(loss, rolled, bounces, basic):
    fight = duel(BOLT, rules={"bounce_loss": loss})
    assert land(fight, bounces, damage=rolled).one("damage").basic == basic


@pytest.mark.parametrize(
    ("rule", "level", "resist"), [("resist", 1, [11]), ("nothing", 1, []), ("nothing", 2, [10])]
)
def test_spent_affliction_decides_what_level_zero_does(rule, level, resist):
    fight = duel(RAY | {"affliction": level}, rules={"spent_affliction": rule})
    land(fight, 1)
    assert owed(fight, "resist") == resist
