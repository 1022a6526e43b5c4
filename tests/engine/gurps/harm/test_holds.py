import pytest

from tests.engine.bare import character, given
from tests.engine.gurps.duel import attack, conditions, duel, hurt, to_defend, to_hit

GRAPPLE = {"maneuver": ("grapple",)}


def held(**keys):
    fight = duel(**keys)
    attack(fight, defense_roll=12, **GRAPPLE)
    return fight


@pytest.mark.parametrize(
    ("options", "number"),
    [({}, 12), ({"skill": 15}, 15), ({"location": "arm"}, 11), ({"location": "hand"}, 10)],
)
def test_g28_a_grapple_is_at_dx_or_skill_and_half_the_locations_penalty(options, number):
    fight = given("gurps", character("Ada", dx=12), character("Brute"))
    assert to_hit(fight, **GRAPPLE, **options) == number


@pytest.mark.parametrize(("dodge", "after"), [(8, set()), (9, {"grappled"})])
def test_g28_a_grapple_is_defended_and_does_no_damage(dodge, after):
    fight = duel()
    attack(fight, **GRAPPLE)
    fight.roll(dodge)
    assert (conditions(fight), fight["Brute"].hp, fight.owed) == (after, 10, [])


def test_g28_the_grappled_attack_and_defend_at_a_penalty():
    fight = held(parry=11, block=12)
    assert to_hit(fight, "Brute") == 10
    assert [to_defend(fight, defense=kind) for kind in ("dodge", "parry", "block")] == [7, 9, 10]


@pytest.mark.parametrize(("other", "after"), [(12, {"grappled"}), (13, {"grappled"}), (14, set())])
@pytest.mark.parametrize("late", [False, True])
def test_g28_breaking_free_must_beat_st_and_five(other, after, late):
    fight = held()
    fight.act("Brute", "break-free", **{} if late else {"roll": 8, "other_roll": other})
    for dice in (8, other) if late else ():
        fight.roll(dice)
    assert (conditions(fight), fight["Brute"].fp) == (after, 10)


def test_g28_a_stunned_holder_has_st_and_one():
    fight = held()
    fight.rule("Ada", "+stunned")
    assert fight.act("Brute", "break-free", roll=8, other_roll=9).one("contest").target_number == 11


@pytest.mark.parametrize(("other", "fallen"), [(10, ["Ada"]), (11, []), (12, ["Brute"])])
def test_g28_the_loser_of_a_takedown_falls(other, fallen):
    fight = held(ada={"dx": 13}, st=14)
    fight.act("Ada", "takedown", against="Brute", roll=10, other_roll=other)
    assert [who for who in ("Ada", "Brute") if "prone" in conditions(fight, who)] == fallen


def test_g28_a_release_takes_no_time():
    fight = held()
    fight.next()
    fight.act("Ada", "release")
    assert (conditions(fight), fight.status["turn"], fight.status["round"]) == (set(), "Brute", 1)


@pytest.mark.parametrize(("roll", "after"), [(14, {"grappled"}), (15, set())])
def test_g28_a_hold_ends_when_the_holder_is_knocked_out(roll, after):
    fight = held()
    hurt(fight, 6, "Ada")
    fight.roll(roll, kind="knockdown")
    assert conditions(fight) == after


def test_g28_one_of_two_holders_letting_go_frees_nobody():
    fight = given("gurps", character("Ada"), character("Cutler"), character("Brute"))
    for who in ("Ada", "Cutler"):
        fight.attack(who, "Brute", roll=10, defense="none", **GRAPPLE)
    fight.act("Ada", "release")
    assert conditions(fight) == {"grappled"}
    fight.rule("Cutler", "+dead")
    assert conditions(fight) == set()
