import pytest

from tests.engine.bare import refused
from tests.engine.megs.cast import brawl, punch, thug


@pytest.mark.parametrize(
    ("faces", "shifts"),
    [("10,9", 4), ("6,6,4,3", 4), ("6,6,5,5,1,2", 6), ("9,9", 4), ("3,3,4,4", 2)],
)
def test_m2_doubles_may_roll_on_or_stop(faces, shifts):
    assert punch(faces).one("attack").column_shifts == shifts


@pytest.mark.parametrize("dice", [2, "1,1", "9,9,1,1", "9,9,8,8,1,1"])
def test_m2_double_ones_fail_on_any_pair(dice):
    assert not punch(dice, av=60).one("attack").hit


@pytest.mark.parametrize(
    "dice", [0, 1, "4,3,2,6", "11,3", "0,5", "6,6,4", "1,1,5,6", "6,6,1,1,2,3"]
)
def test_m2_a_roll_that_the_dice_cannot_give_is_refused(dice):
    with refused("M2"):
        punch(dice)


def test_m2_force_does_not_make_impossible_dice_possible():
    with refused("M2"):
        punch("11,3", force="I saw it")


@pytest.mark.parametrize(("rule", "hit", "shifts"), [("fail", False, 0), ("stop", True, 4)])
def test_m2_house_rule_late_double_ones(rule, hit, shifts):
    attack = punch("8,8,1,1", brawl(late_double_ones=rule)).one("attack")
    assert (attack.hit, attack.column_shifts) == (hit, shifts)


def test_m2_house_rule_late_double_ones_stop_still_ends_the_roll():
    with refused("M2"):
        punch("8,8,1,1,2,3", brawl(late_double_ones="stop"))


def test_m2_house_rule_late_double_ones_stop_does_not_save_the_first_pair():
    assert not punch("1,1", brawl(late_double_ones="stop"), av=60).one("attack").hit


@pytest.mark.parametrize(("total", "hit"), [(8, False), (9, True)])
def test_m4_the_total_must_reach_the_success_number(total, hit):
    attack = punch(total).one("attack")
    assert (attack.success_number, attack.hit) == (9, hit)


@pytest.mark.parametrize(("shift", "number"), [(2, 13), (-1, 7), (-2, 4), (-9, 4)])
def test_m4_an_ov_shift_moves_the_column_but_not_below_0(shift, number):
    assert punch(15, ov_shift=shift).one("attack").success_number == number


def test_m5_each_threshold_gives_a_shift_exactly_when_it_is_reached():
    thresholds = [11, 13, 15, 18, 21, 24, 28, 32, 36, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85]
    for count, total in enumerate(thresholds, 1):
        assert punch(total - 1).one("attack").column_shifts == count - 1
        assert punch(total).one("attack").column_shifts == count


def test_m5_numbers_below_11_give_no_shift():
    attack = punch(10, av=30).one("attack")
    assert (attack.success_number, attack.column_shifts) == (3, 0)


@pytest.mark.parametrize(("total", "shifts"), [(15, 0), (17, 0), (18, 1), (24, 3)])
def test_m5_only_thresholds_above_the_success_number_count(total, shifts):
    attack = punch(total, brawl(thug(dex=10))).one("attack")
    assert (attack.success_number, attack.column_shifts) == (15, shifts)


@pytest.mark.parametrize(
    ("rule", "total", "shifts"),
    [("reach", 15, 3), ("exceed", 15, 2), ("exceed", 16, 3), ("exceed", 9, 0)],
)
def test_m5_house_rule_column_shifts(rule, total, shifts):
    attack = punch(total, brawl(column_shifts=rule)).one("attack")
    assert (attack.hit, attack.column_shifts) == (True, shifts)


@pytest.mark.parametrize(
    ("total", "raps"), [(11, 0), (13, 2), (15, 3), (18, 4), (21, 5), (24, 8), (28, 9), (32, 10)]
)
def test_m6_column_shifts_move_the_rv_left_and_on_past_0(total, raps):
    assert punch(total).one("attack").raps == raps


@pytest.mark.parametrize(("shift", "raps"), [(1, 3), (2, 2), (3, 0), (-2, 8), (-8, 14)])
def test_m6_an_rv_shift_moves_the_column_with_no_floor(shift, raps):
    assert punch(18, rv_shift=shift).one("attack").raps == raps


def test_m6_at_column_0_the_raps_are_the_ev_and_not_its_column():
    assert punch(24, ev=7).one("attack").raps == 7


def test_m6_shifts_bring_an_rv_past_60_back_into_the_table():
    assert punch(13, ev=60, rv=70).one("attack").raps == 13
