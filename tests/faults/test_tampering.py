"""Rows are changed behind the guards, and the chain is left as it was."""

import json
import re
from itertools import pairwise, product

import pytest

from combatlog.engine.history.roster import ROSTER_EVENTS
from combatlog.games import game
from combatlog.store.chain import ROSTER, Row
from tests.faults.length import in_each_game, sampled
from tests.store.alley import errors, one_line

CHANGES = {
    "campaign": lambda old: old[::-1] + "x",
    "seq": lambda old: old + 100_000,
    "fight": lambda old: old + 1,
    "entry": lambda old: old + 1,
    "revision": lambda old: old + 1,
    "position": lambda old: old + 1,
    "type": lambda old: "left" if old == "note" else "note",
    "version": lambda old: old + 1,
    "data": lambda old: old + " ",
    "hash": lambda old: old[::-1],
}


def one_of_each_kind(rows):
    return {(row.type, row.revision > 0): row for row in reversed(rows)}.values()


def naming(found, seq):
    return [error for error in found if re.match(rf"Events? {seq}\b", error["message"])]


def assert_unreadable(gm, fight):
    for command in ("status", "replay"):
        assert "The log is damaged" in one_line(gm.attempt([command, "--fight", fight]))


@in_each_game
def test_the_campaigns_to_tamper_with_have_every_type_of_event_and_pass(everything, raw):
    rows = raw.rows()
    system = game(json.loads(rows[0].data)["system"]).system()
    assert {row.type for row in rows} == {"entry", *ROSTER_EVENTS, *system.events}
    assert everything("audit")["ok"]
    assert list(CHANGES) == list(Row._fields)


@in_each_game
def test_a_change_to_any_column_of_any_kind_of_event_is_found_and_placed(everything, raw):
    rows, names = raw.rows(), dict(raw("SELECT fight, name FROM fights"))
    for column, row in sampled(product(CHANGES, one_of_each_kind(rows)), few=10):
        changed = row._replace(**{column: CHANGES[column](getattr(row, column))})
        raw.store(changed if other == row else other for other in rows)
        found = naming(errors(everything), row.seq)
        assert found, (column, row)
        if row.fight != ROSTER:
            assert_unreadable(everything, row.fight)
            if column not in ("campaign", "seq", "fight", "entry"):
                # A fight goes by its number until the row that names it has been read.
                assert found[0]["fight"] in (names[row.fight], f"fight {row.fight}")
                assert found[0]["entry"] == row.entry


@in_each_game
def test_a_dropped_row_is_found_and_placed(everything, raw):
    rows = raw.rows()
    for row in sampled(rows[:-1], few=4):
        raw.store(other for other in rows if other != row)
        said = [error["message"] for error in errors(everything)]
        assert f"Event {row.seq} is missing from the chain." in said
        if row.fight != ROSTER:
            assert_unreadable(everything, row.fight)


@in_each_game
def test_swapped_rows_are_found_and_placed(everything, raw):
    rows = raw.rows()
    for first, second in sampled(pairwise(rows), few=4):
        places = {first: second.seq, second: first.seq}
        raw.store(row._replace(seq=places.get(row, row.seq)) for row in rows)
        found = errors(everything)
        assert naming(found, first.seq)
        assert naming(found, second.seq)
        if first.fight != ROSTER:
            assert_unreadable(everything, first.fight)


def test_a_whole_entry_that_is_dropped_is_found(alley, raw):
    raw.store(row for row in raw.rows() if (row.fight, row.entry) != (1, 2))
    assert ("Alley", 2) in [(error["fight"], error["entry"]) for error in errors(alley)]
    assert_unreadable(alley, 1)


def test_damage_is_placed_by_the_name_that_a_fight_has_now(alley, raw):
    alley("fight rename 1 Backstreet")
    raw.store(row._replace(data=row.data.replace("lights", "lamps")) for row in raw.rows())
    assert errors(alley)[0]["fight"] == "Backstreet"


def test_the_last_entry_cannot_be_cut_short(alley, raw):
    raw.store(raw.rows()[:-1])
    assert [(error["fight"], error["entry"]) for error in errors(alley)] == [("Alley", 4)]
    assert_unreadable(alley, 1)


def test_a_changed_character_is_not_read(alley, raw):
    raw.store(row._replace(data=row.data.replace('"dx":14', '"dx":18')) for row in raw.rows())
    assert "event 2 does not match" in one_line(alley.attempt("character show Ada"))


def test_nothing_is_recorded_in_a_damaged_fight(alley, raw):
    raw.store(row._replace(data=row.data.replace("lights", "lamps")) for row in raw.rows())
    before = raw.contents()
    assert "The log is damaged" in one_line(alley.attempt("note More"))
    assert raw.contents() == before


def test_a_campaign_with_no_events_left_fails(alley, raw):
    raw.store([])
    assert "All of the campaign's events are gone." in [e["message"] for e in errors(alley)]
    for command in ("status", "replay"):
        assert "damaged" in one_line(alley.attempt(command))


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
@pytest.mark.parametrize("junk", ["'junk'", "-1", "1.5", "x'00ff'", "CAST(x'ff' AS TEXT)"])
def test_a_value_of_the_wrong_type_is_found(alley, raw, junk):
    (row,) = [row for row in raw.rows() if row.type == "note"]
    for column in Row._fields:
        with raw.unguarded():
            raw(f"UPDATE events SET {column} = {junk} WHERE seq = ?", row.seq)
        assert naming(errors(alley), row.seq), column
        assert_unreadable(alley, 1)
        with raw.unguarded():
            raw(f"UPDATE events SET {column} = ? WHERE {column} = {junk}", getattr(row, column))


@pytest.mark.parametrize(
    ("table", "statement"),
    [
        ("campaigns", "UPDATE campaigns SET name = 'Marina'"),
        ("campaigns", "UPDATE campaigns SET system = 'megs'"),
        ("campaigns", "UPDATE campaigns SET seq = 0"),
        ("fights", "UPDATE fights SET name = 'Avenue'"),
        ("fights", "UPDATE fights SET interlude = TRUE"),
        ("fights", "UPDATE fights SET fight = 2"),
        ("fights", "DELETE FROM fights"),
        ("fights", "INSERT INTO fights SELECT campaign, 0, 2, 'Ghost', FALSE FROM fights"),
        ("appearances", "DELETE FROM appearances WHERE who = '#2'"),
        ("appearances", "UPDATE appearances SET who = '#3' WHERE who = '#2'"),
        ("appearances", "INSERT INTO appearances SELECT campaign, 9, '#1', 1 FROM fights"),
    ],
)
def test_an_index_that_is_tampered_with_is_named(alley, raw, table, statement):
    raw(statement)
    assert any(f"index table {table} is wrong" in error["message"] for error in errors(alley))
    for command in ("status", "replay"):
        reply = alley.attempt(command)
        assert reply.status == 0 or one_line(reply)


def test_the_indexes_give_away_a_fight_that_is_cut_off(alley, raw):
    alley("fight end")
    rows = raw.rows()
    alley("fight start Cellar Ada")
    raw.store(rows)
    assert f"events after {len(rows)}, which are gone" in errors(alley)[0]["message"]
