import json

import pytest

from combatlog.engine.kernel.errors import Refused
from tests.sheets.examples import everyone, gurps_actor, keyed


def taken(*args, **changes):
    return everyone(json.dumps(gurps_actor(*args, **changes)), "gurps")[0]


def test_an_actor_is_read_from_the_figures_that_are_not_stale():
    one = taken()
    expected = {"st": 14, "dx": 11, "iq": 8, "ht": 12, "will": 9, "per": 10, "hp": 16, "fp": 12}
    expected |= {"speed": "5.75", "sm": 1, "dodge": 7, "parry": 9, "hard_to_kill": 2}
    expected |= {"dr": 3, "dr.torso.cr": 1}
    assert {key: one.sheet[key] for key in expected} == expected
    assert "dr.skull" not in one.sheet
    assert one.pools == {"hp": 10, "fp": 12}
    assert one.weapons == {
        "Glaive (Swing)": {
            "skill": 13,
            "damage": "2d+3 cut",
            "parry": "9U",
            "held": True,
            "usual": True,
        }
    }


def test_an_old_actor_keeps_its_data_elsewhere_and_a_new_one_its_dodge():
    actor = gurps_actor(encumbrance={}, currentdodge=None, dodge={"value": 10})
    actor["data"] = actor.pop("system")
    assert everyone(json.dumps(actor), "gurps")[0].sheet["dodge"] == 10


def test_a_whole_number_may_have_a_point_and_a_missing_one_is_not_the_stale_10():
    actor = gurps_actor(hitlocations=keyed({"where": "Torso", "import": 4.0}))
    actor["system"]["attributes"]["IQ"]["import"] = None
    [one] = everyone(json.dumps(actor), "gurps")
    assert (one.sheet["dr"], one.sheet.get("iq")) == (4, None)
    assert "has no iq" in one.said


def test_a_bestiarys_ways_are_understood():
    one = taken(
        kind="enemy",
        parry="10",
        FP={"value": "—", "max": "—"},
        melee=keyed(
            {
                "name": "Jaws",
                "import": 14,
                "damage": ["2d ctrl", "2d–1 cut"],
                "notes": "Follow-up: [1d toxic]",
            },
            {"name": "Claw", "import": "", "level": 12, "damage": "1d cut", "parry": "–2"},
        ),
        ads=keyed(
            {"name": "Race", "contains": keyed({"name": "Homogeneous"})},
            {"name": '["Berserk (12)" CR:12 Berserk]'},
            {"name": "Injury Tolerance", "notes": "[No Blood; No Vitals]"},
        ),
    )
    assert (one.sheet["npc"], one.sheet["parry"], one.sheet.get("fp")) == (True, 10, 0)
    assert (one.sheet["injury_tolerance"], one.sheet["no_vitals"]) == ("homogenous", True)
    assert (one.weapons["Jaws"]["damage"], one.weapons["Jaws"]["follow_up"]) == (
        "2d-1 cut",
        "1d tox",
    )
    assert one.weapons["Claw"]["skill"] == 12
    for words in ("do not apply Berserk (12)", "parry '-2' is not a score"):
        assert words in one.said


def test_a_weapons_mark_goes_with_the_actors_parry():
    arms = [
        {"name": name, "damage": "1d cut", "parry": mark}
        for name, mark in (("Rapier", "0F"), ("Axe", ""))
    ]
    weapons = taken(parry=13, melee=keyed(*arms)).weapons
    assert [keys["parry"] for keys in weapons.values()] == ["13F", 13]


def test_worn_items_add_their_dr():
    def item(name, bonuses, equipped=True):
        return {"name": name, "system": {"bonuses": bonuses, "equipped": equipped}}

    one = taken(
        items=[
            item("Vest", "DR +8 *torso\nDodge +1"),
            item("Aura", "DR+1"),
            item("Helm", "DR +4 *skull", False),
        ]
    )
    assert [one.sheet[key] for key in ("dr", "dr.torso.cr", "dr.skull")] == [
        3 + 8 + 1,
        1 + 8 + 1,
        5 + 1,
    ]
    assert "Vest: Dodge +1 is not added." in one.said


def test_a_bad_actor_does_not_lose_the_rest_and_twins_are_numbered():
    actors = [gurps_actor(), gurps_actor("Husk", attributes={"ST": {}}), 7, gurps_actor()]
    first, second = everyone(json.dumps(actors), "gurps")
    assert (first.name, second.name) == ("Reed Warden", "Reed Warden 2")
    assert "Husk (actor 2): It has no figure for st, dx, iq or ht. actor 3: It is not" in first.said


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            {"name": "Axe", "type": "equipment", "system": {"eqt": {}}},
            r"Foundry item \(Axe.*export the actor",
        ),
        (
            {
                "name": "Elf",
                "type": "npc",
                "system": {"hp": 1},
                "items": [],
                "_stats": {"systemId": "other"},
            },
            "Foundry actor of the system 'other'",
        ),
        (gurps_actor(""), "It has no name"),
    ],
    ids=["item", "other game", "nameless"],
)
def test_what_else_foundry_exports_is_refused_for_what_it_is(content, cause):
    with pytest.raises(Refused, match=cause):
        everyone(json.dumps(content), "gurps")
