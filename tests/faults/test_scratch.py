"""What a killed program leaves half-made is cleared, and what a live one is making is not."""

import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.program import COMMAND, Program
from tests.released.frozen import OLD_LOGS

EXPORT = OLD_LOGS / "megs.jsonl"
FIRST_LINES, REST = EXPORT.read_bytes()[:9_000], EXPORT.read_bytes()[9_000:]


def parts(folder):
    return list(folder.glob(".*.part"))


@contextmanager
def half_an_import(db):
    """It has begun to write, and waits for the rest of its input."""
    command = [*COMMAND, "--db", db, "import", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            process.stdin.write(FIRST_LINES)
            process.stdin.flush()
            while not any(f.stat().st_size for f in Path(db).parent.glob(".*.part/file")):
                assert process.poll() is None
                time.sleep(0.02)
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("has_a_log_by_then", [False, True])
def test_the_next_import_clears_what_a_killed_one_left(gm, tmp_path, has_a_log_by_then):
    with half_an_import(gm.db):
        (part,) = parts(tmp_path)
        assert {path.stat().st_mode & 0o077 for path in (part, part / "file")} == {0}
    assert (parts(tmp_path), Path(gm.db).exists()) == ([part], False)
    if has_a_log_by_then:
        gm("campaign new Other --system gurps")
    assert gm(["import", EXPORT])["campaign"] == "MEGS"
    assert parts(tmp_path) == []


def test_any_output_clears_it_and_spares_the_users_own_files(harbour, tmp_path):
    with half_an_import(tmp_path / "other.db"):
        pass
    (tmp_path / ".film.part").write_text("Half a download")
    (tmp_path / ".notes.part").mkdir()
    harbour(["export", "-o", tmp_path / "out.jsonl"])
    assert {part.name for part in parts(tmp_path)} == {".film.part", ".notes.part"}


def test_an_import_that_is_still_running_is_left_to_finish(harbour, tmp_path):
    with half_an_import(other := tmp_path / "other.db") as process:
        harbour(["backup", tmp_path / "copy.db"])
        process.communicate(REST, timeout=120)
    assert (process.returncode, parts(tmp_path)) == (0, [])
    assert Program(str(other))("audit")["ok"]


def test_an_import_spares_a_log_that_was_made_in_the_meantime(gm):
    with half_an_import(gm.db) as process:
        gm("campaign new Other --system gurps")
        _, said = process.communicate(REST, timeout=120)
    assert (process.returncode, b"Import the file again" in said) == (1, True)
    assert [each["name"] for each in gm("campaign list")["campaigns"]] == ["Other"]
