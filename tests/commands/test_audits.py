"""Checkpoints, and what an audit says of a log that nobody has tampered with."""

import re
import shutil

import pytest

from tests.commands.replies import head
from tests.program import Program


def errors(gm, checkpoint):
    reply = gm.attempt(["audit", "--checkpoint", checkpoint, "--json"])
    assert (reply.status, reply.json["ok"]) == (1, False)
    return " ".join(f["message"] for f in reply.json["findings"] if f["severity"] == "error")


@pytest.fixture
def earlier(alley, tmp_path):
    """A copy of the database from before the first blow."""
    return Program(str(shutil.copy(alley.db, tmp_path / "earlier.db")))


def test_a_checkpoint_outlives_later_entries_and_corrections(shoved):
    line = shoved.text("checkpoint")
    shoved.play("amend 2 --ov-shift 3 --reason dark\nvoid 3 --reason no\nfight start Docks Thug")
    assert shoved(["audit", "--checkpoint", f"GM, 22:14: {line} see you Friday"])["ok"]


def test_a_checkpoint_shows_that_the_log_was_cut_off(earlier, shoved):
    assert earlier("audit")["ok"]
    assert "cut off" in errors(earlier, head(shoved))


def test_a_checkpoint_shows_a_past_that_was_recorded_again(earlier, shoved):
    earlier("attack Anvil Thug --roll 14 --knockback")
    earlier("collide Thug house-wall --roll 9 --other-roll 11")
    assert earlier("audit")["ok"]
    assert "has been changed" in errors(earlier, head(shoved))


def test_a_checkpoint_is_of_one_campaign(alley):
    line = head(alley)
    alley("campaign new Other --system megs")
    assert "another campaign" in errors(alley, line)


def test_a_checkpoint_cut_short_is_refused(alley):
    assert "no checkpoint" in alley.refusal(["audit", "--checkpoint", head(alley)[:-8]])


def test_a_fight_played_by_the_book_has_no_findings(shoved):
    assert shoved("audit")["findings"] == []


@pytest.mark.parametrize(
    "line",
    [
        "amend 3 --roll 10 --reason",
        "amend 3 --roll 10 --let-stand --reason",
        "void 3 --reason",
        "ruling Thug -stunned --reason",
        "attack Thug Anvil --roll 3 --force",
        "hurt Runner 1 --after 1 --reason",
        "attack Runner Anvil --outcome hit --injury 1 --reason",
    ],
)
def test_audit_lists_an_intervention_with_who_when_and_why(shoved, monkeypatch, line):
    monkeypatch.setenv("COMBATLOG_GM", "Morgan")
    shoved(f"{line} 'it seemed fair'")
    audit = shoved("audit")
    (finding,) = audit["findings"]
    assert (audit["ok"], finding["fight"], finding["entry"]) == (True, "Alley", 4)
    assert re.search(r"by Morgan at \d{4}-\d\d-\d\d.*it seemed fair", finding["message"])


@pytest.mark.parametrize("line", ["fall Thug 2ap", "attack Thug Anvil --roll 3 --force why"])
def test_an_owed_roll_or_a_forced_entry_is_a_warning(shoved, line):
    shoved(line)
    assert [finding["severity"] for finding in shoved("audit")["findings"]] == ["warning"]


def test_audit_covers_the_campaign_unless_a_fight_is_named(alley):
    alley.play("ruling Thug +prone --reason a\nfight start Docks Thug\nruling Thug +wet --reason b")
    assert [finding["fight"] for finding in alley("audit")["findings"]] == ["Alley", "Docks"]
    assert [finding["fight"] for finding in alley("audit doc")["findings"]] == ["Docks"]
