"""Dice that are typed, rolled by the program, or owed."""

import pytest

from tests.commands.replies import entries, event, owed, state

CLUB = "attack Brute Ada --roll 10 --defense none"


@pytest.mark.parametrize("typed", ["6", "4+2", "4,"])
def test_one_number_is_the_total_and_a_list_is_the_faces(gantry, typed):
    assert event(gantry(f"{CLUB} --damage {typed}"), "damage")["basic"] == 6


@pytest.mark.parametrize("typed", ["2", "9", "7,", "3,3", "six"])
def test_a_roll_that_the_dice_cannot_give_is_refused(gantry, typed):
    assert gantry.attempt(f"{CLUB} --damage {typed} --json").json["rule"] == "G6"


def test_a_total_includes_the_multiplier(gantry):
    blow = 'attack Ada Brute --skill 12 --dice "2dx3 cr" --roll 10 --defense none --damage'
    assert "in steps of 3" in gantry.refusal(f"{blow} 7")
    assert event(gantry(f"{blow} 9"), "damage")["basic"] == 9


def test_a_missing_roll_is_owed_and_takes_effect_at_its_own_entry(gantry):
    assert owed(gantry("attack Brute Ada --roll 10")) == [("defense", "Ada", 9)]
    assert owed(gantry("roll 12")) == [("damage", "Brute", None)]
    gantry("roll 4")
    assert [state(gantry, "Ada", f"--at {n}")["hp"] for n in (2, 3, 4)] == [10, 10, 6]


def test_an_owed_rolls_target_number_is_fixed(gantry):
    gantry.play("attack Brute Ada --roll 10\ncharacter set Ada dodge=14")
    assert event(gantry("roll 12"), "defense")["target_number"] == 9


def test_the_roller_makes_their_own_choices_with_the_answer(gantry):
    gantry("attack Brute Ada --roll 10")
    defense = event(gantry('roll 11 --defense-mod "+2 cover"'), "defense")
    assert (defense["target_number"], defense["success"]) == (11, True)


def test_a_roll_answers_the_oldest_that_matches(gantry):
    gantry.play("hurt Brute 8\nhurt Clerk 6\nhurt Ada 6")
    assert event(gantry("roll 5 --who ada"), "knockdown")["who"] == "Ada"
    assert event(gantry("roll 5"), "knockdown")["who"] == "Brute"
    assert "knockdown" in gantry.refusal("roll 5 --for death")
    assert gantry("roll --waive")["owed"] == []


def test_auto_as_a_roll_rolls_that_one_alone(gantry):
    reply = gantry(f"{CLUB} --damage auto")
    attack, damage = entries(gantry)[2]["rolls"]
    assert (attack["source"], damage["source"]) == ("typed", "rolled")
    assert event(reply, "damage")["basic"] == damage["faces"][0] + 2


def test_the_auto_option_rolls_all_that_is_missing(gantry):
    reply = gantry("attack Ada Brute --range 2 --roll 10 --defense none --damage 20 --auto")
    sources = {roll["for"]: roll["source"] for roll in entries(gantry)[2]["rolls"]}
    assert (sources["damage"], sources["knockdown"]) == ("typed", "rolled")
    assert reply["owed"] == []


def test_the_program_rolls_every_face_and_never_rolls_them_again(gantry):
    """300 dice miss a face less than once in 10^22 tries."""
    gantry('attack Ada Brute --skill 12 --dice "300d cr" --roll 10 --defense none --damage auto')
    faces = entries(gantry)[2]["rolls"][1]["faces"]
    assert (len(faces), set(faces)) == (300, {1, 2, 3, 4, 5, 6})
    gantry("amend 2 --dr 1 --reason shirt")
    assert entries(gantry)[2]["rolls"][1]["faces"] == faces
    assert gantry("audit")["ok"]
