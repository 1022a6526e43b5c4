import pytest

from tests.commands.play.terminal import Terminal
from tests.program import COMMAND

GURPS = """
campaign new Foundry --system gurps
character add Ada dx=14
weapon add Ada Knife skill=14 damage="1d+2 imp"
weapon add Ada "Force Bolt" skill=15 damage="3d cr" range=100
character add Brute st=12 hp=20 parry=10 dr=2
weapon add Brute Club skill=12 damage="1d cr"
character add "Émile Roux" dx=8
fight start Gantry Ada Brute Émile
"""
MEGS = """
campaign new Harbour --system megs
character add Anvil dex=6 str=8 body=7 hero_points=20
character add Thug dex=4 body=5 mind=3 spirit=4 hero_points=5
fight start Alley Anvil Thug
"""


@pytest.fixture
def gurps(gm):
    gm.play(GURPS)


@pytest.fixture
def megs(gm):
    gm.play(MEGS)


@pytest.fixture
def terminal():
    opened = []

    def open_one(*command, **environment):
        opened.append(Terminal(command, **environment))
        return opened[-1]

    yield open_one
    for each in opened:
        each.close()


@pytest.fixture
def combatlog(terminal, gm):
    """The program on a terminal, with the database that `gm` uses."""
    return lambda *args, **environment: terminal(*COMMAND, "--db", gm.db, *args, **environment)


@pytest.fixture
def pool(gm):
    return lambda who, name: gm("status")["combatants"][who][name]


@pytest.fixture
def entries(gm):
    return lambda: len(gm("replay")["entries"])
