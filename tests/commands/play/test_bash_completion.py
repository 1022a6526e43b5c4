"""Tab in a real Bash, set up as the manual says."""

import os
import shlex
import shutil

import pytest

from tests.commands.play.terminal import CTRL_U
from tests.conftest import missing
from tests.program import COMMAND


@pytest.fixture
def bash(terminal, tmp_path, gm):
    if not shutil.which("bash"):
        missing("Bash is not installed.")
    program = tmp_path / "combatlog"
    program.write_text(f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"\n')
    program.chmod(0o755)
    path = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
    bash = terminal("bash", "--norc", PATH=path, PS1="$ ", COMBATLOG_DB=gm.db)
    bash.answer("$", 'eval "$(_COMBATLOG_COMPLETE=bash_source combatlog)"; PS1="> "')
    bash.asks(">")
    return bash


def test_bash_completes_names_as_it_needs_them_quoted(gurps, gm, bash):
    gm("character add O'Hara")
    for keys, line in {
        "attack em\t": r"attack Émile\ Roux",
        'attack "em\t': 'attack "Émile Roux"',
        "attack Brute --with f\t": r"attack Brute --with Force\ Bolt",
        "character show o\t": r"character show O\'Hara",
        "--campaign f\t": "--campaign Foundry",
        "status --fight g\t": "status --fight Gantry",
    }.items():
        bash.press(f"combatlog {keys}")
        bash.asks(f"> combatlog {line}")
        bash.press(CTRL_U)
        bash.asks(">")


def test_with_no_database_tab_offers_nothing_and_makes_none(gm, tmp_path):
    asked = {"_COMBATLOG_COMPLETE": "bash_complete", "COMP_CWORD": "4"}
    asked["COMP_WORDS"] = "\n".join(["combatlog", "--db", gm.db, "attack", "a"])
    reply = gm.process(env=os.environ | asked)
    assert (reply.status, reply.out.strip(), reply.err) == (0, "", "")
    assert not (tmp_path / "log.db").exists()
