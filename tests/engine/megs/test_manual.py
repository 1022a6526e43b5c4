"""The manual's page and this suite keep up with the engine's clauses and keys."""

import re
from pathlib import Path

import pytest

from combatlog.engine.kernel.options import Option
from combatlog.engine.megs.sheets import AttackKeys
from combatlog.engine.shared import CLAUSES
from combatlog.games import game
from tests.program import ROOT

MEGS = game("megs").system()
HERE = Path(__file__).parent
PAGE = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("megs*.md"))
OWN_CLAUSES = MEGS.clauses.keys() - CLAUSES.keys()
TESTED_WITH_POSITIONS = {"K6"}


def row_names(heading):
    """The names in the first column of the tables under a heading."""
    section = PAGE.split(f"# {heading}\n")[1].split("\n#")[0]
    cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    return {name for cell in cells for name in re.findall(r"`(.+?)`", cell)}


def test_every_clause_has_a_test_named_for_it():
    source = "".join(path.read_text(encoding="utf-8") for path in HERE.glob("test_*.py"))
    named = {clause.upper() for clause in re.findall(r"^def test_([mk]\d+)_", source, re.MULTILINE)}
    assert named | TESTED_WITH_POSITIONS == OWN_CLAUSES


def test_every_clause_has_a_section():
    assert set(re.findall(r"^### ([MK]\d+) ", PAGE, re.MULTILINE)) == OWN_CLAUSES


@pytest.mark.parametrize(
    ("heading", "names"),
    [
        ("Character keys", MEGS.sheets.character.fields()),
        ("Weapon keys", MEGS.sheets.weapon.fields()),
        ("Power keys", MEGS.sheets.powers.keys.fields().keys() - AttackKeys.fields()),
        ("Obstacle keys", MEGS.sheets.obstacle.fields()),
        ("Presets†", MEGS.sheets.presets),
        ("M10 Maneuvers", MEGS.actions["attack"].markers(Option)["maneuver"].offers),
        ("House rules", MEGS.house_rules.fields()),
    ],
)
def test_the_page_lists_exactly_the_engines_names(heading, names):
    assert row_names(heading) == set(names)


def test_the_page_has_each_known_power_and_marks_those_that_rest_on_memory():
    section = PAGE.split("# The known Powers\n")[1].split("\n#")[0]
    cells = re.findall(r"^\| ([A-Z].*?) \|", section, re.MULTILINE)
    known = MEGS.sheets.powers.known()
    assert {name for cell in cells[1:] for name in cell.split(", ")} == {
        each.name + ("" if each.is_certain else "‡") for each in known
    }
