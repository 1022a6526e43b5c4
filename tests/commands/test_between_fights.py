"""Who is in a fight, and what they bring to the next."""

import pytest

from tests.commands.replies import entries, owed, state


def test_wounds_carry_over_and_passing_conditions_do_not(shot):
    shot("fight start Yard Brute")
    brute = state(shot, "Brute")
    assert (brute["hp"], brute["damage_taken"], brute["shock"]) == (5, 0, 0)
    assert brute["conditions"] == []


def test_wounds_wait_for_someone_who_sits_a_fight_out(shoved):
    shoved.play("fight start Docks Anvil\nfight start Pier Anvil\nfight join Thug")
    assert state(shoved, "Thug")["body"] == 2


def test_conditions_that_follow_from_pools_carry_over(alley):
    alley.play("hurt Thug 5 --lethal\nfight start Docks Thug")
    assert state(alley, "Thug")["conditions"] == ["dying", "unconscious"]


@pytest.mark.parametrize("condition", ["crippled", "mortally-wounded", "dead"])
def test_lasting_conditions_carry_over(gantry, condition):
    gantry.play(f"ruling Brute +{condition} +prone +cursed --reason fate\nfight start Yard Brute")
    carried = state(gantry, "Brute")["conditions"]
    assert condition in carried
    assert not {"prone", "cursed"} & set(carried)


@pytest.mark.parametrize(("option", "clerk"), [("--rested", -50), ("--fresh", 10)])
def test_rest_heals_the_living_and_only_fresh_raises_the_dead(shot, option, clerk):
    shot.play(f"hurt Clerk 60\nfight start Yard Brute Clerk {option}")
    assert state(shot, "Brute")["hp"] == 14
    assert state(shot, "Clerk")["hp"] == clerk
    assert ("dead" in state(shot, "Clerk")["conditions"]) == (option == "--rested")


@pytest.mark.parametrize(("option", "points"), [("", 15), ("--rested", 15), ("--fresh", 20)])
def test_rest_gives_back_no_hero_points(alley, option, points):
    alley.play(f"spend Anvil 5\nfight start Docks Anvil {option}")
    assert state(alley, "Anvil")["hero_points"] == points


@pytest.mark.parametrize(
    ("line", "pool", "value"),
    [
        ("heal Thug 1", "body", 3),
        ("heal Thug 9", "body", 4),
        ("hurt Thug 1", "body", 1),
        ("hurt Thug 1 --pool mind", "mind", 2),
        ("award Thug 7\nspend Thug 2", "hero_points", 5),
        ("ruling Thug body=1 --reason fever", "body", 1),
        ("heal Thug 1\nundo", "body", 2),
    ],
)
def test_pools_change_between_fights_and_the_ended_fight_does_not(shoved, line, pool, value):
    shoved("fight end")
    ended = state(shoved, "Thug")
    shoved.play(f"{line}\nfight start Docks Thug")
    assert state(shoved, "Thug")[pool] == value
    assert state(shoved, "Thug", "--fight Alley") == ended
    assert shoved("audit")["ok"]


def test_points_can_be_awarded_before_the_first_fight(gm):
    gm.play("campaign new New --system megs\ncharacter add Imp\naward Imp 4\nfight start One Imp")
    assert state(gm, "Imp")["hero_points"] == 4


def test_someone_who_is_not_in_the_open_fight_can_be_healed(shoved):
    shoved.play("fight start Docks Anvil\nheal Thug 1\nfight join Thug")
    assert state(shoved, "Thug")["body"] == 3


@pytest.mark.parametrize("change", ["-stunned", "stunned=no"])
def test_a_ruling_ends_a_condition_either_way(shoved, change):
    shoved(f"ruling Thug {change} +dazzled --reason salts")
    assert state(shoved, "Thug")["conditions"] == ["dazzled"]


def test_copies_join_whole_and_their_history_is_the_originals(shoved):
    shoved.play("fight join Thug --count 2\nfight join Thug --count 1\nhurt Thug3 3")
    bodies = [state(shoved, name)["body"] for name in ("Thug", "Thug1", "Thug2", "Thug3")]
    assert bodies == [2, 4, 4, 1]
    assert shoved("history Thug")["damage_taken"] == 2 + 3


def test_copies_last_for_one_fight(shoved):
    shoved.play("fight join Thug --count 2\nhurt Thug1 3\nfight start Docks Thug")
    assert state(shoved, "Thug")["body"] == 2
    assert "Thug1" in shoved.refusal("fight join Thug1")


def test_someone_who_leaves_is_out_of_reach_and_comes_back_as_hurt(shoved):
    shoved("fight leave Thug")
    assert "Thug" not in shoved("status")["combatants"]
    assert "fight join" in shoved.refusal("attack Anvil Thug --roll 9")
    shoved("fight join Thug")
    assert state(shoved, "Thug")["body"] == 2


def test_an_ended_fight_takes_no_more_blows(alley):
    alley("fight end")
    assert "has ended" in alley.refusal("attack Anvil Thug --roll 9")
    assert "ended" in alley.refusal("fight end")


def test_undo_reopens_a_fight_that_was_ended_by_mistake(alley):
    alley.play("fight end\nundo")
    assert alley("attack Anvil Thug --roll 3")["entry"] == 4


def test_a_sheet_changed_in_mid_fight_holds_from_then_on(gantry):
    blow = "attack Ada Brute --range 2 --roll 10 --defense none --damage 9"
    gantry.play(f"{blow}\ncharacter set Brute dr=7\n{blow}")
    assert state(gantry, "Brute", "--at 3")["hp"] == 14 - 5
    assert state(gantry, "Brute")["hp"] == 14 - 5 - 2
    assert gantry("character show Brute")["sheet"]["dr"] == 7
    assert gantry("audit")["ok"]


def test_undoing_a_change_to_a_sheet_restores_the_campaigns_too(gantry):
    gantry.play("character set Brute dr=7\nundo")
    assert gantry("character show Brute")["sheet"]["dr"] == 4


def test_a_sheet_changed_later_leaves_an_ended_fight_alone(shoved):
    shoved("fight end")
    told = entries(shoved)
    shoved("character set Thug body=9 dex=9")
    assert entries(shoved) == told
    assert shoved("audit")["ok"]


def test_ending_a_fight_lists_what_is_owed_and_it_can_be_answered_later(alley):
    """AV and EV 4 against Body 4 need 11, for 1 RAP."""
    alley("fall Thug 2ap")
    assert owed(alley("fight end")) == [("collision", "Thug", 11)]
    alley("fight start Docks Thug")
    alley.refusal("roll 11")
    answer = alley("roll 11 --fight Alley")
    assert (answer["entry"], answer["owed"]) == (4, [])
    assert state(alley, "Thug", "--fight Alley")["body"] == 3
    assert (state(alley, "Thug")["body"], answer["stale"]) == (3, [])


def test_starting_a_fight_says_what_the_last_one_left_owed(alley):
    alley("fall Thug 2ap")
    assert "Thug: collision at 11" in alley.text("fight start Docks Thug")


def test_a_fight_with_nobody_in_it_is_refused_and_ends_nothing(alley):
    assert "To bring Thug into Alley, use `fight join`" in alley.refusal("fight start thug")
    assert "Say who is in it" in alley.refusal("fight start Docks")
    assert not alley("status")["ended"]


def test_a_start_names_the_fight_that_it_ends(alley):
    assert "That ends Alley. `undo` takes it back." in alley.text("fight start Docks Thug")
    assert alley("fight start Roof Thug")["ended_fight"] == "Docks"
    alley("fight end")
    assert alley("fight start Cellar Thug")["ended_fight"] is None


def test_a_note_after_the_end_is_between_the_fights(alley):
    alley.play("note It rains.\nfight end\nnote A week passes.\nheal Thug 1\nnote And another.")
    assert [each["command"] for each in alley("replay Alley")["entries"]] == [
        "start",
        "note",
        "end",
    ]
    between = [each["text"] for each in alley("replay 2")["entries"] if each["command"] == "note"]
    assert between == ["Note: A week passes.", "Note: And another."]
    assert alley("audit")["ok"]
