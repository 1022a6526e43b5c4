"""E8 and E9, on the bare engine."""

import pytest

from tests.engine.bare import character, given, refused

GUN = {"Gun": {"skill": 16, "damage": "3d cr", "range": 90, "rof": 3}}


def band(game="gurps", **rules):
    gun = GUN if game == "gurps" else {}
    return given(
        game,
        character("Ada", gun),
        character("Bo"),
        character("Gob", npc=True, mook=True),
        character("Orc", npc=True),
        character("Wolf", npc=True, side="The Wild"),
        **rules,
    )


def taken(fight):
    return [one["damage_taken"] for one in fight.status["combatants"].values()]


def test_e8_a_side_is_heroes_or_foes_unless_the_sheet_says():
    sides = [one["side"] for one in band().status["combatants"].values()]
    assert sides == ["heroes", "heroes", "foes", "foes", "the-wild"]


@pytest.mark.parametrize("game", ["gurps", "megs"])
def test_e8_a_side_can_be_hurt_and_healed(game):
    (fight := band(game)).do("hurt", who="foes", amount=1)
    fight.do("hurt", who="the wild", amount=2)
    assert taken(fight) == [0, 0, 1, 1, 2]
    assert [each.target for each in fight.do("heal", who="fo", amount=1).all("heal")] == [
        "Gob",
        "Orc",
    ]


def test_e8_the_dead_and_the_departed_are_left_out():
    (fight := band()).rule("Orc", "+dead")
    fight.do("leave", who="Gob")
    with refused("E8"):
        fight.do("heal", who="foes", amount=1)


def test_e8_a_characters_own_name_wins_and_a_whole_name_beats_a_short_one():
    fight = given(
        "gurps",
        character("Heroes"),
        character("Ada"),
        character("Orc1", side="orc"),
        character("Orc2", side="orc"),
    )
    fight.do("hurt", who="heroes", amount=1)
    fight.do("hurt", who="orc", amount=2)
    assert taken(fight) == [1, 0, 2, 2]


def test_e8_nobody_spends_for_a_side():
    with refused(match="no combatant called 'heroes'"):
        band().do("spend", who="heroes", amount=1)


def test_e8_a_side_shares_a_die_that_is_given_for_initiative_and_else_each_rolls():
    fight = band("megs")
    rolled = fight.do("initiative", who="foes", roll=7).all("initiative")
    assert [(each.target, each.level) for each in rolled] == [("Gob", 13), ("Orc", 13)]
    fight.do("initiative", who="heroes")
    assert fight.owed == [("initiative", "Ada", None), ("initiative", "Bo", None)]


def test_e9_a_mook_drops_at_0_and_owes_nothing_even_for_that_blow():
    fight = band()
    fight.attack("Ada", "Gob", range=2, shots=3, roll=9, defense="none", damage=18)
    assert ("unconscious" in fight["Gob"].conditions, fight.owed) == (True, [])
    fight.do("hurt", who="Gob", amount=5)
    assert (fight["Gob"].hp, fight.owed) == (-13, [])


def test_e9_what_a_mook_owed_before_lapses():
    (fight := band()).do("hurt", who="Gob", amount=6)
    assert fight.owed == [("knockdown", "Gob", 10)]
    assert fight["Gob"].threshold == {"at": 0, "what": "out"}
    assert fight.do("hurt", who="Gob", amount=4).one("settled").how == "lapsed"


def test_e9_dice_that_are_given_still_count():
    (fight := band()).do("hurt", who="Gob", amount=10)
    assert fight.do("fall", who="Gob", height="1yd", damage=3).one("damage").amount == 3


@pytest.mark.parametrize("game", ["gurps", "megs"])
@pytest.mark.parametrize(("rule", "out"), [("at-zero", []), ("any-wound", ["Gob"])])
def test_e9_with_any_wound_one_point_is_enough(game, rule, out):
    (fight := band(game, mooks=rule)).do("hurt", who="foes", amount=1)
    assert [who for who in ("Gob", "Orc") if "unconscious" in fight[who].conditions] == out
