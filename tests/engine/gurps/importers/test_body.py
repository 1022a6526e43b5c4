"""G32: a body is struck where its own table says."""

import pytest

from combatlog.engine.gurps import bodies
from tests.engine.bare import character, given
from tests.sheets.examples import everyone, gcs

HUMAN = [
    *[("Eye", "-", -9), ("Skull", "3-4", -7), ("Face", "5", -5), ("Right Leg", "6-7", -2)],
    *[("Right Arm", "8", -2), ("Torso", "9-10", 0), ("Groin", "11", -3), ("Left Arm", "12", -2)],
    *[("Left Leg", "13-14", -2), ("Hand", "15", -4), ("Foot", "16", -4), ("Neck", "17-18", -5)],
    ("Vitals", "-", -3),
]
SNAKE = [("Eye", "-", -9), ("Skull", "3-4", -7), ("Neck", "5-8", -2), ("Torso", "9-18", 0)]
GRIFFIN = [
    *[("Skull", "3-4", -7), ("Foreleg", "5-8", -2), ("Torso", "9-11", 0), ("Wing", "12", -2)],
    *[("Hind Leg", "13-14", -2), ("Wing", "15", -2), ("Tail", "16-20", -3)],
]


def built(table, **dr):
    locations = [
        {"table_name": name, "calc": {"roll_range": rolls, "dr": {"all": dr.get(name, 0)}}}
        | ({"hit_penalty": to_hit} if to_hit else {})
        for name, rolls, to_hit in table
    ]
    return everyone(gcs(settings={"body_type": {"locations": locations}}), "gurps")[0]


def fighting(one):
    return given("gurps", character("Beast", **one.sheet)).timeline.state


def test_a_human_needs_no_table_of_their_own():
    assert not [key for key in built(HUMAN).sheet if key.startswith("location.")]


def test_a_snake_has_no_leg_to_be_hit_in():
    state = fighting(built(SNAKE))
    struck = [bodies.random_location(state, "#1", roll) for roll in range(3, 19)]
    assert struck == ["skull"] * 2 + ["neck"] * 4 + ["torso"] * 10
    known = bodies.locations(state, "#1")
    assert not {"leg", "left-leg", "arm", "foot", "vitals"} & known.keys()
    assert known["neck"].to_hit == -2


@pytest.mark.parametrize(
    ("roll", "name", "like", "dr"),
    [
        (6, "foreleg", "leg", 1),
        (12, "wing", "arm", 0),
        (14, "hind-leg", "leg", 5),
        (15, "wing", "arm", 0),
        (18, "tail", "hand", 2),
    ],
)
def test_a_strange_part_is_wounded_as_its_like_and_has_its_own_dr(roll, name, like, dr):
    state = fighting(built(GRIFFIN, Torso=4, Foreleg=1, Tail=2, **{"Hind Leg": 5}))
    assert bodies.random_location(state, "#1", roll) == name
    assert bodies.wounded_as(state, "#1", name).like == like
    assert bodies.dr(state, "#1", name, "cut").value == dr


def test_a_beast_can_still_be_struck_in_the_leg():
    assert bodies.locations(fighting(built(GRIFFIN)), "#1")["leg"].to_hit == -2


def test_each_arm_keeps_its_own_armor():
    state = fighting(built(HUMAN, **{"Right Arm": 1, "Left Arm": 6}))
    struck = (bodies.random_location(state, "#1", roll) for roll in (8, 12))
    assert [bodies.dr(state, "#1", name, "cut").value for name in struck] == [1, 6]


def test_a_body_of_one_part_is_all_torso():
    state = fighting(built([("Jelly", "3-18", 0)], Jelly=3))
    assert list(bodies.locations(state, "#1")) == ["torso"]
    assert bodies.dr(state, "#1", "torso", "cr").value == 3


def test_a_roll_that_two_parts_claim_is_the_firsts():
    state = fighting(built([("Torso", "3-12", 0), ("Tail", "12-18", -3)]))
    assert [bodies.random_location(state, "#1", roll) for roll in (12, 13)] == ["torso", "tail"]
