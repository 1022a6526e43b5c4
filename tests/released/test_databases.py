"""Each release's Postgres database still opens, and its migration makes the same schema."""

import os
import shlex
import sqlite3
import subprocess
import sys
import uuid
from collections import Counter
from contextlib import closing
from pathlib import Path

import pexpect
import psycopg
import pytest

from tests.old_logs.test_old_logs import assert_reads_as_it_did, in_each_format
from tests.program import COMMAND, ROOT, Program
from tests.released.frozen import OLD_LOGS, load_old_logs
from tests.store.test_opening import without_privilege

VIEWS = [
    "events_in_force",
    "combatants",
    "attacks",
    "bounces",
    "knockbacks",
    "collisions",
    "damage",
]
SQLITE_SCHEMA = "SELECT type, name, sql FROM sqlite_master"
POSTGRES_SCHEMA = """
    SELECT 'relation', relname::text, relkind::text
        FROM pg_class WHERE relnamespace = 'public'::regnamespace
    UNION ALL SELECT 'column', table_name || '.' || column_name,
        concat_ws(' ', ordinal_position, data_type, character_maximum_length, collation_name,
            is_nullable, column_default)
        FROM information_schema.columns WHERE table_schema = 'public'
    UNION ALL SELECT 'constraint', conname, pg_get_constraintdef(oid)
        FROM pg_constraint WHERE connamespace = 'public'::regnamespace
    UNION ALL SELECT 'index', indexname, indexdef FROM pg_indexes WHERE schemaname = 'public'
    UNION ALL SELECT 'trigger', tgname, tgenabled::text || ' ' || pg_get_triggerdef(oid)
        FROM pg_trigger WHERE NOT tgisinternal
    UNION ALL SELECT 'function', proname, pg_get_functiondef(oid)
        FROM pg_proc WHERE pronamespace = 'public'::regnamespace
    UNION ALL SELECT 'view', viewname, definition FROM pg_views WHERE schemaname = 'public'
"""


@pytest.fixture
def old_postgres(cluster):
    load_old_logs(db := cluster.new_database())
    return db


@pytest.fixture
def old_sqlite(tmp_path):
    load_old_logs(tmp_path / "old.db")
    return str(tmp_path / "old.db")


def ask(db, query):
    """The names of the columns, and the rows."""
    with closing((psycopg if db.startswith("postgres") else sqlite3).connect(db)) as connection:
        cursor = connection.execute(query)
        return [column[0] for column in cursor.description], cursor.fetchall()


def schema(db, query):
    """Every definition, with its runs of white space closed up."""
    return {(kind, name): " ".join((sql or "").split()) for kind, name, sql in ask(db, query)[1]}


def migrated(db, release):
    command = [sys.executable, "-m", "alembic", "upgrade", release]
    settings = os.environ | {"COMBATLOG_DB": db}
    done = subprocess.run(command, cwd=ROOT, env=settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return db


@in_each_format
def test_an_old_postgres_database_opens_and_can_be_played_on(cluster, folder):
    gm = Program(cluster.new_database())
    load_old_logs(gm.db, folder.name)
    gm("upgrade")
    assert_reads_as_it_did(gm, folder)
    gm.play("campaign use MEGS\nfight start Again Anvil Thug --fresh\nattack Anvil Thug --roll 9")
    assert gm("audit")["ok"]
    gm.play("campaign use GURPS\nfight start Again Ada Brute --fresh\nhurt Brute 3")
    assert gm("status")["combatants"]["Brute"]["damage_taken"] == 3
    assert gm("audit")["ok"]


def test_an_old_log_that_cannot_be_written_is_read_as_it_is(old_postgres, old_sqlite):
    Path(old_sqlite).chmod(0o444)
    reader = Program(f"{old_postgres}&options=-c%20default_transaction_read_only%3Don")
    assert_reads_as_it_did(reader, OLD_LOGS)
    for line in ("stats --players", "history Anvil --players", "fight list", "audit"):
        words = ["--json", "--campaign", "MEGS", *line.split()]
        assert without_privilege(old_sqlite, *words).json == reader.attempt(words).json
    assert "read-only" in without_privilege(old_sqlite, "--campaign", "MEGS", "note", "Hello").err
    assert "read-only" in reader.refusal("upgrade")
    for db in (old_postgres, old_sqlite):
        assert ask(db, "SELECT version_num FROM alembic_version")[1] == [("0001",)]


def test_the_migration_shows_its_progress_and_sums_up_every_finished_fight(old_sqlite):
    command = [*COMMAND, "--db", old_sqlite, "campaign", "list"]
    shown = pexpect.run(shlex.join(command), timeout=120, env=os.environ | {"TERM": "xterm"})
    assert b"Summing up finished fights" in shown
    finished = """SELECT campaign, fight FROM fights f WHERE fight <
        (SELECT max(fight) FROM fights WHERE campaign = f.campaign AND NOT interlude)"""
    summed_up = ask(old_sqlite, "SELECT campaign, fight FROM summaries")[1]
    assert sorted(summed_up) == sorted(ask(old_sqlite, finished)[1]) != []


def test_postgres_users_who_do_not_own_the_log_keep_what_they_could_do(old_postgres):
    reader, writer = (f"{kind}_{uuid.uuid4().hex[:8]}" for kind in ("reader", "writer"))
    with psycopg.connect(old_postgres) as owner:
        for user, rights in ((reader, "SELECT"), (writer, "SELECT, INSERT")):
            owner.execute(
                f"CREATE USER {user}; GRANT {rights} ON ALL TABLES IN SCHEMA public TO {user}"
            )
    reading, writing = (
        Program(old_postgres.replace("gm@", f"{user}@")) for user in (reader, writer)
    )
    before = reading("stats --campaign MEGS")
    assert "have its owner run" in writing.refusal("--campaign MEGS fight start Again Anvil")
    assert "its owner" in writing.refusal("upgrade").lower()
    Program(old_postgres)("upgrade")
    assert reading("stats --campaign MEGS") == before
    writing("--campaign MEGS fight start Again Anvil")
    assert reading("audit --campaign MEGS")["ok"]


def test_its_views_answer_as_the_released_ones_did(old_postgres, old_sqlite):
    """The program migrates the one, and never sees the other."""
    assert Program(old_postgres)("upgrade")["upgraded"]
    for view in VIEWS:
        columns, then = ask(old_sqlite, f"SELECT * FROM {view}")
        _, now = ask(old_postgres, f"SELECT {', '.join(columns)} FROM {view}")
        assert then, view
        assert Counter(now) == Counter(then), view


@in_each_format
def test_a_migration_makes_the_released_schema_on_sqlite(folder, tmp_path):
    load_old_logs(old := str(tmp_path / "old.db"), folder.name)
    fresh = migrated(str(tmp_path / "fresh.db"), folder.name)
    assert schema(fresh, SQLITE_SCHEMA) == schema(old, SQLITE_SCHEMA)


@in_each_format
def test_a_migration_makes_the_released_schema_on_postgres(folder, cluster):
    load_old_logs(old := cluster.new_database(), folder.name)
    fresh = migrated(cluster.new_database(), folder.name)
    assert schema(fresh, POSTGRES_SCHEMA) == schema(old, POSTGRES_SCHEMA)
