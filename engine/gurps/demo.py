"""What `combatlog demo` shows of GURPS."""

from combatlog.engine.game import Demo

_FIGHT = """\
# A ricochet past a furnace, a knockback through a window, and a guard stunned.
campaign new Foundry --system gurps
character add Ada dx=14 per=13
character add Brute st=12 hp=14 ht=11 dodge=9 dr=4 npc=yes
weapon add Ada "Force Bolt" skill=18 damage="5d cr dkb" range=20/200

fight start Gantry Ada Brute
place Ada 0,1
place Brute 8,1
obstacle add Furnace like=brick-wall from=4,-1 to=4,2.5
obstacle add Wall like=brick-wall from=-1,4 to=12,4
obstacle add Window like=window from=10,-2.5 to=10,2
attack Ada Brute --bounce Wall@4,4 --roll 9 --defense-roll 12 --damage 23
roll 13 --for knockdown
roll 5 --for collision
"""

DEMO = Demo(
    _FIGHT,
    (("Recorded, then replayed:", "replay"), ("Audited:", "audit")),
    ("--campaign Foundry why 7",),
    page=("--campaign Foundry replay Gantry --gm --format html -o", 7),
)
