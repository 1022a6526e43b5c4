import pytest

from combatlog.engine.kernel.geometry import (
    Point,
    Shape,
    contact,
    distance,
    first_crossed,
    read_point,
)

EAST = Point(1, 0)
ORIGIN = Point(0, 0)


def wall(x1, y1, x2, y2):
    return Shape(Point(x1, y1), Point(x2, y2))


def spot(x, y):
    return wall(x, y, x, y)


@pytest.mark.parametrize(
    ("typed", "tenths"),
    [
        ("6,0", (60, 0)),
        ("-1.25, 0.04", (-13, 0)),
        ("18ft,2", (60, 20)),
        ("18,6ft", (60, 20)),
        ("9,1m", (98, 11)),  # A metre is 1.0936 yards.
        ("1ft,1yd", (3, 10)),
    ],
)
def test_a_point_is_in_yards_unless_it_has_a_unit(typed, tenths):
    assert read_point(typed, "yd") == tenths


@pytest.mark.parametrize("typed", ["6", "1,2,3", "a,b", "1ap,2", "2000000,0", ""])
def test_anything_else_is_no_point(typed):
    with pytest.raises(ValueError, match="must be"):
        read_point(typed, "yd")


def test_a_distance_is_rounded_down_to_the_grid():
    assert distance(ORIGIN, Point(30, 40)) == 50
    assert distance(ORIGIN, Point(10, 10)) == 14


def test_a_body_meets_a_wall_half_a_yard_short_of_it():
    assert contact(ORIGIN, EAST, wall(40, -20, 40, 20), 5) == 35


def test_a_slanting_flight_goes_farther_before_it_meets_a_wall():
    # 3.5 yards east, along a 3-4-5 line, is 4.375 yards.
    assert contact(ORIGIN, Point(4, 3), wall(40, -90, 40, 90), 5) == 43


def test_a_wall_that_is_behind_or_alongside_is_not_met():
    assert contact(ORIGIN, EAST, wall(-40, -20, -40, 20), 5) is None
    assert contact(ORIGIN, EAST, wall(0, 6, 90, 6), 5) is None


def test_a_wall_that_is_end_on_is_met_at_its_end():
    assert contact(ORIGIN, EAST, wall(40, 0, 90, 0), 5) == 35


def test_a_corner_that_is_only_grazed_is_missed_and_one_a_step_nearer_is_hit():
    assert contact(ORIGIN, EAST, wall(40, 5, 40, 30), 5) is None
    assert contact(ORIGIN, EAST, wall(40, 4, 40, 30), 5) == 37  # 3-4-5 again.


def test_two_bodies_meet_when_their_centres_are_a_yard_apart():
    assert contact(ORIGIN, EAST, spot(50, 0), 10) == 40
    assert contact(ORIGIN, EAST, spot(50, 6), 10) == 42
    assert contact(ORIGIN, EAST, spot(50, 10), 10) is None


def test_what_is_touching_already_is_hit_only_by_moving_into_it():
    assert contact(ORIGIN, EAST, wall(3, -20, 3, 20), 5) == 0
    assert contact(ORIGIN, EAST, wall(-3, -20, -3, 20), 5) is None
    assert contact(ORIGIN, EAST, wall(-20, 3, 20, 3), 5) is None


def test_a_shot_is_stopped_by_a_wall_across_it_but_not_by_one_that_it_ends_on():
    assert first_crossed(wall(0, 0, 80, 0), [wall(0, 9, 80, 9), wall(40, -5, 40, 5)]) == 1
    assert first_crossed(wall(0, 0, 40, 0), [wall(40, -5, 40, 5)]) is None


def test_a_shot_grazes_the_end_of_a_wall_but_does_not_slip_between_two_that_meet():
    diagonal = wall(0, 0, 80, 80)
    assert first_crossed(diagonal, [wall(40, 40, 40, 0)]) is None
    assert first_crossed(diagonal, [wall(40, 40, 40, 0), wall(40, 40, 80, 40)]) is None
    assert first_crossed(diagonal, [wall(40, 40, 40, 0), wall(40, 40, 0, 40)]) == 1


def test_a_bounce_point_that_the_grid_puts_just_behind_a_slanting_wall_is_on_it():
    # The wall passes through 1,0.33. The nearest grid point, 1,0.3, is on its far side from 0,3.
    assert first_crossed(wall(0, 30, 10, 3), [wall(0, 0, 30, 10)]) is None


@pytest.mark.parametrize(
    ("typed", "tenths"), [("6,-0.5", (60, -5)), ("10ft,1", (30, 10)), ("10,1yd", (91, 9))]
)
def test_on_a_map_in_metres_a_bare_number_is_metres(typed, tenths):
    assert read_point(typed, "m") == tenths
