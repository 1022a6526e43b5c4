"""`replay --step` on a terminal."""

from tests.commands.play.terminal import LEFT, RIGHT, ROWS


def test_keys_go_back_and_forth_with_the_state_as_it_then_was(gurps, combatlog, gm):
    gm.play("attack Ada Brute --roll 10 --defense-roll 12 --damage 5\nheal Brute 2\nnext")
    replay = combatlog("replay", "--step")
    replay.shows("1 of 4")
    for keys, place, hp in ((RIGHT * 2, 3, 16), (LEFT, 2, 14), ("G", 4, 16), ("g", 1, 20)):
        replay.waits_for_a_key()
        replay.press(keys)
        replay.shows(f"{place} of 4")
        assert f"{hp}/20 HP" in replay.screen.text
    replay.waits_for_a_key()
    replay.press("q")
    assert replay.exit_status() == 0


def test_a_crowd_does_not_push_the_entry_off_the_screen(gurps, combatlog, gm):
    gm("fight join Brute --count 20")
    replay = combatlog("replay", "--step", "--from", "2")
    replay.shows("1 of 1")
    assert len(replay.screen.lines) <= ROWS
