"""What `combatlog demo` shows of MEGS."""

from combatlog.engine.game import Demo

_FIGHT = """\
# A thrown disc banks off a lamp post, and a thug is hurled through a wall.
campaign new Harbour --system megs
character add Anvil dex=6 str=8 body=7 hero_points=20
character add Thug dex=4 body=5 mind=3 spirit=4 npc=yes
weapon add Anvil Disc av=8 ev=10 ranged=yes

fight start Alley Anvil Thug
attack Thug Anvil --roll 4,5
attack Anvil Thug --with Disc --bounce "lamp post" --knockback --roll 13
collide Thug house-wall --roll 11 --other-roll 12
"""

DEMO = Demo(
    _FIGHT,
    (
        ("Recorded, then replayed:", "replay"),
        ("A player asks why:", "why Thug stunned"),
        ("It was dark, and the GM forgot:", 'amend 3 --ov-shift 3 --reason "it was dark"'),
        ("But Anvil had a lamp:", "undo"),
        ("Audited:", "audit"),
    ),
    ("why 3", "odds Anvil Thug", "replay --step"),
)
