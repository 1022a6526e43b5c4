import pytest

from combatlog.engine.gurps.sheets import HouseRules, Obstacle, Sheet, Weapon
from tests.engine.bare import character, given, refused
from tests.engine.gurps.duel import BOLT, SWORD, attack, duel, strike, to_hit


def read(form, **typed):
    return form(form.revise({}, typed))


@pytest.mark.parametrize(
    ("form", "key", "default"),
    [
        *[(Sheet, key, 10) for key in ("st", "dx", "iq", "ht")],
        *[(Sheet, key, None) for key in ("parry", "block")],
        *[(Sheet, key, 0) for key in ("sm", "dr")],
        *[(Sheet, key, False) for key in ("flexible_dr", "high_pain_threshold")],
        *[(Sheet, key, False) for key in ("perfect_balance", "npc")],
        (Sheet, "injury_tolerance", "none"),
        *[(Weapon, key, None) for key in ("skill", "damage", "range", "text")],
        *[(Weapon, key, None) for key in ("affliction", "binding", "follow_up")],
        *[(Weapon, key, False) for key in ("follow_up_external", "ignores_dr", "malediction")],
        (Weapon, "acc", 0),
        (Weapon, "rof", 1),
        (Weapon, "rcl", 1),
        (Weapon, "effect", "stunned"),
        (Obstacle, "dr", 0),
        (Obstacle, "hp", 10),
        (Obstacle, "sharp", False),
        (Obstacle, "soft", False),
        (HouseRules, "ricochet", "full"),
        (HouseRules, "bounce_loss", "additive"),
        (HouseRules, "spent_affliction", "resist"),
        (HouseRules, "knockback_multiplier", 1),
        (HouseRules, "knockdown_penalty", "major"),
    ],
)
def test_a_key_that_is_not_given_has_its_default(form, key, default):
    assert read(form)[key] == default


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("hp", {"st": 14}, 14),
        ("fp", {"ht": 12}, 12),
        ("will", {"iq": 13, "per": 8}, 13),
        ("per", {"iq": 13, "will": 8}, 13),
        ("vision", {"iq": 13}, 13),
        ("vision", {"iq": 13, "per": 15}, 15),
        ("speed", {"dx": 12, "ht": 11}, "5.75"),
        ("dodge", {"dx": 12, "ht": 11}, 8),
        ("dodge", {"speed": "6.25"}, 9),
        ("balance", {"dx": 13}, 13),
    ],
)
def test_a_derived_key_follows_the_others_until_it_is_given(key, typed, value):
    assert read(Sheet, **typed)[key] == value
    assert read(Sheet, **typed, **{key: 3})[key] == 3


@pytest.mark.parametrize(
    ("keys", "location", "kind", "dr"),
    [
        ({}, "arm", "cr", 3),
        ({}, "skull", "cr", 5),
        ({}, "eye", "pi", 3),
        ({"dr.skull": 4}, "skull", "cr", 4),
        ({"dr.arm": 0}, "arm", "cr", 0),
        ({"dr.arm": 0}, "leg", "cr", 3),
        ({"dr.torso": 6, "dr.torso.cr": 1}, "torso", "cr", 1),
        ({"dr.torso": 6, "dr.torso.cr": 1}, "torso", "burn", 6),
    ],
)
def test_dr_is_the_most_particular_of_type_location_and_whole_body(keys, location, kind, dr):
    def gets_through(basic):
        blow = strike(duel(dr=3, **keys), basic, kind, location=location)
        return blow.one("damage").amount > 0

    assert gets_through(dr + 1)
    assert dr == 0 or not gets_through(dr)


def test_a_key_takes_a_dash_and_a_switch_takes_a_word():
    assert read(Sheet, **{"high-pain-threshold": "on"})["high_pain_threshold"] is True


@pytest.mark.parametrize(
    ("form", "key", "typed"),
    [
        (Sheet, "hp", "0"),
        (Sheet, "speed", "fast"),
        (Sheet, "injury_tolerance", "some"),
        (Weapon, "damage", "2d"),
        (Weapon, "damage", "0d cr"),
        (Weapon, "damage", "2d(0) pi"),
        (Weapon, "range", "100/10"),
        (Weapon, "rcl", "0"),
        (HouseRules, "ricochet", "sometimes"),
        (HouseRules, "knockback_multiplier", "1.5"),
    ],
)
def test_a_value_that_makes_no_sense_is_refused_by_its_key(form, key, typed):
    with refused(match=f"{key} must be"):
        read(form, **{key: typed})


@pytest.mark.parametrize(("key", "word"), [("dr.tail", "tail"), ("dr.arm.psychic", "psychic")])
def test_dr_for_an_unknown_location_or_type_is_refused(key, word):
    with refused(match=word):
        read(Sheet, **{key: 2})


def test_an_obstacle_can_differ_from_its_preset():
    fight = duel()
    fight.obstacle("Gate", like="door", hp=5)
    fight.attack("Ada", "Gate", roll=10, damage=4)
    assert fight["Gate"].hp == 5 - 3


def test_an_attack_uses_the_last_weapon_or_else_the_first():
    fight = given("gurps", character("Ada", {"Sword": SWORD, "Bolt": BOLT}), character("Brute"))
    attacks = [{}, {"weapon": "Bolt", "range": "2"}, {"range": "2"}]
    assert [to_hit(fight, **options) for options in attacks] == [14, 18, 18]


def test_a_weapon_with_no_skill_needs_one_in_the_attack():
    fight = duel({"damage": "1d cr"})
    with refused("G3", "--skill"):
        attack(fight)
    assert to_hit(fight, skill=12) == 12
