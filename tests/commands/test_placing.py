"""What is recorded late counts where it belongs in the story."""

import pytest

BRAWL = """
campaign new Brawl --system gurps
character add Ada dx=12 speed=6
character add Brute st=12
weapon add Ada Knife skill=16 damage="1d cut"
weapon add Brute Club skill=12 damage="1d+2 cr"
fight start Cellar Ada Brute
act Ada wait
attack Brute Ada --roll 11 --defense-roll 12 --damage 3
attack Ada Brute --roll 10 --defense-roll 12 --damage 2
"""
PIER = """
campaign new Pier --system megs
character add Ada dex=6 body=9
character add Bo dex=4 body=9
character add Cy dex=3 body=9
fight start Pier Ada Bo Cy
"""


def story(gm):
    return [(each["entry"], each["standing"]) for each in gm("replay")["entries"]]


def sound(gm):
    report = gm("audit")
    return report["ok"] and not [f for f in report["findings"] if f["severity"] == "warning"]


@pytest.mark.parametrize(
    "correction",
    ["amend 3 --damage 6 --reason misread", "hurt Ada 6 --after 3 --reason forgot"],
)
@pytest.mark.parametrize(("roll", "standing", "brute"), [(13, "moot", 12), (9, None, 9)])
def test_a_roll_that_a_correction_called_for_counts_where_it_arose(
    gm, correction, roll, standing, brute
):
    """6 of her 10 HP is a major wound. If she is stunned, her cut for 2 x 1.5 never happens."""
    gm.play(f"{BRAWL}{correction}")
    answer = gm(f"roll {roll}")
    numbers = [number for number, _ in story(gm)]
    assert numbers.index(answer["entry"]) < numbers.index(4)
    assert dict(story(gm))[4] == standing
    assert gm("status")["combatants"]["Brute"]["hp"] == brute
    gm("undo")
    assert [each["for"] for each in gm("status")["owed"]] == ["knockdown"]
    assert gm("audit")["ok"]


def test_a_roll_that_the_table_left_owed_stays_where_it_was_made(gm):
    gm.play(BRAWL.replace("--damage 3", "--damage 6"))
    gm("note rain --after 2 --reason x")
    assert gm("roll 13")["after"] is None


def test_a_roll_whose_answer_was_voided_is_made_again_in_its_place(gm):
    gm.play(BRAWL.replace("--damage 3", "--damage 6\nroll 9") + "void 4 --reason 'cocked dice'")
    assert gm("roll 13")["moot"] == [5]


@pytest.mark.parametrize("acts_again", [False, True])
@pytest.mark.parametrize("after", [3, 4, 5])
def test_a_forgotten_action_takes_the_place_of_the_voided_one(gm, after, acts_again):
    gm.play(f"{PIER}initiative Ada 1\ninitiative Bo 10")
    gm.play("attack Bo Cy --roll 3\nattack Ada Cy --roll 3")
    gm.play("act Cy wait" + "\nact Ada wait" * acts_again)
    before = gm("status"), gm("status --at 6")
    gm.play(f"void 5 --reason never\nact Ada dodge --after {after} --reason instead")
    assert (gm("status")["phase"], gm("status --at 6")["phase"]) == (1 + acts_again, 1)
    assert list(gm("status --at 6")["combatants"]) == list(before[1]["combatants"])
    assert list(before[1]["combatants"]) == ["Bo", "Ada", "Cy"]
    assert sound(gm)


@pytest.mark.parametrize("after", [2, 3])
def test_so_it_does_in_a_game_with_turns(gm, after):
    gm.play(f"{BRAWL}act Brute wait\nvoid 3 --reason never")
    gm(f"act Brute evaluate Ada --after {after} --reason instead")
    status = gm("status")
    assert (status["round"], status["turn"]) == (2, "Brute")
    assert sound(gm)


def test_a_voided_action_of_another_phase_keeps_its_time(gm):
    gm.play(f"{PIER}act Bo wait\nnext\nact Ada wait\nvoid 4 --reason never")
    assert gm("act Ada dodge --after 2 --reason forgot")["revision"] == 0
    assert [each["revision"] for each in gm("replay")["entries"] if each["entry"] == 4] == [5]
    assert gm("status")["phase"] == 2
