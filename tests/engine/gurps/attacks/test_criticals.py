import pytest

from tests.engine.bare import character, given, refused
from tests.engine.gurps.duel import BOLT, SWORD, attack, conditions, duel, owed, to_hit

CLUB = {"skill": 20, "damage": "2d cr nkb"}
HELD = SWORD | {"held": True}
FIST = {"skill": 14, "damage": "1d cr", "unarmed": True}


def critical(fight, row, **options):
    return attack(fight, **{"roll": 3, "critical_roll": row, "damage": 7} | options)


def rows(table):
    return [(row, result) for totals, result in table.items() for row in totals]


def dodge_of_ada(fight):
    return fight.attack("Brute", "Ada", roll=10, defense_roll=5).one("defense").target_number


@pytest.mark.parametrize(
    ("row", "injury"),
    rows({(3, 18): 16, (4, 17): 5, (5, 16): 9, (6, 15): 7, (*range(7, 15),): 2}),
)
def test_g23_the_hit_table_against_dr_five(row, injury):
    assert critical(duel(CLUB, dr=5, hp=40), row).one("damage").amount == injury


@pytest.mark.parametrize(
    ("row", "injury"),
    rows({(3,): 12, (4, 5, 17): 4, (*range(8, 15),): 2, (15,): 7, (16,): 9, (18,): 16}),
)
def test_g23_the_head_table_against_dr_five(row, injury):
    assert critical(duel(CLUB, dr=5, hp=40), row, location="face").one("damage").amount == injury


@pytest.mark.parametrize("location", ["skull", "face", "eye"])
@pytest.mark.parametrize("row", [6, 7])
def test_g23_a_blow_to_the_head_may_strike_the_eye(row, location):
    wound = critical(duel(hp=99), row, location=location, dice="2d pi", skill=20).one("damage")
    assert (wound.location, wound.amount) == ("eye", 28)


@pytest.mark.parametrize(
    ("row", "location", "dr", "knockdown"),
    [
        *((row, "torso", 6, [10]) for row in (7, 13, 14)),
        (7, "torso", 7, []),
        (9, "torso", 6, []),
        (4, "face", 6, [5]),
        (5, "face", 6, [5]),
        (17, "face", 6, [10]),
    ],
)
def test_g23_major_makes_any_penetration_a_major_wound(row, location, dr, knockdown):
    fight = duel(CLUB, dr=dr)
    critical(fight, row, location=location)
    assert owed(fight, "knockdown") == knockdown


def test_g23_dr_is_halved_after_the_divisor():
    blow = critical(
        duel(dr=9), 17, location="face", dice="2d(2) pi", skill=20
    )  # 9, then 4, then 2.
    assert blow.one("damage").amount == 5


@pytest.mark.parametrize(("damage", "shock"), [(3, 6), (5, 8)])
def test_g23_double_shock_is_at_most_eight(damage, shock):
    fight = duel(CLUB)
    critical(fight, 8, damage=damage)
    assert fight["Brute"].shock == shock


@pytest.mark.parametrize(
    ("row", "location", "word"), [(8, "arm", "numb"), (12, "face", "deaf"), (13, "face", "scar")]
)
def test_g23_a_hit_that_has_no_state_is_told_to_the_gm(row, location, word):
    assert word in critical(duel(CLUB), row, location=location).one("critical").for_the_gm


@pytest.mark.parametrize(
    ("row", "location", "dropped"), [(12, "torso", ["Axe", "Knife"]), (14, "face", ["Axe"])]
)
def test_g23_a_hit_may_disarm(row, location, dropped):
    brute = character("Brute", {"Axe": HELD, "Knife": HELD, "Fist": FIST}, dr=9)
    fight = given("gurps", character("Ada", {"Club": CLUB}, speed=7), brute)
    critical(fight, row, location=location)
    assert fight["Brute"].parts == {"weapon-dropped": dropped}


def test_g23_a_blow_to_the_head_may_cost_the_next_turn_only():
    fight = duel(CLUB, dr=9)
    critical(fight, 8, location="face")
    with refused("G23"):
        to_hit(fight, "Brute")
    fight.act("Brute", "do-nothing")
    assert to_hit(fight, "Brute") == 14


def test_g23_the_most_damage_needs_no_dice():
    assert critical(duel(CLUB), 6, damage=()).one("damage").amount == 12


def test_g23_a_table_roll_that_is_not_given_is_waived():
    fight = duel(CLUB, hp=40)
    attack(fight, roll=3, damage=7)
    assert (fight["Brute"].hp, fight.owed) == (33, [])


def test_g23_late_dice_do_what_dice_given_at_once_do():
    fight = duel(CLUB, hp=40)
    fight.attack("Ada", "Brute")
    fight.roll(3, critical_roll=5)
    fight.roll(7)
    assert (fight["Brute"].hp, fight.owed) == (26, [])


def test_g23_the_tables_can_be_turned_off():
    fight = duel(CLUB, hp=40, rules={"critical_tables": "off"})
    critical(fight, 3)
    assert fight["Brute"].hp == 33


@pytest.mark.parametrize(
    ("row", "after"),
    rows(
        {
            (3, 4, 17, 18): {"weapon-broken"},
            (5, 6, 7, 13, 15): set(),
            (8, 12): {"unready"},
            (9, 10, 11, 14): {"weapon-dropped"},
            (16,): {"prone"},
        }
    ),
)
def test_g23_the_miss_table(row, after):
    fight = duel(HELD)
    attack(fight, roll=18, critical_roll=row)
    assert conditions(fight, "Ada") == after


@pytest.mark.parametrize(("row", "after"), [(3, "unconscious"), (18, "unconscious"), (8, "prone")])
def test_g23_the_unarmed_table(row, after):
    fight = duel(FIST)
    attack(fight, roll=18, critical_roll=row)
    assert after in conditions(fight, "Ada")


@pytest.mark.parametrize(
    ("weapon", "row"),
    [*((HELD, n) for n in (3, 5, 6, 15)), *((FIST, n) for n in (4, 5, 6, 7, 14, 15, 16, 17))],
)
def test_g23_a_miss_that_has_no_state_is_told_to_the_gm(weapon, row):
    fight = duel(weapon)
    assert attack(fight, roll=18, critical_roll=row).one("critical").for_the_gm
    assert fight["Ada"].hp == 10


@pytest.mark.parametrize(
    ("weapon", "row"), [(HELD, 7), (HELD, 13), *((FIST, n) for n in (9, 10, 11, 13)), (BOLT, 16)]
)
def test_g23_a_fumble_may_be_two_off_defense_until_the_next_turn(weapon, row):
    fight = duel(weapon)
    attack(fight, roll=18, critical_roll=row, range="1")
    assert [dodge_of_ada(fight), dodge_of_ada(fight)] == [8, 10]


def test_g23_off_balance_is_no_action_unless_it_is_forced():
    fight = duel()
    attack(fight, roll=18, critical_roll=7)
    with refused("G23"):
        attack(fight, same_turn=True)
    assert to_hit(fight, same_turn=True, force="agreed") == 14


@pytest.mark.parametrize(("roll", "after"), [(12, set()), (13, {"prone"})])
def test_g23_an_unarmed_twelve_is_a_dx_roll_or_a_fall(roll, after):
    fight = duel(FIST, ada={"dx": 12})
    attack(fight, roll=18, critical_roll=12)
    fight.roll(roll)
    assert conditions(fight, "Ada") == after


@pytest.mark.parametrize(
    ("weapon", "row", "after"),
    [(HELD, 9, "weapon-dropped"), (FIST, 7, "prone"), (FIST, 14, "prone")],
)
def test_g23_a_fumbled_parry_is_the_parriers_own(weapon, row, after):
    fight = duel(weapon | {"parry": 10})
    fight.attack("Brute", "Ada", roll=10, defense="parry", defense_roll=18, critical_roll=row)
    assert (conditions(fight, "Ada"), conditions(fight)) == ({after}, set())


@pytest.mark.parametrize(("weapon", "after"), [(SWORD, {"weapon-dropped"}), (BOLT, set())])
def test_g23_a_critical_defense_makes_only_a_melee_attacker_fumble(weapon, after):
    fight = duel(weapon | {"held": True})
    attack(fight, range="1")
    fight.roll(3, critical_roll=9)
    assert conditions(fight, "Ada") == after
