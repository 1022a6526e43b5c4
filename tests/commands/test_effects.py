"""Effects, sides and extras across fights, in disputes, and as the players see them."""

import pytest

from tests.commands.replies import head, prose

CAST = """
campaign new Ford --system gurps
character add Ada speed=7 hp=20
character add Bo speed=6 hp=20
character add Orc hp=20 npc=yes side=raiders
character add Gob speed=4 hp=5 npc=yes mook=yes
weapon add Ada Club skill=14 damage="1d cr"
weapon add Ada Gun skill=15 damage="2d+4 pi" range=90 rof=3 shots=6(3)
weapon add Bo Club skill=12 damage="1d cr"
weapon add Orc Club skill=12 damage="1d cr"
fight start One Ada Bo Orc Gob
"""


@pytest.fixture
def ford(gm):
    gm.play(CAST)
    return gm


def on(gm, who, *flags):
    effects = gm(f"status {' '.join(flags)}")["combatants"][who]["effects"]
    return {effect["name"]: effect["keys"] for effect in effects}


def test_e4_only_what_is_kept_goes_on_and_it_outlasts_a_rest(ford):
    ford.play("effect add fog attack=-1\neffect add night attack=-2 --keep")
    ford.play("effect add curse ht=-1 --on Bo --keep\nfight start Two Ada --rested\nfight join Bo")
    assert on(ford, "Ada") == {"night": {"attack": -2}}
    assert list(on(ford, "Bo")) == ["night", "curse"]
    ford("fight start Three Bo --fresh")
    assert list(on(ford, "Bo")) == ["night"]
    assert ford("audit")["ok"]


def test_e4_what_is_kept_can_be_added_listed_and_ended_between_fights(ford):
    ford.play("effect add night --keep\neffect add curse --on Bo --keep\nfight end")
    ford("effect add Bless attack=1 --on heroes --keep")
    listed = {each["name"]: each["on"] for each in ford("effect list")["effects"]}
    assert listed == {"night": [], "Bless": ["Ada", "Bo"], "curse": ["Bo"]}
    ford.play(
        "effect end curse\neffect end night\neffect end Bless --on Ada\nfight start Two Ada Bo"
    )
    assert (on(ford, "Ada"), on(ford, "Bo")) == ({}, {"Bless": {"attack": 1}})
    assert ford("audit")["ok"]


def test_e5_a_bare_name_takes_the_keys_that_it_last_had_and_that_still_stand(gm_anywhere):
    gm = gm_anywhere
    gm.play(
        CAST + "effect add fog attack=-1\neffect add fog attack=-2\neffect add fog attack=-9\nundo"
    )
    gm.play("fight start Two Ada\neffect add Fog\neffect add rain")
    assert on(gm, "Ada") == {"Fog": {"attack": -2}, "rain": {}}


def test_e7_a_forgotten_effect_is_put_in_and_can_be_disputed(ford):
    ford("attack Ada Orc --roll 12 --defense-roll 12 --damage 4")
    reply = ford("effect add darkness attack=-3 --after 1 --reason lamp")
    assert (reply["changed"], reply["after"]["combatants"]["Orc"]["hp"]) == ([3, 2], 20)
    for change in ("3 --key attack=-2", "3 --on Bo", "2 --ignore darkness"):
        assert ford(f"what-if {change}")["after"]["combatants"]["Orc"]["hp"] == 16
    assert "-3 darkness E1" in prose(ford.text("why 2"))
    assert "darkness is on Ada, because: #3" in prose(ford.text("why Ada dark"))


def test_a_refused_effect_stores_nothing(ford):
    before = head(ford)
    assert "Did you mean attack" in ford.refusal("effect add dark atack=-3")
    assert head(ford) == before


def test_odds_count_effects_and_can_ignore_them(ford):
    ford("effect add darkness attack=-4")
    assert ford("odds Ada Orc")["exact"]["hit"] == "1/2"
    assert ford("odds Ada Orc --ignore darkness")["exact"]["hit"] == "49/54"


def test_e8_a_side_is_healed_between_fights_and_brings_that_to_the_next(ford):
    ford.play("hurt heroes 5\nfight end\nheal heroes 2\nfight start Two Ada Bo Orc")
    assert [one["hp"] for one in ford("status")["combatants"].values()] == [17, 17, 20]


def test_e10_the_program_rolls_for_npcs_and_for_nobody_else(ford):
    ford("fight start Two Ada Orc Gob --rule npc_dice=auto")
    reply = ford("attack Ada Gob --with Gun --range 2 --roll 9 --defense-mod -20 --damage 8")
    assert {(roll["who"], roll["source"]) for roll in reply["rolls"]} == {
        ("Ada", "typed"),
        ("Gob", "rolled"),
    }
    reply = ford("attack Orc Ada")
    assert {roll["who"] for roll in reply["rolls"]} == {"Orc"}
    assert {roll["who"] for roll in reply["owed"]} <= {"Ada"}
    assert "no dice" in ford.refusal("attack Ada Orc --with Club")


def test_one_command_rolls_all_that_npcs_owe_or_that_one_does(ford):
    ford.play("hurt Orc 11\nhurt Orc 30\nhurt Ada 11\nhurt Bo 11")
    assert [roll["who"] for roll in ford("roll --all")["owed"]] == ["Ada", "Bo"]
    assert "No roll is owed by an NPC" in ford.refusal("roll all")
    reply = ford("roll --all --who heroes")
    assert (len(reply["entries"]), reply["owed"]) == (2, [])


def test_rounds_and_crippled_parts_are_carried_until_a_rest(ford):
    ford("attack Ada Bo --with Gun --range 2 --location left-leg --roll 13 --unaware --damage 12")
    ford("fight start Two Ada Bo")
    ada, bo = ford("status")["combatants"].values()
    assert (ada["rounds"], bo["parts"]) == ({"Gun": 5}, {"crippled": ["left leg"]})
    assert "prone" in bo["conditions"]
    assert "crippled (left leg)" in prose(ford.text("character show Bo"))
    ford("fight start Three Ada Bo --rested")
    ada, bo = ford("status")["combatants"].values()
    assert (ada["rounds"], bo["conditions"]) == ({"Gun": 6}, [])


@pytest.mark.parametrize("blow", ["--maneuver rapid-strike", "--maneuver all-out-double"])
def test_voiding_the_first_of_two_blows_leaves_the_second_in_its_turn(ford, blow):
    ford.play(f"attack Ada Orc {blow} --roll 16\nattack Ada Orc --roll 16\nact Bo aim")
    ford("void 2 --reason 'never struck'")
    assert (ford("status")["round"], ford("status")["turn"]) == (1, "Bo")


def test_e9_the_program_rolls_no_more_of_a_burst_once_a_mook_is_out(ford):
    reply = ford("attack Ada Gob --with Gun --range 2 --shots 3 --roll 7 --unaware --auto")
    assert [roll["for"] for roll in reply["rolls"]] == ["attack", "damage"]


def test_a_side_that_is_not_there_is_not_taken_for_the_other(ford):
    ford("fight start Two Ada Bo")
    assert "None of the foes is in the fight" in ford.refusal("effect add fog --on foes")


# The players' view


def test_players_are_not_told_the_name_of_a_side_of_npcs(ford):
    ford.play("effect add fog --on raiders\nhurt raiders 1\neffect end fog --on raiders")
    assert "raiders" not in ford.text("replay --players") + ford.text("replay --players --json")
    assert "A group of foes loses 1 HP" in prose(ford.text("replay --players"))


def test_a_secret_effect_is_not_named_by_ending_it_in_the_open(ford):
    ford.play("effect add hex attack=-2 --on Ada --secret\neffect end hex")
    assert "hex" not in ford.text("replay --players")


def test_a_secret_toll_does_not_make_the_same_entrys_hit_points_false(ford):
    ford("effect add hex per_turn=-1 --on Bo --secret")
    ford("attack Orc Bo --roll 10 --unaware --damage 2")
    assert "Bo 19 → 17 HP" in prose(ford.text("replay --players"))


def test_players_know_the_name_of_an_npcs_effect_and_not_its_numbers_or_side(ford):
    ford.play(
        "effect add fog attack=-1\neffect add hide to_be_hit=-3 --on Orc\nattack Ada Orc --roll 16"
    )
    assert on(ford, "Orc", "--players") == {"fog": {"attack": -1}, "hide": {}}
    for line in ("replay", "status", "why", "effect list", "replay --format html"):
        for form in ("", "--json"):
            told = prose(ford.text(f"{line} --players {form}"))
            assert not any(word in told for word in ("to be hit", "to_be_hit", "raiders")), line


def test_a_secret_effect_stays_secret_in_this_fight_and_the_next(ford):
    ford("effect add hex attack=-2 per_turn=-1 --on Ada --keep --secret")
    for line in (
        "attack Ada Orc --roll 16",
        "fight start Two Ada Orc",
        "fight start Three Ada Orc",
    ):
        ford.play(f"{line}\nattack Ada Orc --roll 16")
        assert "hex" in on(ford, "Ada")
        for look in ("replay", "replay --json", "why", "why Ada", "effect list", "history Ada"):
            assert "hex" not in ford.text(f"{look} --players"), (line, look)


def test_a_kept_effect_that_ends_in_secret_is_still_thought_to_be_there(ford):
    ford.play("effect add ward dr=1 --on Ada --keep\neffect end ward --secret")
    for name in ("Two", "Three"):
        ford(f"fight start {name} Ada")
        assert (on(ford, "Ada"), on(ford, "Ada", "--players")) == ({}, {"ward": {"dr": 1}})


def test_naming_a_side_does_not_give_away_someone_hidden_on_it(ford):
    ford.play("character add Lurker npc=yes speed=1\nfight join Lurker --secret")
    ford.play("hurt foes 1\neffect add fire per_turn=-1 --on foes\nact Ada aim\nact Ada aim")
    assert ford("status")["combatants"]["Lurker"]["hp"] == 8
    assert "Lurker" not in ford.text("replay --players") + ford.text("effect list --players")
    assert "Gob takes 1" in prose(ford.text("replay --players"))
