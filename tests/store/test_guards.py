"""The database itself refuses to change a stored event."""

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations

from combatlog.store import guards
from combatlog.store.database import Database
from tests.store.alley import errors
from tests.store.raw import DRIVER_ERRORS

on_sqlite = pytest.mark.parametrize("db", ["sqlite"], indirect=True)
on_postgres = pytest.mark.parametrize("db", ["postgres"], indirect=True)

UPDATE = "UPDATE events SET data = '{}' WHERE seq = 2"
DELETE = "DELETE FROM events WHERE seq = 2"
SECOND = "SELECT campaign, seq, fight, entry, revision, position, type, version, '{}', hash "
SECOND += "FROM events WHERE seq = 2"


def assert_refused(raw, *statements, saying="append-only"):
    rows = raw.rows()
    for statement in statements:
        with pytest.raises(DRIVER_ERRORS, match=saying):
            raw(statement)
    assert raw.rows() == rows


def unguarded(gm):
    return {error["message"].split()[2] for error in errors(gm) if "guard" in error["message"]}


def test_an_event_cannot_be_updated_or_deleted(alley, raw):
    assert_refused(raw, UPDATE, DELETE, "DELETE FROM events")


def test_an_event_cannot_be_overwritten_by_an_upsert(alley, raw):
    upsert = f"INSERT INTO events {SECOND} ON CONFLICT (campaign, seq) DO UPDATE SET data = '{{}}'"
    assert_refused(raw, upsert)


@on_sqlite
def test_insert_or_replace_is_refused(alley, raw):
    assert_refused(raw, f"INSERT OR REPLACE INTO events {SECOND}")


@on_sqlite
def test_there_is_no_rowid_to_replace_by(alley, raw):
    columns = "rowid, campaign, seq, fight, entry, revision, position, type, version, data, hash"
    values = "2, 'other', 1, 0, 1, 0, 0, 'note', 1, '{}', ''"
    assert_refused(raw, f"REPLACE INTO events ({columns}) VALUES ({values})", saying="rowid")


@on_postgres
def test_truncate_is_refused(alley, raw):
    assert_refused(raw, "TRUNCATE events")


@on_postgres
def test_the_guards_hold_in_the_replica_role(alley, raw):
    raw("SET session_replication_role = replica")
    assert_refused(raw, UPDATE, DELETE, "TRUNCATE events")


def test_the_audit_names_each_guard_that_is_dropped(alley, raw):
    third = "events_no_truncate" if raw.is_postgres else "events_no_replace"
    dropped = set()
    for name in ("events_no_update", "events_no_delete", third):
        raw.drop_trigger(name)
        dropped.add(name)
        assert unguarded(alley) == dropped


@on_sqlite
def test_the_audit_sees_a_guard_that_only_has_the_right_name(alley, raw):
    raw.drop_trigger("events_no_update")
    raw("CREATE TRIGGER events_no_update BEFORE UPDATE ON events BEGIN SELECT 1; END")
    assert unguarded(alley) == {"events_no_update"}


@on_postgres
@pytest.mark.parametrize(
    "weakening",
    [
        "ALTER TABLE events DISABLE TRIGGER events_no_update",
        "ALTER TABLE events ENABLE TRIGGER events_no_update",
        "CREATE OR REPLACE FUNCTION combatlog_refuse() RETURNS trigger "
        "LANGUAGE plpgsql AS $$BEGIN RETURN NULL; END$$",
    ],
    ids=["disabled", "not always", "hollow"],
)
def test_the_audit_sees_a_guard_that_is_weakened(alley, raw, weakening):
    raw(weakening)
    assert "events_no_update" in unguarded(alley)


@on_sqlite
def test_the_audit_sees_that_a_batch_migration_dropped_the_guards(alley, db, raw):
    for (view,) in raw("SELECT name FROM sqlite_master WHERE type = 'view'"):
        raw(f"DROP VIEW {view}")  # SQLite will not swap a table from under a view.
    database = Database(db)
    with database.changing_schema() as connection:
        operations = Operations(MigrationContext.configure(connection))
        with operations.batch_alter_table("events", recreate="always"):
            pass
    database.close()
    assert unguarded(alley) == {"events_no_update", "events_no_delete", "events_no_replace"}


def test_a_dropped_guard_can_be_put_back(alley, db, raw):
    raw.drop_trigger("events_no_delete")
    database = Database(db)
    with database.changing_schema() as connection:
        guards.install(connection)
    database.close()
    assert_refused(raw, DELETE)
    assert alley("audit")["ok"]
