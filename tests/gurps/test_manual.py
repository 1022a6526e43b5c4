"""Every clause has a test, and docs/gurps.md names all that a GM can type."""

import re
from pathlib import Path

import pytest

from combatlog.engine.gurps import SYSTEM

HERE = Path(__file__).parent
PAGE = (HERE.parents[1] / "docs" / "gurps.md").read_text(encoding="utf-8")
NAMED = {word for code in re.findall(r"`([^`]+)`", PAGE) for word in code.split()}


def test_every_clause_has_a_test_named_for_it():
    source = "".join(path.read_text(encoding="utf-8") for path in HERE.glob("test_*.py"))
    tested = re.findall(r"^def test_([rg]\d+)_", source, re.MULTILINE)
    assert {clause.upper() for clause in tested} == set(SYSTEM.clauses)


def test_every_clause_is_on_the_page():
    assert set(re.findall(r"\*\*([RG]\d+)\b", PAGE)) == set(SYSTEM.clauses)


@pytest.mark.parametrize("form", ["sheet", "weapon", "obstacle", "house_rules"])
def test_every_key_and_house_rule_is_on_the_page(form):
    assert set(getattr(SYSTEM, form).fields()) - NAMED == set()


def test_every_condition_maneuver_and_location_is_on_the_page():
    assert SYSTEM.conditions.union(*SYSTEM.vocabulary.values()) - NAMED == set()


@pytest.mark.parametrize("preset", SYSTEM.sheets.presets)
def test_every_preset_is_on_the_page_with_its_numbers(preset):
    values = SYSTEM.sheets.presets[preset]
    assert f"| `{preset}` | {values['dr']} | {values['hp']} |" in PAGE
