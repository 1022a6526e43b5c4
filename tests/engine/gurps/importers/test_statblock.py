import textwrap

import pytest

from combatlog.engine.kernel.errors import Refused
from tests.sheets.examples import GURPS_BLOCK, everyone

SHEET = {
    "st": 17,
    "dx": 13,
    "iq": 4,
    "ht": 12,
    "hp": 20,
    "fp": 12,
    "will": 11,
    "per": 12,
    "speed": "6.25",
    "sm": 2,
    "dodge": 9,
    "dr": 3,
    "combat_reflexes": True,
    "hard_to_subdue": 2,
    "balance": 15,
}
WEAPONS = {
    "Beak": {
        "skill": 15,
        "damage": "1d+3 pi+",
        "follow_up": "1d tox",
        "unarmed": True,
        "usual": True,
    },
    "Reed Dart": {"skill": 12, "damage": "1d-1(2) imp", "range": "10/40", "acc": 1},
}
MARKDOWN = """\
## [Fen Strider](https://example.org/fen)

A wading bird, Taller Than A House.

### Stats

**ST** 17; **DX** 13; **IQ** 4; **HT** 12.
**HP** 20; **Will** 11; **Per** 12; **FP** 12; **Basic Speed** 6.25; **SM** +2.
**Dodge:** 9; **DR:** 3.

- ***Beak (15):*** 1d+3 pi+, follow-up 1d tox.
- _Reed Dart_ (12): Ranged attack (Acc 1, Range 10/40) delivers 1d–1(2) imp.

### Traits

- Combat Reflexes
- Hard to Subdue 2

**Skills:** Acrobatics-15.
"""
REST = GURPS_BLOCK[GURPS_BLOCK.index("Beak") :]
TABLE = f"""\
== Fen Strider ==
| ST | DX | IQ | HT | HP | Will |
|----|----|----|----|----|------|
| 17 | 13 | 4  | 12 | 20 | 11   |

| **Per** | 12 | **FP** | 12 | **Speed** | 6,25 |
'''SM''' +2, '''Dodge''' 9, '''DR''' 3
{REST}"""
FROM_A_PDF = """\
Fen Strider
These birds wade in the shallows, and will eat
anything that they can swallow. The young have
ST 12 and no darts, and are not worth the trouble.
ST: 17 HP: 20 Speed: 6.25
DX: 13 Will: 11 Move: 7
41
IQ: 4 Per: 12
HT: 12 FP:
12 SM: +2
Dodge: 9 Parry: N/A DR: 3
Beak (15): 1d+3 large pierc-
ing + follow-
up 1d toxic. Reach
1, 2.
Reed Dart (12): 1d-1(2) impaling. Ranged, with Acc
1, 1/2D 10, Max 40.
Traits: Bad Temper (12); Combat
Reflexes; Hard to Subdue
2; Night Vision 3.
Skills: Acrobatics-
15; Stealth-12.
Notes: A hen is smaller, and has
DX 14, HP 15, and a far nastier way with strangers.
"""


def taken(text):
    return everyone(text, "gurps", "pasted")[0]


def with_line(old, new):
    assert old in GURPS_BLOCK
    return taken(GURPS_BLOCK.replace(old, new))


@pytest.mark.parametrize(
    "text",
    [
        GURPS_BLOCK,
        MARKDOWN,
        TABLE,
        FROM_A_PDF,
        *(textwrap.indent(GURPS_BLOCK, each) for each in ("> ", "\x1b[1m")),
    ],
    ids=["plain", "markdown", "table", "pdf", "quoted", "coloured"],
)
def test_one_block_is_the_same_however_it_is_printed(text):
    [one] = everyone(text, "gurps")
    assert (one.name, one.sheet, one.weapons) == ("Fen Strider", SHEET, WEAPONS)


def test_several_blocks_are_told_apart_and_a_bad_one_loses_only_itself():
    bad = "Mud Wisp\nST: 1 DX: 15\nHT: 9\n"
    text = FROM_A_PDF + bad + GURPS_BLOCK.replace("Fen Strider", "Fen Chick").replace("17", "6")
    first, second = everyone(text, "gurps")
    assert [(one.name, one.sheet["st"], one.weapons) for one in (first, second)] == [
        ("Fen Strider", 17, WEAPONS),
        ("Fen Chick", 6, WEAPONS),
    ]
    assert "Mud Wisp (line 26): The stat block has no iq." in first.said


@pytest.mark.parametrize(
    ("written", "keys"),
    [
        ("DR: 4/2*", {"dr": "4/2*"}),
        ("**DR** 4*", {"dr": "4*"}),
        ("DR: 2 (Tough Skin)", {"dr": 2, "flexible_dr": True}),
        ("DR 3 (13 vs. Fire)", {"dr": 3, "dr.arm.burn": 13, "dr.skull.burn": 15}),
        ("DR 3 (+2 against crushing)", {"dr": 3, "dr.torso.cr": 5}),
        ("\nTraits: DR 6; DR 4 (against cutting).", {"dr": 6, "dr.leg.cut": 10}),
    ],
)
def test_dr_is_read_as_people_write_it(written, keys):
    sheet = with_line("DR: 3", written).sheet
    assert {key: sheet.get(key) for key in keys} == keys


@pytest.mark.parametrize(
    ("written", "defenses"),
    [("Parry/Block: 10", (10, 10)), ("Parry/Block: 10/8", (10, 8)), ("Block 7", (None, 7))],
)
def test_parry_and_block_may_share_a_label(written, defenses):
    sheet = with_line("Parry: N/A", written).sheet
    assert (sheet.get("parry"), sheet.get("block")) == defenses


def test_or_gives_one_thing_two_uses_and_a_mark_goes_to_the_weapon():
    text = GURPS_BLOCK.replace("Parry: N/A", "Parry: 11F")
    weapons = taken(text + "Saber (16): 2d cutting or 1d+2 impaling. Reach 1.").weapons
    for name, damage in (("Saber (cut)", "2d cut"), ("Saber (imp)", "1d+2 imp")):
        assert [weapons[name][key] for key in ("damage", "item", "parry")] == [
            damage,
            "Saber",
            "11F",
        ]


def test_a_binding_is_read_from_its_words():
    weapons = taken(GURPS_BLOCK + "Web (14): Binding ST 18. Range 20.").weapons
    assert weapons["Web"] == {"skill": 14, "binding": 18, "range": 20}


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("Dodge: 9", "Dodge: 9 (12 in water)", "Of 'Dodge: 9 (12 in water)', only the first"),
        ("DR: 3", "DR: 3 (not vs. silver)", "DR 3 (not vs. silver) counts as plain DR"),
        ("DR: 3", "DR: 4,0,2", "DR '4,0,2' at torso is unclear"),
        ("Traits", "Dread Gaze: Foes must look away.\nTraits", "For the GM to apply: Dread Gaze."),
        ("Reach 1, 2.", "Also grapples.", "Beak: what is in `text` is for the GM to apply."),
        (REST, "", "No attack was found"),
    ],
    ids=range(6),
)
def test_what_is_not_used_is_named(old, new, said):
    assert said in with_line(old, new).said


def test_a_nameless_block_takes_its_files_name_and_cannot_be_pasted():
    nameless = GURPS_BLOCK.removeprefix("Fen Strider\n")
    assert everyone(nameless, "gurps", "heron.txt")[0].name == "heron"
    with pytest.raises(Refused, match="Put one on the line above"):
        everyone(nameless, "gurps", "-")


def test_the_other_game_says_whose_block_it_is():
    with pytest.raises(Refused, match="It is for GURPS"):
        everyone(GURPS_BLOCK.replace("Will: 11", "\nWill: 11"), "megs")
