"""Every clause has a test, and docs/gurps.md names all that a GM can type."""

import re
from pathlib import Path

import pytest

from combatlog.engine.gurps.system import SYSTEM
from combatlog.engine.kernel.options import Option
from tests.program import ROOT

HERE = Path(__file__).parent
PAGE = (ROOT / "docs" / "gurps.md").read_text(encoding="utf-8")
NAMED = {word for code in re.findall(r"`([^`]+)`", PAGE) for word in code.split()}


def test_every_clause_has_a_test_named_for_it():
    source = "".join(path.read_text(encoding="utf-8") for path in HERE.glob("test_*.py"))
    tested = re.findall(r"^def test_([rg]\d+)_", source, re.MULTILINE)
    assert {clause.upper() for clause in tested} == set(SYSTEM.clauses)


def test_every_clause_is_on_the_page():
    assert set(re.findall(r"\*\*([RG]\d+)\b", PAGE)) == set(SYSTEM.clauses)


@pytest.mark.parametrize(
    "keys", [*SYSTEM.sheets[:3], SYSTEM.house_rules], ids=lambda keys: keys.__name__
)
def test_every_key_and_house_rule_is_on_the_page(keys):
    assert set(keys.fields()) - NAMED == set()


def test_every_condition_maneuver_and_location_is_on_the_page():
    options = (each for kind in SYSTEM.actions.values() for each in kind.markers(Option).values())
    offered = [option.offers for option in options if isinstance(option.offers, tuple)]
    assert {"telegraphic", "aim", "skull"} <= set().union(*offered)
    assert SYSTEM.conditions.union(*offered) - NAMED == set()


@pytest.mark.parametrize("preset", SYSTEM.sheets.presets)
def test_every_preset_is_on_the_page_with_its_numbers(preset):
    values = SYSTEM.sheets.presets[preset]
    assert f"| `{preset}` | {values['dr']} | {values['hp']} |" in PAGE
