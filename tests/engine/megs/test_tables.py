import csv
from pathlib import Path

import pytest

from combatlog.engine.megs.tables import column, heading, result_aps, success_number
from tests.engine.megs.cast import brawl, punch


def printed(name):
    """Each row as (its heading, {column heading: cell})."""
    with Path(__file__).with_name(name).open(encoding="utf-8", newline="") as file:
        (_, *columns), *rows = csv.reader(file)
    return [(label, dict(zip(columns, cells, strict=True))) for label, *cells in rows]


def span(label):
    low, _, high = label.partition("-")
    return range(int(low), int(high or low) + 1)


ACTION = printed("action-table.csv")
RESULT = printed("result-table.csv")


def test_m3_columns_are_those_of_the_printed_tables():
    labels = list(ACTION[0][1])
    assert len(labels) == 19
    for index, label in enumerate(labels):
        assert {column(aps) for aps in span(label)} == {index}
        assert heading(index) == label


@pytest.mark.parametrize(("aps", "index"), [(61, 19), (65, 19), (66, 20), (100, 26), (101, 27)])
def test_m3_columns_go_on_by_fives(aps, index):
    assert column(aps) == index


def test_m3_av_0_cannot_succeed():
    assert not punch(80, av=0, ov=0).one("attack").hit


def test_m3_ev_0_yields_nothing_even_left_of_column_0():
    attack = punch(40, ev=0, rv=0).one("attack")
    assert (attack.hit, attack.raps) == (True, 0)


@pytest.mark.parametrize(("avs", "cells"), ACTION, ids=dict(ACTION))
def test_m4_every_cell_of_the_action_table(avs, cells):
    for av in span(avs):
        for ovs, cell in cells.items():
            assert {success_number(column(av), column(ov)) for ov in span(ovs)} == {int(cell)}


def test_m4_past_60_only_the_difference_in_columns_counts():
    numbers = [success_number(30, 30 + d) for d in range(-6, 13)]
    assert numbers == [3, 3, 4, 5, 7, 9, 11, 13, 15, 18, 21, 24, 28, 32, 36, 40, 45, 50, 55]


@pytest.mark.parametrize(
    ("av", "ov", "number"), [(60, 61, 13), (61, 60, 9), (2, 61, 85), (61, 0, 3), (200, 200, 11)]
)
def test_m4_one_value_may_be_past_60(av, ov, number):
    assert (
        brawl().attack("Anvil", "Thug", av=av, ov=ov, roll=3).one("attack").success_number == number
    )


@pytest.mark.parametrize(("evs", "cells"), RESULT, ids=dict(RESULT))
def test_m6_every_cell_of_the_result_table(evs, cells):
    for ev in span(evs):
        marks = {"+1": ev + 1, "A": ev, "N": 0}
        for rvs, cell in cells.items():
            index = -1 if rvs == "X" else column(span(rvs)[0])
            assert result_aps(ev, index) == (marks[cell] if cell in marks else int(cell)), rvs


@pytest.mark.parametrize(
    ("ev", "rv", "raps"),
    [
        (60, 61, 0),
        (61, 61, 13),
        (65, 66, 0),
        (61, 60, 18),
        (70, 61, 18),
        (70, 60, 23),
        (61, 2, 60),
        (100, 30, 70),
        (63, 0, 63),
    ],
)
def test_m6_past_60_extra_rows_cancel_extra_columns_then_add_5(ev, rv, raps):
    assert punch(9, ev=ev, rv=rv).one("attack").raps == raps
