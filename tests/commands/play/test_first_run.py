"""What `play` asks before there is a fight to run."""

from tests.commands.play.terminal import CTRL_C

GAME = "Which game, GURPS or MEGS (DC Heroes):"
MORE = "Name of someone new (Enter for no more):"


def test_a_new_gurps_gm_is_led_to_a_first_blow(combatlog, gm, pool):
    play = combatlog("play")
    play.answer(GAME, "chess")
    play.shows("Type GURPS, MEGS or DC Heroes.")
    play.answer(GAME, "g")
    play.answer("Name of the campaign [Campaign]:")
    play.answer("Name:", "Zoë Marsh")
    play.answer("  ST [10]:")
    play.answer("  DX [10]:", "14")
    play.answer("  HT [10]:")
    play.answer("  DR [0]:")
    play.answer("  Parry:", "10")
    play.answer("  Weapon [Punch]:", "Sword")
    play.answer("  Skill with it [12]:", "15")
    play.type("2d")
    play.shows("followed by its type")
    play.answer("  Damage, like 2d+1 cut or sw+1 cut [1d cr]:", "sw+1 cut")
    play.answer("  Range in yards, like 10/100 (Enter for melee):")
    play.answer("Name:")
    play.shows("A fight needs someone else too.")
    play.answer("Name:", "Brute")
    play.type("14", "", "", "1", "", "", "", "", "")
    play.answer(MORE)
    play.answer("Name of the fight [First fight]:")
    play.answer("Zoë Marsh>", "a b")
    play.answer("Zoë Marsh attacks at 15:", "10")
    play.answer("Brute dodges at 8:", "12")
    play.answer("Zoë Marsh rolls damage (1d+1):", "5")
    play.asks("Brute>")
    assert pool("Brute", "hp") == 8  # 14 - (5 - 1 DR) × 1½
    assert gm("character show Brute")["weapons"][0]["name"] == "Punch"


def test_a_new_megs_gm_is_led_to_a_first_blow(combatlog, gm, pool):
    play = combatlog("play")
    play.answer(GAME, "dc")
    play.type("Harbour", "Anvil", "6", "8", "7", "5", "", "4", "", "400lb", "20")
    play.type("Thug", "4", "", "5", *[""] * 6)
    play.answer(MORE)
    play.answer("Name of the fight [First fight]:", "Alley")
    play.answer("Anvil>", "a t")
    play.answer("Anvil attacks at 9:", "10")
    play.asks("Thug>")
    assert pool("Thug", "body") == 2  # EV 8 against RV 5 is 3 RAPs.
    assert pool("Anvil", "hero_points") == 20
    sheet = gm("character show Anvil")["sheet"]
    assert (sheet["initiative"], sheet["weight"]) == (6 + 5 + 4, 3)


def test_the_questions_go_on_from_where_ctrl_c_left_them(combatlog, gm):
    play = combatlog("play")
    play.answer(GAME, "m")
    play.type("Harbour", "Anvil", *[""] * 9, "Thug")
    play.until(lambda: "Name: Thug\n" in play.screen.text and play.screen.prompt, "a question")
    play.press(CTRL_C)
    assert play.exit_status() == 0

    play = combatlog("play")
    play.shows("Harbour has Anvil.")
    play.answer("Name:", "anvil")
    play.shows("already")
    play.type("Thug", *[""] * 9, "", "")
    play.asks("Anvil>")
    assert list(gm("status")["combatants"]) == ["Anvil", "Thug"]


def test_it_asks_which_of_several_campaigns_and_then_keeps_to_it(
    gurps, megs, combatlog, gm, tmp_path
):
    play = combatlog("play", XDG_CONFIG_HOME=str(tmp_path / "elsewhere"))
    play.answer("Which campaign: Foundry or Harbour:", "fou")
    play.board_shows("Gantry")
    play.answer("Ada>", "campaign use Harbour")
    play.board_shows("Alley")
    play.asks("Anvil>")


def test_after_a_fight_has_ended_it_asks_about_the_next(gurps, combatlog, gm, pool):
    gm.play("hurt Ada 3 --reason trap\nfight end")
    play = combatlog("play")
    play.board_shows("`fight start` begins a fight")
    play.answer(">", "a bru")
    play.shows("Gantry has ended.")
    play.answer(">", "fight start")
    play.answer(MORE)
    play.answer("Who is fighting [everyone]:", "emile roux, ada")
    play.answer("Have they rested and healed [no]:", "y")
    play.answer("Name of the fight [Fight 2]:")
    play.asks("Ada>")
    assert set(gm("status")["combatants"]) == {"Ada", "Émile Roux"}
    assert pool("Ada", "hp") == 10


def test_play_needs_a_terminal(gm):
    assert "use `run`" in gm.process("play", input="").err
