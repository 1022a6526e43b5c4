"""Amend, --after, void and undo."""

import pytest

from tests.commands.replies import entries, event, owed, prose, state

DARK = 'amend 2 --mod "-3 darkness" --reason "the lamp was out"'


def target_number(gm, entry=2, kind="attack"):
    return event(entries(gm)[entry], kind)["target_number"]


def test_an_amendment_stores_what_the_what_if_showed(shot):
    foreseen = shot('what-if 2 --mod "-3 darkness"')
    amended = shot(DARK)
    assert {key: amended[key] for key in foreseen} == foreseen
    assert shot("status") == foreseen["after"]
    assert state(shot, "Brute", "--at 2")["hp"] == 14


def test_options_replace_the_old_ones(shoved):
    shoved.play("amend 2 --ov-shift 3 --reason dark\namend 2 --ov-shift 1 --reason dusk")
    assert event(entries(shoved)[2], "attack")["success_number"] == 11


def test_modifiers_add_and_can_be_dropped_one_at_a_time(shot):
    shot.play(f'{DARK}\namend 2 --mod "+4 laser" --reason forgot')
    assert target_number(shot) == 9 - 3 + 4
    shot("amend 2 --without mod=dark --reason lamp")
    assert target_number(shot) == 9 + 4
    shot("amend 2 --without mod --reason neither")
    assert target_number(shot) == 9


def test_defense_modifiers_add(shot):
    shot.play("amend 2 --defense-mod +1 --reason cover\namend 2 --defense-mod +2 --reason shield")
    assert target_number(shot, kind="defense") == 7 + 1 + 2


def test_let_stand_records_the_finding_and_leaves_the_fight(shot):
    before = shot("status")
    finding = shot(f"{DARK} --let-stand")
    assert (finding["entry"], finding["moot"]) == (4, [3])
    assert shot("status") == before
    assert "the lamp was out" in shot.text("replay")


def test_an_amended_sheet_holds_in_that_fight_only(shot):
    shot("amend --set Brute.dr=9 --reason armor")
    assert state(shot, "Brute")["hp"] == 10
    assert shot("character show Brute")["sheet"]["dr"] == 4


@pytest.mark.parametrize("remedy", ["undo", "amend 2 --without mod --reason lamp"])
def test_a_moot_entry_comes_back_when_it_is_possible_again(shot, remedy):
    before = shot("status")
    shot(DARK)
    assert (entries(shot)[3]["standing"], state(shot, "Brute")["conditions"]) == ("moot", [])
    shot(remedy)
    assert entries(shot)[3]["standing"] is None
    assert shot("status") == before


def test_a_blow_by_someone_now_unconscious_is_moot(alley):
    """The 9 hits for 4 RAPs, which is all Thug's Body."""
    alley.play("attack Anvil Thug --roll 8\nattack Thug Runner --roll 21")
    assert state(alley, "Runner")["body"] < 6
    assert alley("amend 2 --roll 9 --reason misread")["moot"] == [3]
    assert state(alley, "Runner")["body"] == 6


def test_a_roll_that_is_newly_needed_is_owed(gantry):
    gantry("attack Brute Ada --roll 13")
    assert owed(gantry('amend --mod "+1 higher ground" --reason stairs')) == [("defense", "Ada", 9)]


def test_dice_that_were_not_needed_are_kept_for_an_amendment(gantry):
    gantry.play("attack Brute Ada --roll 13 --defense-roll 12 --damage 4")
    assert gantry("amend --mod +1 --reason stairs")["owed"] == []
    assert state(gantry, "Ada")["hp"] == 6


def test_a_die_does_not_slide_to_another_roll(shot):
    """The 13 was for knockdown. It would fail the balance roll too, but is not used for it."""
    assert owed(shot("amend 2 --dr 9 --reason armor")) == [("balance", "Brute", 10)]
    assert state(shot, "Brute")["conditions"] == []


def test_a_die_does_not_slide_to_another_entry(gantry):
    gantry.play("hurt Brute 8\nhurt Brute 8\nroll 13 --for knockdown")
    voided = gantry("void 2 --reason twice")
    assert voided["moot"] == [4]
    assert [(roll["entry"], roll["for"]) for roll in voided["owed"]] == [(3, "knockdown")]


def test_another_number_of_dice_is_owed_again(shot):
    reply = shot('amend --set "Ada.Bolt.damage=4d cr" --reason misread')
    assert owed(reply) == [("damage", "Ada", None)]


def test_something_forgotten_is_put_in_where_it_belongs(gantry):
    """Brute's 11 hit at skill 12, but not with 3 points of shock."""
    gantry("attack Brute Ada --roll 11 --defense none --damage 4")
    late = gantry("hurt Brute 3 --after 1 --reason 'the fire'")
    assert (late["entry"], list(entries(gantry))) == (3, [1, 3, 2])
    assert (target_number(gantry), state(gantry, "Ada")["hp"]) == (9, 10)
    gantry("undo")
    assert (state(gantry, "Ada")["hp"], state(gantry, "Brute")["hp"]) == (6, 14)


def test_something_forgotten_needs_a_reason(shoved):
    assert "--reason" in shoved.refusal("hurt Thug 1 --after 1")


def test_something_forgotten_is_judged_by_the_state_at_the_time(shoved):
    assert "M12" in shoved.refusal("attack Thug Anvil --roll 3 --after 2 --reason forgot")
    assert shoved("attack Thug Anvil --roll 3 --after 1 --reason forgot")["entry"] == 4


def test_a_void_takes_its_consequences_with_it(shoved):
    assert shoved("void 2 --reason 'wrong fight'")["moot"] == [3]
    assert (state(shoved, "Thug")["body"], state(shoved, "Thug")["conditions"]) == (4, [])


def test_a_megs_phase_outlasts_the_void_of_the_action_that_began_it(alley):
    alley.play("attack Anvil Thug --roll 3\nattack Anvil Thug --roll 3\nvoid 3 --reason twice")
    assert alley("status")["phase"] == 2


def test_gurps_turns_outlast_a_void_but_not_an_undo(gantry):
    gantry.play("act Clerk hide\nvoid 2 --reason never")
    assert gantry("status")["turn"] == "Clerk"
    gantry.play("undo\nundo")
    assert gantry("status")["turn"] == "Ada"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("void 1", "start"),
        ("void 3", "already void"),
        ("void 4", "`undo`"),
        ("amend 3 --roll 9", "is void"),
        ("amend 4 --roll 9", "correction"),
    ],
)
def test_some_entries_cannot_be_corrected(shoved, line, cause):
    shoved("void 3 --reason 'no wall'")
    assert cause in shoved.refusal(f"{line} --reason why")


def test_undo_goes_further_back_each_time(alley):
    lines = [
        "attack Anvil Thug --roll 13 --knockback",
        "collide Thug house-wall --roll 9 --other-roll 11",
        "amend 3 --roll 11 --reason misread",
        "void 2 --reason never",
        "hurt Runner 2",
    ]
    states = []
    for line in lines:
        states.append(alley("status"))
        alley(line)
    for expected in reversed(states):
        assert alley("undo")["after"] == expected == alley("status")
    assert len(entries(alley)) == 1 + 2 * len(lines)
    assert alley("undo")["undone"] == "the start of Alley"
    assert alley("audit")["ok"]


def test_undoing_a_hit_restores_what_was_there_and_not_what_was_rolled(alley):
    alley.play("hurt Thug 1\nattack Anvil Thug --roll 21\nundo")
    assert (state(alley, "Thug")["body"], state(alley, "Thug")["conditions"]) == (3, [])


def test_replay_marks_what_was_corrected(shot):
    shot.play(f"note one\nnote two\n{DARK}\nvoid 4 --reason no\nnote three --after 1 --reason late")
    told = prose(shot.text("replay"))
    for mark in ("[amended by #6]", "for #2 [moot]", "one [void", "three [put in after #1]"):
        assert mark in told


def test_as_played_is_what_the_table_saw(shot):
    seen = entries(shot)
    shot.play(f"{DARK}\nvoid 2 --reason never")
    played = entries(shot, "--as-played")
    assert [played[number] for number in seen] == list(seen.values())


def test_a_later_fight_that_is_told_to_keep_its_opening_is_flagged(shot):
    shot("fight start Yard Brute Ada")
    (stale,) = shot(f"{DARK} --fight Gantry --no-carry")["stale"]
    assert all(part in stale for part in ("Yard", "Brute", "5, not 14"))
    assert state(shot, "Brute")["hp"] == 5

    def warnings():
        audit = shot("audit")
        assert audit["ok"]
        return [(f["fight"], f["message"]) for f in audit["findings"] if f["severity"] == "warning"]

    assert warnings() == [("Yard", stale)]
    shot("undo --fight Gantry")
    assert warnings() == []


def test_a_later_fight_that_began_fresh_is_not_flagged(shot):
    shot("fight start Yard Brute --fresh")
    assert shot(f"{DARK} --fight Gantry")["stale"] == []


def test_an_amendment_made_before_the_next_fight_carries_into_it(shot):
    shot.play(f"fight end\n{DARK}\nfight start Yard Brute")
    assert state(shot, "Brute")["hp"] == 14


def test_a_damage_roll_that_came_late_can_be_amended(gantry):
    gantry("attack Ada Brute --range 2 --roll 9 --defense none")
    gantry("roll 10 --for damage")
    assert gantry("amend 3 --roll 8 --reason misread")["after"]["combatants"]["Brute"][
        "hp"
    ] == 14 - (8 - 4)
