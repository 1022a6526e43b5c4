"""Which database, campaign and fight a command means."""

import sys

import pytest

from tests.commands.replies import state
from tests.program import Program

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="The XDG folders are Linux's.")


@pytest.fixture
def unchosen():
    """The command line with no --db given for it."""

    class Bare(Program):
        def _in_a_shell(self, work):
            def forget(shell):
                del shell.chosen["db"]
                return work(shell)

            return super()._in_a_shell(forget)

    return Bare(None)


@pytest.fixture
def both(alley):
    alley.play("campaign new Foundry --system gurps\ncharacter add Ada\nfight start Gantry Ada")
    return alley


def campaigns(gm):
    return [campaign["name"] for campaign in gm("campaign list")["campaigns"]]


@pytest.mark.parametrize(
    "line",
    [
        "{options} character show Anvil",
        "character {options} show Anvil",
        "character show {options} Anvil",
        "character show Anvil {options}",
    ],
)
def test_the_shared_options_work_before_or_after_the_command(both, unchosen, line):
    options = f"--db {both.db} --campaign Harbour --fight Alley --json"
    assert unchosen.attempt(line.format(options=options)).json["name"] == "Anvil"


def test_the_db_option_wins_over_the_environment(unchosen, tmp_path, monkeypatch):
    monkeypatch.setenv("COMBATLOG_DB", str(tmp_path / "usual.db"))
    unchosen("campaign new Usual --system megs")
    unchosen(f"campaign new Other --system megs --db {tmp_path / 'other.db'}")
    assert campaigns(Program(str(tmp_path / "usual.db"))) == ["Usual"]
    assert campaigns(Program(str(tmp_path / "other.db"))) == ["Other"]


@on_linux
def test_the_database_is_otherwise_in_the_data_folder(unchosen, home):
    unchosen("campaign new Harbour --system megs")
    assert campaigns(Program(str(home / "combatlog" / "combatlog.db"))) == ["Harbour"]


@pytest.mark.parametrize("line", ["status", "campaign list", "character add Ada", "audit", "undo"])
def test_a_mistyped_path_makes_no_database(gm, tmp_path, line):
    assert "campaign new" in gm.refusal(line)
    assert not (tmp_path / "log.db").exists()


def test_the_campaign_made_or_used_last_is_the_current_one(both):
    assert both("status")["fight"] == "Gantry"
    both("campaign use har")
    assert both("status")["fight"] == "Alley"


def test_the_campaign_option_wins_over_the_environment_and_that_over_use(both, monkeypatch):
    monkeypatch.setenv("COMBATLOG_CAMPAIGN", "Harbour")
    assert both("status")["fight"] == "Alley"
    assert both("status --campaign Foundry")["fight"] == "Gantry"


def test_the_campaign_option_holds_for_one_command(both):
    both("note hello --campaign Harbour")
    assert both("status")["fight"] == "Gantry"


def test_a_refused_campaign_does_not_become_the_current_one(both):
    assert "Harbour" in both.refusal("campaign new harbour --system gurps")
    both.refusal("campaign new Third --system megs --rule nonsense=1")
    assert both("status")["fight"] == "Gantry"


def test_each_database_has_its_own_current_campaign(both, tmp_path):
    other = Program(str(tmp_path / "other.db"))
    other("campaign new Harbour --system megs")
    assert both("status")["fight"] == "Gantry"


@on_linux
def test_the_only_campaign_needs_no_choosing(alley, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "someone-else"))
    assert alley("status")["fight"] == "Alley"


@on_linux
def test_it_never_guesses_among_several_campaigns(both, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "someone-else"))
    refusal = both.refusal("note hello")
    assert "Harbour" in refusal
    assert "Foundry" in refusal


def test_starting_a_fight_ends_the_one_before(alley):
    alley("fight start Docks Anvil")
    assert [(f["name"], f["open"]) for f in alley("fight list")["fights"]] == [
        ("Alley", False),
        ("Docks", True),
    ]
    assert alley("status")["fight"] == "Docks"
    assert alley("status --fight alley")["ended"]


def test_the_latest_fight_stays_current_after_it_ends(shoved):
    shoved.play("fight end\nheal Thug 1")
    assert shoved("status")["fight"] == "Alley"


def test_fights_of_one_name_are_told_apart_by_number(shoved):
    shoved("fight start Alley Thug --fresh")
    assert "1 (Alley) or 2 (Alley)" in shoved.refusal("status --fight Alley")
    assert state(shoved, "Thug", "--fight 1")["body"] == 2
    assert state(shoved, "Thug", "--fight 2")["body"] == 4


def test_house_rules_change_only_for_fights_not_yet_started(alley):
    alley("rules ricochet=off")
    bounced = "attack Anvil Thug --with Disc --bounce wall --roll 3"
    assert alley(bounced)["entry"] == 2
    alley("fight start Docks Anvil Thug")
    assert "M14" in alley.refusal(bounced)
    alley("fight start Pier Anvil Thug --rule ricochet=on")
    assert alley(bounced)["entry"] == 2
    assert alley("rules")["rules"]["ricochet"] == "off"
