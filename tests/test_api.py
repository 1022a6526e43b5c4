import re
import subprocess
import sys
from importlib.util import find_spec

import pytest

import combatlog
from tests.conftest import missing
from tests.program import ROOT

PAGE = (ROOT / "docs/programmers/library.md").read_text(encoding="utf-8")
EXAMPLE, PRINTED = re.findall(r"```(?:python|text)\n(.*?)```", PAGE, re.DOTALL)


def test_the_manuals_example_prints_what_the_manual_says(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", EXAMPLE], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert (done.stderr, done.stdout) == ("", PRINTED)


def test_the_manual_names_all_that_is_public():
    assert [name for name in combatlog.__all__ if not re.search(rf"`{name}\b", PAGE)] == []


def test_the_example_is_typed_and_a_wrong_call_is_caught(tmp_path):
    if not find_spec("mypy"):
        missing("mypy is not installed: `pip install '.[dev]'`.")
    script = tmp_path / "example.py"
    script.write_text(f"{EXAMPLE}combatlog.history(campaign, 7)\n", encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", script]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    (error,) = re.findall(r"error: (.*)", done.stdout)
    assert error.startswith('Argument 2 to "history" has incompatible type "int"')


def test_opening_makes_no_database_unless_asked(tmp_path):
    with pytest.raises(combatlog.StoreError, match="holds no log"):
        combatlog.open(tmp_path / "typo.db")
    assert list(tmp_path.iterdir()) == []


def test_a_refusal_names_its_rule_and_a_transaction_takes_back_the_rest(harbour):
    def two_entries(campaign):
        with campaign.log.transaction():
            combatlog.record(campaign, "note", text="Dawn.")
            combatlog.record(campaign, "collide", who="Anvil", into="door", roll="9")

    with combatlog.open(harbour.db) as log:
        with pytest.raises(combatlog.Refused) as refusal:
            two_entries(log.campaign())
        assert refusal.value.rule == "K7"
        assert combatlog.record(log.campaign(), "note", text="Noon.").entry.number == 5
