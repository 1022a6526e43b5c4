"""What the players may not see is in none of their output."""

import json

import pytest

# The NPC's numbers are all odd enough to be searched for.
FIGHT = """
campaign new Foundry --system gurps
character add Ada dx=14 hp=12
character add Golem st=47 hp=733 fp=619 dodge=9 dr=4 speed=4 npc=yes
character add Lurker speed=5.5 npc=yes
weapon add Ada Bolt skill=18 damage="5d cr" range=20/200
weapon add Golem Fist skill=571 damage="1d+1 cr"
weapon add Lurker Blowpipe skill=14 damage="1d pi" range=20
fight start Gantry Ada Golem
fight join Lurker --secret
attack Ada Golem --range 2 --roll 9 --defense-roll 12 --damage 17
attack Golem Ada --roll 9 --defense-roll 15 --damage 3
attack Lurker Ada --range 2 --roll 9 --unaware --secret --note "from the rafters"
roll 2
ruling Ada +poisoned --reason "curare" --secret
character set Golem dr=853
heal Golem 2
amend 3 --dr 3 --reason "a cracked plate"
attack Ada Golem --range 2 --roll 18
"""
HIDDEN = [
    "733",
    "719",
    "721",
    "619",
    "571",
    "853",
    "Lurker",
    "Blowpipe",
    "rafters",
    "curare",
    "poisoned",
    "1d+1",
]
VIEWS = [
    "replay",
    "replay --as-played",
    "replay --step",
    "replay --format markdown",
    "replay --json",
    "status",
    "status --json",
    "why 3",
    "why 4 --json",
    "why Ada",
    "why Golem --json",
    "history Ada --json",
    "history Golem",
    "stats",
]


@pytest.fixture
def gantry(gm):
    gm.play(FIGHT)
    return gm


def test_no_view_for_the_players_holds_a_secret_or_an_npcs_number(gantry):
    seen = {view: gantry.text(f"{view} --players") for view in VIEWS}
    assert [(view, word) for view, text in seen.items() for word in HIDDEN if word in text] == []
    for_the_gm = "".join(gantry.text(view) for view in VIEWS)
    assert [word for word in HIDDEN if word not in for_the_gm] == []


def test_an_answer_to_a_secret_roll_is_secret_and_so_is_an_npcs_bookkeeping(gantry):
    seen = gantry("replay --players")["entries"]
    assert [entry["entry"] for entry in seen] == [1, 3, 4, 10, 11]


def test_the_players_see_their_own_pools_as_they_truly_are(gantry):
    status = gantry("status --players")["combatants"]
    assert (status["Ada"]["hp"], status["Ada"]["conditions"]) == (12 - 3 - 2, [])
    assert status["Golem"].keys().isdisjoint(["hp", "fp", "damage_taken", "shock"])


def test_the_players_see_their_own_workings_and_what_came_of_the_rest(gantry):
    events = {e["type"]: e for e in gantry("why 3 --players")["events"]}
    assert [term["value"] for term in events["attack"]["workings"]["target_number"]] == [18]
    assert events["defense"]["success"] is False
    assert "target_number" not in events["defense"]
    assert (events["damage"]["amount"], "basic" in events["damage"]) == (14, False)


def test_someone_who_came_in_secret_appears_once_they_act_in_the_open(gantry):
    gantry("attack Lurker Ada --range 2 --roll 18")
    assert "Lurker" in gantry("status --players")["combatants"]
    assert "Lurker" not in json.dumps(gantry("status --players --at 11"))


def test_someone_who_is_made_an_npc_later_is_hidden_in_their_old_fights(gantry):
    gantry("fight end")
    gantry("character set Ada npc=yes")
    assert "hp" not in gantry("status --players")["combatants"]["Ada"]


def test_a_fight_that_starts_in_secret_is_secret_throughout(gantry):
    gantry.play("fight start Dream Ada --secret\nhurt Ada 1")
    assert gantry("replay --players")["fight"] == "Gantry"
    assert gantry.refusal("replay Dream --players") == "There is no such fight."
    assert "Dream" not in gantry.text("history Ada --players")


def test_a_secret_amendment_shows_only_in_what_came_of_it(gantry):
    gantry('amend 11 --roll 9 --mod "-2 cursed ring" --set Ada.will=3 --reason hex --secret')
    gantry("amend 11 --defense-roll 3 --reason missed")
    seen = gantry.text("replay --players") + gantry.text("replay --players --json")
    assert [word for word in ("cursed", "will=3", '"will": 3', "hex") if word in seen] == []
    assert "cursed" in gantry.text("replay")


def test_a_secret_condition_is_named_neither_in_workings_nor_when_it_ends(gantry):
    gantry.play(
        """
        ruling Ada +prone --reason trap --secret
        attack Golem Ada --roll 9
        roll 15 --for defense
        ruling Ada -prone --reason "she is up"
        """
    )
    for view in ("replay", "replay --json", "why 13", "why 14 --json"):
        assert "prone" in gantry.text(view)
        assert "prone" not in gantry.text(f"{view} --players")


def test_hurting_an_npc_does_not_tell_what_was_left_of_their_pool(gm):
    gm.play(
        """
        campaign new Harbour --system megs
        character add Boss body=9 hero_points=50 npc=yes
        fight start Pier Boss
        award Boss 13
        hurt Boss 30
        """
    )
    assert [word for word in ("13", "30") if word in gm.text("replay --players")] == []
