"""Asking for each roll, at the `play` prompt and in the plain shell."""

from tests.commands.play.terminal import CTRL_C, CTRL_D

WHAT_IS_HIT = "What does {} hit? (Enter for nothing)"


def test_a_gurps_hit_takes_at_most_twenty_keystrokes(gurps, combatlog, pool):
    play = combatlog("play")
    play.answer("Ada>", "a bru")
    play.answer("Ada attacks at 14:", "10")
    play.answer("Brute dodges at 8:", "12")
    play.answer("Ada rolls damage (1d+2):", "5")
    play.asks("Brute>")
    assert pool("Brute", "hp") == 14  # 20 - (5 - 2 DR) × 2
    assert play.keystrokes <= 20


def test_a_megs_punch_takes_at_most_twelve_keystrokes(megs, combatlog, pool):
    play = combatlog("play")
    play.answer("Anvil>", "a thu")
    play.answer("Anvil attacks at 9:", "12")
    play.asks("Thug>")
    assert pool("Thug", "body") == 1  # One shift: EV 8 against RV 3-4 is 4 RAPs.
    assert play.keystrokes <= 12


def test_a_shot_asks_for_its_range_and_the_next_offers_the_same(gurps, combatlog, pool):
    play = combatlog("play")
    play.answer("Ada>", "a bru --with force bolt")
    play.answer("Range to Brute in yards:", "far")
    play.shows("Type whole yards")
    play.answer("Range to Brute in yards:", "10")
    play.answer("Ada attacks at 11:", "12")
    play.answer("Brute>", "act wait")
    play.answer("Émile Roux>", "act wait")
    play.keystrokes = 0
    play.answer("Ada>", "a bru")
    play.answer("Range to Brute in yards [10]:")
    play.answer("Ada attacks at 11:", "10")
    play.answer("Brute dodges at 8:", "12")
    play.answer("Ada rolls damage (3d):", "9")
    play.asks("Brute>")
    assert pool("Brute", "hp") == 13
    assert play.keystrokes <= 20


def test_each_question_comes_with_the_story_so_far_which_is_told_only_once(gurps, combatlog):
    play = combatlog("play")
    play.answer("Ada>", "a bru")
    play.answer("Ada attacks at 14:", "10")
    play.asks("Brute dodges at 8:")
    assert "10 vs 14" in play.screen.text
    assert "#2" not in play.screen.text
    play.type("7")
    play.asks("Brute>")
    assert play.screen.text.count("10 vs 14") == 1
    assert "dodges at" not in play.screen.text


def test_enter_rolls_and_a_question_mark_leaves_it_owed(gurps, combatlog, gm, pool):
    play = combatlog("play")
    play.answer("Ada>", "a bru --dr 3")
    play.answer("Ada attacks at 14:", "10")
    play.answer("Brute dodges at 8:", "?")
    play.board_shows("Brute: defense at 8")
    play.answer("Brute>", "r")
    play.answer("Brute dodges at 8:", "?")
    play.shows("The defense roll is still owed.")
    play.answer("Brute>", "12")
    play.answer("Ada rolls damage (1d+2):")
    play.shows("#3")
    assert pool("Brute", "hp") in (20, 18, 16, 14, 12, 10)  # 3 to 8, less 3 DR, doubled
    assert gm("status")["owed"] == []


def test_ctrl_c_drops_the_action_and_stores_nothing(gurps, combatlog, entries):
    play = combatlog("play")
    play.answer("Ada>", "a bru")
    play.answer("Ada attacks at 14:", "10")
    play.asks("Brute dodges at 8:")
    play.press(CTRL_C)
    play.shows("Dropped. Nothing was stored.")
    play.asks("Ada>")
    play.press(CTRL_D)
    assert play.exit_status() == 0
    assert entries() == 1


def test_an_impossible_roll_is_asked_for_again_and_a_choice_changes_the_number(gurps, combatlog):
    play = combatlog("play")
    play.answer("Ada>", "a bru")
    play.answer("Ada attacks at 14:", "19")
    play.shows("3d cannot give 19")
    play.answer("Ada attacks at 14:", "3 4 3")
    play.answer("Brute dodges at 8:", "block")
    play.shows("Brute has no block.")
    play.answer("Brute dodges at 8:", "par")
    play.answer("Brute parries at 10:", "retreat 11")
    play.asks("Brute>")
    play.shows("11 vs 11")


def test_hero_points_from_both_sides_add_up(megs, combatlog, pool):
    play = combatlog("play")
    play.answer("Anvil>", "a thu")
    play.answer("Anvil attacks at 9:", "av=2")
    play.answer("Anvil attacks at 7:", "rv=2 8")
    play.asks("Thug>")
    assert (pool("Anvil", "hero_points"), pool("Thug", "hero_points")) == (18, 3)
    assert pool("Thug", "body") == 3  # EV 8 against RV 7 is 2 RAPs.


def test_after_a_knockback_it_asks_what_is_hit_until_the_flight_is_stopped(megs, combatlog, gm):
    play = combatlog("play")
    play.answer("Anvil>", "a thu --knockback --roll 12")  # 4 RAPs - 2 weight = 2 APs
    play.answer(WHAT_IS_HIT.format("Thug"), "a window")
    play.answer("The impact on Thug at 15:", "ov=2")
    play.answer("The impact on Thug at 18:", "9")
    play.answer("The impact on window at 11:", "12")
    play.shows("flies on")
    play.answer(WHAT_IS_HIT.format("Thug"), "fruit stall")
    play.shows("There is no obstacle called 'fruit stall'.")
    play.answer(WHAT_IS_HIT.format("Thug"), "fruit stall body=3")
    play.answer("The impact on Thug at 15:", "5")
    play.answer("The impact on fruit stall at 13:", "5")
    play.asks("Thug>")
    obstacles = gm("status")["obstacles"]
    assert {name: one["body"] for name, one in obstacles.items()} == {"window": 0, "fruit stall": 3}


def test_a_knockback_into_nothing_records_no_more(megs, combatlog, entries):
    play = combatlog("play")
    play.answer("Anvil>", "a thu --knockback --roll 12")
    play.answer(WHAT_IS_HIT.format("Thug"))
    play.answer("Thug>", "a anvil thug --knockback --roll 12")
    play.answer("That starts phase 2, and passes Thug's turn. Go on? [Y/n]", "y")
    play.asks(WHAT_IS_HIT.format("Thug"))
    play.press(CTRL_C)
    play.asks("Thug>")
    assert "Dropped" not in play.screen.text
    assert entries() == 3


def test_the_plain_shell_asks_for_what_is_missing(gurps, combatlog, gm):
    shell = combatlog("attack", "Brute", "--with", "Force")
    shell.answer("Range to Brute in yards:", "5")
    shell.answer("Ada attacks at 13:", "10")
    shell.answer("Brute dodges at 8:", "12")
    shell.asks("Ada rolls damage (3d):")
    assert shell.screen.text.count("10 vs 13") == 1
    shell.type("?")
    assert shell.exit_status() == 0
    assert [(owed["who"], owed["for"]) for owed in gm("status")["owed"]] == [("Ada", "damage")]


def test_ctrl_c_in_the_plain_shell_stores_nothing(gurps, combatlog, entries):
    shell = combatlog("attack", "Brute", "--roll", "10")
    shell.asks("Brute dodges at 8:")
    shell.is_reading()
    shell.press(CTRL_C)
    assert shell.exit_status() == 130
    assert entries() == 1
