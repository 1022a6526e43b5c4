import os
import subprocess
import sys

from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from combatlog.store.database import Database
from combatlog.store.schema import HEAD, metadata
from tests.program import ROOT
from tests.store.alley import ALLEY, hp, one_line


def alembic(db, *args):
    command = [sys.executable, "-m", "alembic", *args]
    settings = os.environ | {"COMBATLOG_DB": db}
    return subprocess.run(command, cwd=ROOT, env=settings, capture_output=True, text=True)


def test_head_names_the_only_newest_migration():
    assert ScriptDirectory.from_config(Config(ROOT / "alembic.ini")).get_heads() == [HEAD]


def test_the_migrations_make_the_tables_that_the_schema_describes(db, raw):
    database = Database(db, create=True)
    with database.connection() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        for name, table in metadata.tables.items():  # Alembic does not compare primary keys.
            stored = inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert stored == table.primary_key.columns.keys()
    database.close()
    assert raw("SELECT version_num FROM alembic_version") == [(HEAD,)]


def test_the_alembic_command_makes_a_database_that_the_program_accepts(gm_anywhere, db, raw):
    done = alembic(db, "upgrade", "head")
    assert done.returncode == 0, done.stderr
    assert raw("SELECT version_num FROM alembic_version") == [(HEAD,)]
    gm_anywhere.play(ALLEY)
    assert gm_anywhere("audit")["ok"]


def test_the_alembic_command_takes_a_percent_sign_and_keeps_the_password(cluster):
    db = cluster.new_database().replace("gm@", "gm:quince%25marmalade@")
    assert alembic(db, "upgrade", "head").returncode == 0
    failed = alembic(db.replace("/test_", "/absent_"), "current")
    assert "does not exist" in failed.stderr
    assert "quince" not in failed.stdout + failed.stderr


def test_a_database_from_a_newer_release_is_refused_untouched(alley, raw):
    raw("UPDATE alembic_version SET version_num = '9999'")
    before = raw.contents()
    for line in ("status", "audit", "note Hello", "campaign new Other --system megs"):
        assert "newer release" in one_line(alley.attempt(line))
    assert raw.contents() == before


def test_a_migration_that_fails_leaves_no_table_behind(gm_anywhere, raw):
    raw("CREATE VIEW appearances AS SELECT 1 AS one")  # In the way of the last table.
    assert "appearances" in one_line(gm_anywhere.attempt("campaign new Harbour --system megs"))
    assert raw.tables() == set()
    raw("DROP VIEW appearances")
    gm_anywhere.play(ALLEY)
    assert hp(gm_anywhere, "Brute") == 9


def test_a_current_database_is_opened_without_importing_alembic(gm):
    gm.play(ALLEY)
    imports = gm.process("status", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).err
    assert "sqlalchemy" in imports
    assert "alembic" not in imports
