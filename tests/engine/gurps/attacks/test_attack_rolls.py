import pytest

from tests.engine.bare import character, given, refused
from tests.engine.gurps.duel import BOLT, SWORD, attack, duel, hurt, owed, to_defend, to_hit

RIFLE = BOLT | {"acc": 3}


@pytest.mark.parametrize(
    ("skill", "roll", "hit", "critical"),
    [
        (10, 10, True, False),
        (10, 11, False, False),
        (3, 3, True, True),
        (3, 4, True, True),
        (14, 5, True, False),
        (15, 5, True, True),
        (15, 6, True, False),
        (16, 6, True, True),
        (25, 7, True, False),
        (25, 16, True, False),
        (15, 17, False, True),
        (16, 17, False, False),
        (25, 17, False, False),
        (25, 18, False, True),
        (5, 14, False, False),
        (5, 15, False, True),
    ],
)
def test_g1_success_and_criticals(skill, roll, hit, critical):
    swing = attack(duel(), skill=skill, roll=roll).one("attack")
    assert (swing.hit, swing.critical) == (hit, critical)


def test_g1_a_ranged_miss_by_ten_is_not_critical():
    assert not attack(duel(BOLT), skill=5, range="2", roll=16).one("attack").critical


def test_g1_an_attack_below_three_is_refused_unless_forced():
    fight = duel()
    with refused("G1"):
        attack(fight, skill=2)
    assert attack(fight, skill=2, roll=3, force="a last chance").one("attack").hit


def test_g1_any_other_roll_may_be_tried_below_three():
    defense = attack(duel(dodge=1), defense_roll=4).one("defense")
    assert (defense.target_number, defense.success) == (1, True)


@pytest.mark.parametrize("roll", [2, 19, "7,1,1", "3,3"])
def test_g1_a_roll_that_three_dice_cannot_give_is_refused(roll):
    with refused("G1"):
        attack(duel(), roll=roll)


@pytest.mark.parametrize(
    ("steps", "yards"), list(enumerate([2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300]))
)
def test_g2_each_step_of_range_is_one_off_and_a_yard_more_is_the_next(steps, yards):
    fight = duel(BOLT | {"range": "1000", "skill": 30})
    assert to_hit(fight, range=str(yards)) == 30 - steps
    assert to_hit(fight, range=str(yards + 1)) == 30 - steps - 1


def test_g2_the_steps_have_no_end():
    assert to_hit(duel(BOLT | {"range": "10000", "skill": 30}), range="10000") == 30 - 22


@pytest.mark.parametrize("options", [{}, {"range": "101"}])
def test_g2_a_ranged_attack_needs_a_range_within_max(options):
    with refused("G2"):
        attack(duel(BOLT), **options)


def test_g2_max_itself_is_in_range():
    assert to_hit(duel(BOLT), range="100") == 8


def test_g3_an_attack_sums_skill_range_sm_location_shock_and_modifiers():
    fight = duel(BOLT, sm=2)
    hurt(fight, 1, "Ada")
    mod = ("-3 darkness", "+1 braced")
    assert to_hit(fight, range="5", location="arm", mod=mod) == 18 - 2 + 2 - 2 - 1 - 3 + 1


@pytest.mark.parametrize(("turns", "number"), [(0, 18), (1, 21), (2, 22), (3, 23), (4, 23)])
def test_g3_acc_counts_after_aiming_and_grows_for_two_more_turns(turns, number):
    fight = duel(RIFLE)
    for _ in range(turns):
        fight.act("Ada", "aim")
    assert to_hit(fight, range="2") == number


def test_g3_a_shot_uses_up_the_aim():
    fight = duel(RIFLE)
    fight.act("Ada", "aim")
    assert [to_hit(fight, range="2"), to_hit(fight, range="2")] == [21, 18]


def test_g3_defending_ends_the_aim():
    fight = duel(RIFLE)
    fight.act("Ada", "aim")
    fight.attack("Brute", "Ada", roll=10, defense_roll=5)
    assert to_hit(fight, range="2") == 18


def test_g3_being_hurt_ends_the_aim():
    fight = duel(RIFLE, ada={"high_pain_threshold": True})
    fight.act("Ada", "aim")
    hurt(fight, 1, "Ada")
    assert to_hit(fight, range="2") == 18


def test_g3_a_blow_that_is_ignored_and_does_no_harm_leaves_the_aim():
    fight = duel(RIFLE, ada={"dr": 20})
    fight.act("Ada", "aim")
    fight.attack("Brute", "Ada", roll=10, defense="none", damage=2)
    assert to_hit(fight, range="2") == 21


@pytest.mark.parametrize(
    ("maneuver", "skill", "number"),
    [
        ("all-out-determined", 14, 18),
        ("telegraphic", 14, 18),
        ("move-and-attack", 14, 9),
        ("move-and-attack", 12, 8),
    ],
)
def test_g3_maneuvers_in_melee(maneuver, skill, number):
    assert to_hit(duel(), maneuver=(maneuver,), skill=skill) == number


@pytest.mark.parametrize(
    ("maneuver", "number"), [("all-out-determined", 19), ("move-and-attack", 16)]
)
def test_g3_maneuvers_at_range(maneuver, number):
    assert to_hit(duel(BOLT), maneuver=(maneuver,), range="2") == number


@pytest.mark.parametrize("maneuver", ["telegraphic", "deceptive", "all-out-double"])
def test_g3_melee_maneuvers_are_refused_at_range(maneuver):
    with refused("G3"):
        attack(duel(BOLT), maneuver=(maneuver,), range="2")


@pytest.mark.parametrize(("dice", "damage", "basic"), [("1d", "6+2", 8), ("3d", "3,3,3", 12)])
def test_g3_all_out_strong_adds_two_or_one_a_die(dice, damage, basic):
    fight = duel(SWORD | {"damage": f"{dice} cut"})
    blow = attack(fight, maneuver=("all-out-strong",), defense="none", damage=damage)
    assert blow.one("damage").basic == basic


@pytest.mark.parametrize("maneuver", ["all-out-determined", "all-out-strong", "all-out-double"])
def test_g3_an_all_out_attack_leaves_no_defense_until_the_next_turn(maneuver):
    fight = duel()
    to_hit(fight, maneuver=(maneuver,))
    fight.attack("Brute", "Ada", roll=10)
    assert owed(fight, "defense") == []
    fight.act("Ada", "wait")
    fight.attack("Brute", "Ada", roll=10)
    assert owed(fight, "defense") == [10]


def test_g3_all_out_double_is_two_attacks_in_a_turn():
    fight = duel()
    rounds = []
    for options in ({"maneuver": ("all-out-double",)}, {}, {}):
        to_hit(fight, **options)
        rounds.append(fight.status["round"])
    assert rounds == [1, 1, 2]


@pytest.mark.parametrize(("who", "melee", "ranged"), [("Ada", 10, 18), ("Brute", 14, 16)])
def test_g3_lying_down_hinders_ones_own_blows_and_the_shots_of_others(who, melee, ranged):
    sword, bolt = duel(), duel(BOLT)
    sword.rule(who, "+prone")
    bolt.rule(who, "+prone")
    assert (to_hit(sword), to_hit(bolt, range="2")) == (melee, ranged)


@pytest.mark.parametrize(("turns", "number"), [(1, 15), (3, 17), (4, 17)])
def test_g3_evaluate_is_one_a_turn_up_to_three(turns, number):
    fight = duel()
    for _ in range(turns):
        fight.act("Ada", "evaluate")
    assert [to_hit(fight), to_hit(fight)] == [number, 14]


def test_g3_evaluate_does_not_help_a_shot():
    fight = duel(BOLT)
    fight.act("Ada", "evaluate")
    assert to_hit(fight, range="2") == 18


def test_g3_a_telegraphic_attack_is_easier_to_defend_against():
    assert to_defend(duel(), maneuver=("telegraphic",)) == 10


def test_g3_a_deceptive_attack_trades_two_for_one():
    swing = attack(duel(), deceptive=2, defense_roll=4)
    assert (swing.one("attack").target_number, swing.one("defense").target_number) == (10, 6)


def test_g3_a_deceptive_attack_cannot_go_below_ten():
    with refused("G3"):
        attack(duel(), skill=13, deceptive=2)


@pytest.mark.parametrize(
    ("skill", "roll", "hit", "critical", "as_released"),
    [
        (14, 6, True, False, True),
        (15, 5, True, True, True),
        (15, 6, True, False, True),
        (16, 6, True, True, True),
        (8, 4, True, True, True),
        (8, 12, True, False, False),
        (14, 17, False, True, False),
        (5, 15, False, True, False),
    ],
)
def test_g3_a_telegraphic_attacks_critical_is_judged_without_its_bonus(
    skill, roll, hit, critical, as_released
):
    def blow(version):
        ada = character("Ada", {"Knife": {"skill": skill, "damage": "1d cut"}})
        fight = given("gurps", ada, character("Orc"), rules_version=version)
        return fight.attack("Ada", "Orc", maneuver="telegraphic", roll=roll).one("attack")

    assert (blow(2).hit, blow(2).critical, blow(2).critical_number) == (hit, critical, skill)
    assert (blow(1).hit, blow(1).critical, blow(1).critical_number) == (hit, as_released, None)


def test_g3_a_telegraphic_attack_that_is_rolled_later_is_judged_the_same():
    ada = character("Ada", {"Knife": {"skill": 14, "damage": "1d cut"}})
    fight = given("gurps", ada, character("Orc"))
    fight.attack("Ada", "Orc", maneuver="telegraphic")
    assert fight.roll(6).one("attack").critical is False
