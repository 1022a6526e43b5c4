import pytest

ALLEY = """
campaign new Harbour --system megs
character add Anvil dex=6 str=8 body=7
character add Thug dex=4 body=4
fight start Alley Anvil Thug
place Anvil -2,0
place Thug 0,0
obstacle add Wall like=steel-wall from=10,-5 to=10,5
attack Anvil Thug --roll 13 --knockback
roll 9 --who Thug
"""


@pytest.fixture
def alley(gm):
    gm.play(ALLEY)
    return gm


def thug(status):
    return status["combatants"]["Thug"]["position"], status["combatants"]["Thug"]["body"]


def test_the_status_gives_positions_in_yards(alley):
    status = alley("status")
    assert thug(status) == ([9.5, 0], 2)
    assert (status["obstacles"]["Wall"]["position"], status["obstacles"]["Wall"]["to"]) == (
        [10, -5],
        [10, 5],
    )
    assert "at 9.5,0" in alley.text("status")


def test_what_if_the_attacker_had_stood_elsewhere(alley):
    finding = alley("what-if 2 --at 0,-2")
    assert thug(finding["after"]) == ([0, 200], 4)
    assert finding["moot"] == [6]


def test_amending_a_wall_keeps_the_roll_for_the_collision_that_still_happens(alley):
    alley('amend 4 --at 20,-5 --to 20,5 --reason "it was farther"')
    assert thug(alley("status")) == ([19.5, 0], 2)
    assert alley("audit")["ok"]


def test_a_forgotten_move_changes_what_follows(alley):
    alley('move Thug 0,9 --after 4 --reason "he had stepped aside"')
    assert thug(alley("status"))[1] == 4


def test_moving_takes_no_time(alley):
    alley("move Anvil 3ft,6ft")
    assert alley("status")["phase"] == 1
    assert alley("status")["combatants"]["Anvil"]["position"] == [1, 2]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("place Thug 3", "point like 6,0"),
        ("place Thug 1,1 2,2", "Only an obstacle"),
        ("move Wall 1,1", "obstacle"),
        ("obstacle add Fence to=1,1", "both its ends"),
        ("attack Anvil Thug --bounce wall@3 --roll 9", "point like 6,0"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(alley, line, cause):
    assert cause in alley.refusal(line)
