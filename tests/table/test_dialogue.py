"""Gathering an action's dice, with no terminal."""

import pytest

import combatlog
from combatlog import Refused, Table

GANTRY = """
campaign new Foundry --system gurps
character add Ada dx=14
character add Brute st=30 hp=30 dodge=9 parry=10 dr=4
weapon add Ada Bolt skill=18 damage="5d cr" range=20/200
fight start Gantry Ada Brute
"""
ALLEY = """
campaign new Harbour --system megs
character add Anvil dex=6 str=8 body=7 hero_points=20
character add Thug dex=4 body=5 hero_points=9
character add Crony body=4 hero_points=9
fight start Alley Anvil Thug Crony
"""
SHOT = {"attacker": "Ada", "target": "Brute"}


@pytest.fixture
def table(gm):
    with combatlog.open(gm.db, create=True) as log:
        yield lambda lines: (gm.play(lines), Table(log.campaign()))[1]


def test_it_asks_for_the_range_and_then_each_roll_and_stores_one_entry_at_the_end(table):
    gantry = table(GANTRY)
    dialogue, asked = gantry.begin("attack", SHOT), []
    for dice, choices in [(13, {}), (9, {}), (None, {"drop": True}), (15, {}), ("3,3,3,3,2", {})]:
        asked.append(dialogue.question.text)
        dialogue = dialogue.answer(dice, choices)
    assert asked == [
        "Range to Brute in yards",
        "Ada attacks at 13",  # 18, and -5 for 13 yards.
        "Brute dodges at 9",
        "Brute dodges at 12",
        "Ada rolls damage (5d)",
    ]
    assert (dialogue.question, gantry.status().latest_entry) == (None, 1)
    recorded = gantry.finish(dialogue).recorded
    assert (recorded.entry.number, recorded.state.find("Brute").pools["hp"]) == (2, 30 - (14 - 4))


def test_a_spells_energy_is_asked_for_after_the_roll_to_hit_was_typed(table):
    gantry = table(GANTRY + '\nweapon add Ada Ember skill=16 damage="1d burn" per_point=1')
    dialogue = gantry.begin("attack", SHOT | {"weapon": "Ember", "roll": 9, "defense": "none"})
    assert dialogue.question.text == "Energy for Ember"
    assert dialogue.answer(3).question.text == "Ada rolls damage (3d)"


def test_a_refused_answer_loses_nothing_and_a_roll_can_be_left_owed(table):
    gantry = table(GANTRY)
    dialogue = gantry.begin("attack", SHOT | {"range": 2, "roll": 9})
    for dice, choices in [(19, {}), (9, {"retreat": True}), (9, {"shots": 2})]:
        with pytest.raises(Refused):
            dialogue.answer(dice, choices)
    reply = gantry.finish(dialogue.answer("?"))
    assert [(each.entry, each.who, each.kind) for each in reply.questions] == [
        (2, "Brute", "defense")
    ]


def test_a_line_is_read_as_dice_and_choices(table):
    question = table(GANTRY).begin("attack", SHOT | {"range": 2, "roll": 9}).question
    assert question.read("") == ("auto", {})
    assert question.read("Par") == (None, {"defense": "parry"})
    assert question.read("4 3 drop 2") == ("4 3 2", {"drop": True})


def test_each_party_to_a_collision_spends_their_own_hero_points(table):
    alley = table(f"{ALLEY}attack Anvil Thug --roll 13 --knockback")
    dialogue = alley.begin("collide", {"who": "Thug", "into": "Crony"})
    for typed in ("ov=1", "rv = 2 3", "rv=4 3"):
        dialogue = dialogue.answer(*dialogue.question.read(typed))
    state = alley.finish(dialogue).recorded.state
    assert [state.find(who).pools["hero_points"] for who in ("Thug", "Crony")] == [9 - 3, 9 - 4]
