import subprocess
import sys

from tests.program import Program
from tests.service.harbour import GANTRY, rows_of
from tests.store.raw import Raw

WRITER = """
import sys, combatlog
with combatlog.open(sys.argv[1]) as log:
    while True:
        combatlog.record(log.campaign(), "fall", who="Anvil", height="0ap", roll="3")
        print(flush=True)
"""


def contents(db):
    with Raw(str(db)) as raw:
        return raw.contents()


def test_a_backup_holds_every_table_of_every_campaign(harbour_anywhere, tmp_path):
    harbour_anywhere.play(GANTRY)
    with Raw(harbour_anywhere.db) as raw:
        raw("INSERT INTO tokens VALUES ('digest', 'id', 'campaign', 'gm', 'Tablet', 'now', NULL)")
    reply = harbour_anywhere(["backup", tmp_path / "copy.db"])
    assert reply["events"] == len(rows_of(harbour_anywhere))
    assert contents(tmp_path / "copy.db") == contents(harbour_anywhere.db)


def test_a_backup_made_while_another_writes_is_a_whole_beginning(harbour_anywhere, tmp_path):
    copies = [Program(str(tmp_path / f"copy{number}.db")) for number in range(3)]
    command = [sys.executable, "-c", WRITER, harbour_anywhere.db]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as writer:
        try:
            assert writer.stdout.readline()
            for copy in copies:
                harbour_anywhere(["backup", copy.db])
            assert writer.poll() is None
        finally:
            writer.kill()
    rows = rows_of(harbour_anywhere)
    for copy in copies:
        assert copy("audit")["ok"]
        assert copy("replay")["entries"][4]["events"]
        assert rows_of(copy) == rows[: len(rows_of(copy))]


def test_an_earlier_backup_is_replaced_only_when_asked(harbour, tmp_path):
    copy = Program(str(tmp_path / "copy.db"))
    harbour(["backup", copy.db])
    harbour("note Dawn.")
    assert "--replace" in harbour.refusal(["backup", copy.db])
    assert rows_of(copy) == rows_of(harbour)[:-2]
    harbour(["backup", copy.db, "--replace"])
    assert rows_of(copy) == rows_of(harbour)


def test_a_mistyped_database_is_not_backed_up_as_an_empty_one(gm, tmp_path):
    assert "holds no log" in gm.refusal(["backup", tmp_path / "copy.db"])
    assert list(tmp_path.iterdir()) == []


def test_reindex_rebuilds_the_indexes_and_the_guards(harbour_anywhere):
    gm = harbour_anywhere
    whole = contents(gm.db)
    with Raw(gm.db) as raw:
        raw("DELETE FROM appearances")
        raw("UPDATE fights SET name = 'Wrong'")
        raw("UPDATE campaigns SET campaign = 'stray'")
        raw.drop_trigger("events_no_delete")
    assert gm("reindex") == {"events": len(whole["events"])}
    assert contents(gm.db) == whole
    assert gm("audit")["findings"] == []
    assert gm("history Bruno")["damage_taken"] == 7
