"""The odds take short cuts. Here they are held against trying every roll, one entry at a time."""

from collections import defaultdict
from fractions import Fraction

import pytest

from combatlog.engine.combat.actions import Answer
from combatlog.engine.decide import decide, evolve
from combatlog.engine.history.odds import odds
from combatlog.engine.history.trials import Tally
from combatlog.engine.kernel.core import Inputs
from combatlog.engine.kernel.dice import Stage
from tests.engine.bare import character, given, refused

GUN = {"skill": 14, "damage": "1d+4 pi+", "range": 100, "rof": 3}
CLUB = {"skill": 12, "damage": "1d+2 cr"}


def the_long_way(state, events, entry, target, tally, chance, found):
    state, tally = evolve(state, entry, events), tally.plus(Tally.of(events, target))
    waiting = [owed for owed in state.owed if owed.stage]
    if not waiting:
        found[tally] += chance
        return found
    owed = next((o for o in waiting if o.stage not in (Stage.LOCATING, Stage.WOUNDING)), waiting[0])
    answer = Answer(kind=owed.kind, who=owed.who, origin=owed.origin, index=owed.index)
    meanings = defaultdict(list)
    for throw, share in owed.dice.chances():
        meanings[owed.meaning(throw)].append((throw, share))
    for alike in meanings.values():
        roll, share = owed.dice.roll(owed.key, alike[0][0], "typed"), sum(s for _, s in alike)
        events = decide(state, entry, Inputs(answer, (roll,)))
        the_long_way(state, events, entry, target, tally, chance * share, found)
    return found


def duel(weapon, brute=None, **rules):
    ada = character("Ada", {"Weapon": weapon}, speed=7)
    return given("gurps", ada, character("Brute", **brute or {}), **rules)


def drafted(fight, **options):
    return fight.draft(fight.action("attack", attacker="Ada", target="Brute", **options))


@pytest.mark.parametrize(
    ("weapon", "brute", "options"),
    [
        (GUN, {"hp": 9, "dr": 2}, {"range": 2, "shots": 2}),
        (GUN, {"hp": 20, "mook": True}, {"range": 2, "shots": 3}),
        (GUN, {"hp": 14}, {"range": 2, "shots": 2, "location": "leg"}),
        (GUN | {"damage": "1d+2 fat"}, {"fp": 5}, {"range": 2, "shots": 3}),
        (CLUB, {"hp": 6}, {"location": "random"}),
        (CLUB | {"follow_up": "1d tox"}, {"hp": 8, "dr": 4}, {}),
        (CLUB, {}, {"maneuver": "slam", "velocity": 8, "skill": 12}),
    ],
)
def test_the_short_cuts_change_no_chance(weapon, brute, options):
    proposal = drafted(duel(weapon, brute), roll=7, defense="none", **options)
    long_way = the_long_way(
        proposal.state, proposal.events(), 2, "#2", Tally(), Fraction(1), defaultdict(Fraction)
    )
    assert len(long_way) > 3
    assert odds(proposal).outcomes == long_way


def test_they_follow_a_flight_through_a_window_on_the_map():
    fight = duel({"skill": 12, "damage": "1d+14 cr dkb", "range": 50}, {"hp": 30})
    fight.do("place", who="Ada", at="0,0")
    fight.do("place", who="Brute", at="2,0")
    fight.obstacle("Pane", like="window", **{"from": "4,-3", "to": "4,3"})
    proposal = drafted(fight, roll=7, defense="none")
    found = the_long_way(
        proposal.state, proposal.events(), 5, "#2", Tally(), Fraction(1), defaultdict(Fraction)
    )
    assert max(tally.damage for tally in found) > 20
    assert odds(proposal).outcomes == found


def test_a_critical_hit_is_counted_on_its_table():
    """Only tripling a 7 or an 8 passes 18, and the table does that on a 3 or an 18."""
    chances = odds(drafted(duel(CLUB, {"hp": 60}), roll=3)).damage
    assert {n: chance for n, chance in chances.items() if n > 18} == dict.fromkeys(
        (21, 24), Fraction(2, 216) / 6
    )
    # An 8 is rolled, or is a doubled 4 (5 or 16), or is the most damage (6 or 15).
    doubled, tripled, most = Fraction(12, 216), Fraction(2, 216), Fraction(20, 216)
    assert chances[8] == (1 - doubled - tripled - most) / 6 + doubled / 6 + most


def test_a_grapple_has_the_chance_that_it_gets_past_the_dodge():
    """DX 10 hits on 108 rolls, 4 of them critical, and 160 fail a Dodge of 8."""
    chances = odds(drafted(duel(CLUB), maneuver="grapple"))
    assert chances.conditions["grappled"] == Fraction(4, 216) + Fraction(104 * 160, 216 * 216)


def test_what_is_not_followed_is_named():
    grenade = {"skill": 12, "damage": "3d cr ex [1d]", "range": 30}
    assert odds(drafted(duel(grenade), range=2)).not_counted == ("balance", "fragments")


def test_a_throw_at_the_ground_has_only_its_chance_to_hit():
    fight = duel({"skill": 6, "damage": "3d cr ex [1d]", "range": 30})
    throw = fight.action("attack", attacker="Ada", target="ground", range=2, near="Brute=1")
    assert odds(fight.draft(throw)).hit == Fraction(1, 2)


@pytest.mark.parametrize(
    ("weapon", "options"),
    [({"rof": 10}, {"shots": 10, "location": "random"}), ({"damage": "1000d cr"}, {})],
)
def test_what_is_too_large_is_refused(weapon, options):
    with refused(match="too many outcomes"):
        odds(drafted(duel(GUN | {"damage": "4d pi"} | weapon), range=2, **options))
