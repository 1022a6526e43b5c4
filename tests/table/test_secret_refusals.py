"""A refusal tells a player of no secret, where they have a reason of their own for it."""

import pytest

import combatlog
from combatlog import Caller, Refused, Table


@pytest.mark.parametrize("secret", ["note x", "fight end"])
def test_a_player_who_acts_too_soon_is_told_so_whatever_else_forbids_it(gm, secret):
    gm.play(f"""
        campaign new C --system gurps
        character add Ada
        character add Ogre speed=9 npc=yes
        fight start One Ada Ogre
        {secret} --secret
    """)
    with combatlog.open(gm.db) as log:
        seat = Table(log.campaign(), Caller("Pat", "player", ("#1",)))
        with pytest.raises(Refused, match="It is not your turn yet"):
            seat.declare("act", {"who": "#1", "maneuver": "wait"})
