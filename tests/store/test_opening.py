"""Whatever is at the place that `--db` names, the GM gets a log or one clear line."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.conftest import missing
from tests.program import COMMAND, Program, Reply
from tests.store.alley import ALLEY, hp, one_line
from tests.store.raw import Raw

NEW = "campaign new Harbour --system megs"


def without_privilege(db, *args):
    """Root may write to anything, until it gives up the capability to."""
    command = [*COMMAND, "--db", db, *args]
    if os.geteuid() == 0:
        if not shutil.which("setpriv"):
            missing("As root this needs setpriv: `apt-get install util-linux`.")
        command = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override", *command]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    return Reply(done.returncode, done.stdout, done.stderr)


@pytest.mark.parametrize(
    "line",
    ["status", "replay", "audit", "checkpoint", "campaign list", "character add Ada", "note Hi"],
)
def test_a_mistyped_path_creates_nothing(tmp_path, line):
    assert "campaign new" in one_line(Program(str(tmp_path / "lgo.db")).attempt(line))
    assert "campaign new" in one_line(Program(str(tmp_path / "lgos/log.db")).attempt(line))
    assert list(tmp_path.iterdir()) == []


def test_reading_an_empty_database_makes_no_tables(gm_anywhere, raw):
    assert "holds no log yet" in one_line(gm_anywhere.attempt("status"))
    assert raw.tables() == set()


def test_a_new_campaign_makes_the_file_and_its_folder(tmp_path):
    path = tmp_path / "Friday games" / "100% #1?.db"
    Program(str(path))(NEW)
    assert list(path.parent.iterdir()) == [path]
    assert Program(f"sqlite:///{path}")("audit")["events"] == 1


def test_a_file_that_is_no_database_is_refused_untouched(gm):
    text = "Dear diary, today the brute went through a window.\n" * 50
    Path(gm.db).write_text(text)
    for line in ("status", NEW):
        assert "is not a database" in one_line(gm.attempt(line))
    assert Path(gm.db).read_text() == text


def test_a_folder_is_no_database(tmp_path):
    assert "Check that it is a file" in one_line(Program(str(tmp_path)).attempt(NEW))


def test_a_file_that_has_lost_its_end_is_called_damaged(gm):
    gm.play(ALLEY)
    os.truncate(gm.db, Path(gm.db).stat().st_size // 2)
    for line in ("status", "audit", "note Hello"):
        assert "is damaged" in one_line(gm.attempt(line))


@pytest.mark.parametrize("table", ["events", "alembic_version"])
def test_another_programs_database_is_refused_untouched(gm_anywhere, raw, table):
    raw(f"CREATE TABLE {table} (title TEXT)")
    raw(f"INSERT INTO {table} VALUES ('Dentist')")
    for line in ("status", NEW):
        assert "not one of combatlog's" in one_line(gm_anywhere.attempt(line))
    assert raw.contents() == {table: {("Dentist",)}}


def test_a_sqlite_file_with_any_other_table_is_another_programs(gm):
    with Raw(gm.db) as raw:
        raw("CREATE TABLE recipes (title TEXT)")
        assert "not one of combatlog's" in one_line(gm.attempt(NEW))
        assert raw.tables() == {"recipes"}


@pytest.mark.parametrize("locked", ["games/log.db", "games"], ids=["file", "folder"])
def test_a_read_only_log_can_be_audited_but_not_added_to(tmp_path, locked):
    path = tmp_path / "games/log.db"
    Program(str(path)).play(ALLEY)
    before = path.read_bytes()
    (tmp_path / locked).chmod(0o555)
    assert without_privilege(path, "--json", "audit").json["ok"]
    assert "read-only" in one_line(without_privilege(path, "note", "Hello"))
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "said"), [("log.db", "a folder that you may write to"), ("new/log.db", "be made")]
)
def test_no_log_is_started_in_a_read_only_folder(tmp_path, name, said):
    (tmp_path / "games").mkdir(0o555)
    assert said in one_line(without_privilege(tmp_path / "games" / name, *NEW.split()))


def test_a_read_only_postgres_can_be_audited_but_not_added_to(cluster):
    db = cluster.new_database()
    Program(db).play(ALLEY)
    reader = Program(f"{db}&options=-c%20default_transaction_read_only%3Don")
    assert reader("audit")["ok"]
    assert "read-only" in one_line(reader.attempt("note Hello"))


@pytest.mark.parametrize("scheme", ["postgres", "postgresql+psycopg", "postgresql+psycopg2"])
def test_each_usual_spelling_of_a_postgres_url_is_accepted(cluster, scheme):
    db = cluster.new_database()
    Program(db.replace("postgresql", scheme, 1)).play(ALLEY)
    assert hp(Program(db), "Brute") == 9


def test_a_postgres_that_is_not_running_is_said_to_be_out_of_reach(tmp_path_factory):
    gm = Program(f"postgresql://gm@/games?host={tmp_path_factory.mktemp('pg')}")
    assert "Check that the server is running" in one_line(gm.attempt("status"))


def test_a_missing_postgres_database_or_user_is_told_apart(cluster):
    assert "createdb" in one_line(Program(cluster.url("absent")).attempt(NEW))
    stranger = Program(cluster.url("postgres").replace("gm@", "stranger@"))
    assert "does not know that user" in one_line(stranger.attempt(NEW))
