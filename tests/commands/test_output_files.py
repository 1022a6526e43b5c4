from pathlib import Path

import pytest

WRITERS = [
    ["export", "-o"],
    ["history", "Anvil", "-o"],
    ["replay", "--format", "markdown", "-o"],
    ["backup", "--replace"],
]


@pytest.mark.parametrize("command", WRITERS, ids=lambda command: command[0])
def test_no_output_overwrites_the_database_by_any_name(harbour, tmp_path, monkeypatch, command):
    database = Path(harbour.db)
    (tmp_path / "soft").symlink_to(database)
    (tmp_path / "hard").hardlink_to(database)
    (tmp_path / "folder").symlink_to(tmp_path)
    monkeypatch.chdir(tmp_path)
    before = database.read_bytes()
    for name in (database, "log.db", "soft", "hard", "folder/log.db", "log.db-journal"):
        assert "is the database itself" in harbour.refusal([*command, name])
    assert database.read_bytes() == before


def test_no_text_overwrites_another_database(harbour, tmp_path):
    harbour(["backup", tmp_path / "copy.db"])
    assert "is a database" in harbour.refusal(["export", "-o", tmp_path / "copy.db"])


def test_an_earlier_output_is_replaced_through_its_link(harbour, tmp_path):
    (tmp_path / "old.md").write_text("old")
    (tmp_path / "latest.md").symlink_to(tmp_path / "old.md")
    harbour(["replay", "-o", tmp_path / "latest.md"])
    assert (tmp_path / "old.md").read_text(encoding="utf-8").startswith("# Roof\n")


@pytest.mark.parametrize("name", ["absent/out", "~no-such-user/out", ".", "x" * 300, "a\0b"])
def test_a_place_that_cannot_be_written_is_refused_cleanly(harbour, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    before = set(tmp_path.iterdir())
    assert harbour.attempt(["export", "-o", name]).status == 1
    assert set(tmp_path.iterdir()) == before


@pytest.mark.parametrize("command", WRITERS, ids=lambda command: command[0])
def test_a_fight_file_writes_no_files(harbour, tmp_path, command):
    (tmp_path / "sly.fight").write_text(" ".join([*command, str(tmp_path / "out")]))
    assert "A fight file cannot use" in harbour.refusal(["run", tmp_path / "sly.fight"])
    assert not (tmp_path / "out").exists()
