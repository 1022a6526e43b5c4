"""A DC Heroes fight at the prompt."""

import pytest

from tests.commands.play.terminal import CTRL_C
from tests.sheets.examples import BLOCK

TEAM = """
campaign new Pier --system megs
character add Ace dex=9 str=4 body=5 hero_points=20
power add Ace "Martial Artist" 9
power add Ace Bomb 8
character add Flare dex=7 body=6 hero_points=20
power add Flare "Force Field" 8
power add Flare Flight 10
character add Titan dex=5 str=9 body=9
power add Titan Growth 6
character add Zip dex=4
character add Thug dex=4 str=9 body=4 npc=yes
fight start Quay Ace Flare Titan Zip
fight join Thug --count 6
"""


@pytest.fixture
def team(gm, combatlog):
    def play(more=""):
        gm.play(TEAM + more)
        return combatlog("play")

    return play


def test_one_word_switches_a_power_or_takes_a_role(team):
    play = team()
    for typed, shown in [
        ("rv", "Martial Artist: rv"),
        ("force", "Force Field on"),
        ("growth 4", "Growth at 4"),
        ("flare ov", "Flight: ov"),
        ("forc\t", "switches Force Field off"),
    ]:
        play.answer("Ace>", typed)
        play.shows(shown)


def test_initiative_for_ten_is_five_dice_and_then_one_enter(team, gm):
    play = team()
    play.answer("Ace>", "ini")
    for who, typed in {"Ace": "hero=3 5", "Flare": "31", "Titan": "2", "Zip": "1"}.items():
        play.answer(f"{who} rolls initiative (1d10):", typed)
    play.answer("Thug1 and the others like them roll initiative (1d10):", "6")
    play.asks("Flare>")
    scores = {name: one["marks"]["initiative"] for name, one in gm("status")["combatants"].items()}
    assert list(scores.values()) == [31, 13 + 2 + 5 + 3, *[8 + 6] * 6, 9 + 2, 8 + 1]

    play.type("n")
    play.answer("Ace rolls initiative (1d10):")
    play.until(lambda: play.screen.prompt.endswith(">"), "the prompt")
    assert all("initiative" in one["marks"] for one in gm("status")["combatants"].values())


def test_a_phase_that_is_played_out_asks_for_the_next_and_can_be_declined(team, gm):
    others = [f"Thug{number}" for number in range(1, 7)] + ["Flare", "Titan", "Zip"]
    play = team("initiative Ace 9\n" + "".join(f"act {who} dodge\n" for who in others))
    play.answer("Ace>", "act dodge")
    play.asks("Ace rolls initiative (1d10):")
    play.press(CTRL_C)
    play.asks("Ace>")
    assert gm("status")["phase"] == 1


@pytest.mark.parametrize(("answer", "body"), [("", 1), ("n", 0)])
def test_a_flier_is_offered_a_last_ditch_and_else_asked_about_the_fall(team, pool, answer, body):
    play = team("move Flare --height 20ft\n")
    play.answer("Ace>", "hurt flare 7")
    asked = "Flare can stay up for 2 of 20 Hero Points. Make a Last Ditch Defense? [Y/n]"
    play.answer(asked, answer)
    if answer:
        play.answer("Flare is out, 20 ft up. Do they fall? [Y/n]")
        play.answer("The impact on Flare at 15:", "4")
    play.shows("#5")
    play.asks("Ace>")
    assert (pool("Flare", "body"), pool("Flare", "height")) == (body, 6.6 if body else 0)


def test_a_blast_asks_who_is_near_and_a_push_how_many_aps(team, pool):
    play = team()
    play.answer("Ace>", "a thug1 --with bomb")
    play.answer("Who is near Thug1, as NAME=APS [nobody]:", "flare=1")
    play.answer("Ace attacks at 7:", "4")
    play.answer("Ace's blast on Flare at 13:", "rv=2 4")
    play.answer("Flare>", "act push force")
    play.answer("Flare pushes at 11:", "11")
    play.answer("APs to buy at 3 Hero Points each, up to 2 [0]:", "2")
    play.asks("Titan>")
    assert pool("Flare", "hero_points") == 20 - 2 - 6


@pytest.mark.parametrize("keys", [f"\x1b[200~{BLOCK}\x1b[201~", f"paste\r{BLOCK}."])
def test_the_first_run_takes_a_pasted_stat_block(combatlog, gm, keys):
    play = combatlog("play")
    play.answer("Which game, GURPS or MEGS (DC Heroes):", "m")
    play.answer("Name of the campaign [Campaign]:")
    play.shows("you can paste stat blocks")
    play.answer("Name:", keys.replace("   ", "\t").replace("\n", "\r"))
    play.answer("Do players play Marsh Light [yes]:", "n")
    play.shows("Lightning 9: ranged energy attack")
    sheet = gm("character show Marsh")["sheet"]
    assert (sheet["str"], sheet["npc"]) == (3, True)
