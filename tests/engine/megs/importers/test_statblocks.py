import pytest

from combatlog.engine.kernel.errors import Refused
from tests.sheets.examples import BLOCK, everyone

SHEET = {"dex": 5, "str": 3, "body": 4, "int": 6, "will": 7, "mind": 8, "infl": 2, "aura": 9}
SHEET |= {"spirit": 1, "initiative": 15, "hero_points": 30}
LIGHTNING = {"Lightning": {"av": 9, "ev": 9, "kind": "physical", "ranged": True}}

PASTED = {
    "plain": BLOCK,
    "padded": """Marsh Light
Dex: 05\tStr: 03\tBod: 04\tMotivation: Thrill
Int: 06\tWil: 07\tMin: 08\tOccupation: Guide
Inf: 02\tAur: 09\tSpi: 01\tResources: 004
Init: 015\tHP: 030
Powers: Flight: 06, lightning: 09
Equipment:
Lantern [BODY 06,
Dex 02, R#02]""",
    "no colons": "Name: Marsh Light\n"
    "DEX 5 STR 3 BODY 4 INT 6 WILL 7 MIND 8 INFL 2 AURA 9 SPIRIT 1\n"
    "INITIATIVE 15, HERO POINTS 30.\nPOWERS\nLightning 9; Flight 6",
    "markdown": "## " + BLOCK.replace("Dex:", "**Dex:**").replace("Lightning", "- Lightning"),
    "web page": BLOCK.replace(" ", "\xa0").replace("\n", " \r\n"),
    "alter ego": BLOCK.replace("Light\n\n", "Light\n=====\nAlter Ego: Jo Fen\n\n"),
    "no name": BLOCK.removeprefix("Marsh Light"),
}


@pytest.mark.parametrize("how", PASTED)
def test_a_block_reads_the_same_however_it_was_pasted(how):
    name = "Marsh Light.txt" if how == "no name" else "-"
    assert [one[:3] for one in everyone(PASTED[how], "megs", name)] == [
        ("Marsh Light", SHEET, LIGHTNING)
    ]


def test_each_block_in_a_file_keeps_its_own_powers():
    second = BLOCK.replace("Marsh Light", "Agent 9").replace("Lightning: 9", "Mental Blast: 4")
    first, other = everyone(f"Villains\n\n{BLOCK}\n-----\n{second}", "megs")
    assert first[:3] == ("Marsh Light", SHEET, LIGHTNING)
    assert other.name == "Agent 9"
    assert other.weapons == {"Mental Blast": {"av": 4, "ev": 4, "kind": "mental", "ranged": True}}


def test_a_power_that_is_switched_on_is_noted_and_not_set():
    [one] = everyone(BLOCK + "Growth: 2\nSkin Armor: 3", "megs")
    assert one.sheet == SHEET | {"armor": 3}
    assert "growth=2" in one.said
    assert "Flight" in one.said


def test_a_gadget_with_an_effect_value_is_a_weapon():
    [one] = everyone(BLOCK + "Equipment: Pistol [BODY 4, EV 3, Range: 4], Club [EV: 5]", "megs")
    assert one.sheet == SHEET
    assert one.weapons == LIGHTNING | {"Pistol": {"ev": 3, "ranged": True}, "Club": {"ev": 5}}


def test_of_two_figures_the_first_is_taken_and_the_second_noted():
    [one] = everyone(BLOCK.replace("Body: 4", "Body: 4 (9)"), "megs")
    assert one.sheet == SHEET
    assert "Body: 4 (9)" in one.said


REFUSED = {
    "line 4: will must be a whole number.*'high'": BLOCK.replace("Will: 7", "Will: high"),
    "line 3: The stat block has no aura": BLOCK.replace("Aura: 9", ""),
    "line 4: str is given twice": BLOCK.replace("Will: 7", "Will: 7 Str: 9"),
    "line 13: The stat block has no name": BLOCK + BLOCK.removeprefix("Marsh Light"),
    "Marsh Light is also at line 3": BLOCK + BLOCK,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_block_that_is_in_doubt_is_refused_with_its_line(cause):
    with pytest.raises(Refused, match=cause):
        everyone(REFUSED[cause], "megs")
