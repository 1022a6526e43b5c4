import pytest

HARBOUR = """
campaign new Harbour --system megs
character add Anvil dex=6 str=8 body=7 hero_points=20
character add Thug dex=4 body=4 mind=3 spirit=4
character add Runner dex=6 body=6
weapon add Anvil Disc av=8 ev=10 ranged=yes
fight start Alley Anvil Thug Runner
"""
FOUNDRY = """
campaign new Foundry --system gurps
character add Ada dx=14 per=13
character add Brute st=12 hp=14 ht=11 dodge=9 dr=4
character add Clerk
weapon add Ada Bolt skill=18 damage="5d cr" range=20/200
weapon add Brute Club skill=12 damage="1d+2 cr"
fight start Gantry Ada Brute Clerk
"""


@pytest.fixture
def alley(gm):
    """A MEGS fight that has just begun."""
    gm.play(HARBOUR)
    return gm


@pytest.fixture
def gantry(gm):
    """A GURPS fight that has just begun. The order is Ada, Brute, Clerk."""
    gm.play(FOUNDRY)
    return gm


@pytest.fixture
def shoved(alley):
    """Entry 2 hurls Thug 6 APs and stuns him, and in entry 3 a wall leaves him 2 Body.

    13 against 9 is two shifts, so EV 8 meets RV 0: 8 RAPs, less weight 2. The wall's 9 against 9
    is no shift, and EV 6 against RV 4 is 2 RAPs.
    """
    alley("attack Anvil Thug --roll 13 --knockback")
    alley("collide Thug house-wall --roll 9 --other-roll 11")
    return alley


@pytest.fixture
def shot(gantry):
    """Entry 2 leaves Brute 5 HP, and he fails his knockdown roll in entry 3.

    The shot needs 18 - 5 for range - 4 for bounces = 9. 17 less 20% is 13, less DR 4 is 9.
    """
    gantry(
        "attack Ada Brute --range 13 --bounce wall --bounce ceiling"
        " --roll 9 --defense-roll 12 --damage 17"
    )
    gantry("roll 13 --for knockdown")
    return gantry
