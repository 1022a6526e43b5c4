import pytest

from tests.engine.bare import refused
from tests.engine.megs.cast import brawl, distances, punch, thug


def flying(*others, **house_rules):
    """A Thug with Body 4, unhurt and flying 6 APs."""
    fight = brawl(thug(body=4), *others, **house_rules)
    assert distances(punch(9, fight, knockback=True, rv=0)) == [6]
    return fight


def impacts(outcome):
    return {each.target: (each.success_number, each.raps) for each in outcome.all("impact")}


def test_k7_each_party_takes_the_distance_against_their_body():
    fight = flying()
    fight.obstacle("Wall", body=6)
    crash = fight.collide("Thug", "Wall", roll=11, other_roll=13)
    assert (crash.one("collision").into, crash.one("collision").distance) == ("Wall", 6)
    assert impacts(crash) == {"Thug": (9, 3), "Wall": (11, 2)}
    assert (fight["Thug"].body, fight["Wall"].body) == (1, 4)


def test_k7_each_party_has_its_own_roll():
    fight = flying(thug("Lookout", body=4))
    fight.collide("Thug", "Lookout", roll=8, other_roll=9)
    assert (fight["Thug"].body, fight["Lookout"].body) == (4, 2)


def test_k7_wounds_dex_and_a_dodge_do_not_change_the_defense():
    fight = flying(thug("Lookout", body=6, dex=20, ov=25))
    fight.act("Lookout", "dodge")
    fight.do("hurt", who="Lookout", amount=4)
    assert impacts(fight.collide("Thug", "Lookout", roll=3, other_roll=11))["Lookout"] == (11, 1)


@pytest.mark.parametrize("key", ["armor", "growth", "density_increase"])
def test_k7_what_adds_to_physical_rv_does_so_in_a_collision(key):
    fight = flying(thug("Lookout", body=4, **{key: 2}))
    assert impacts(fight.collide("Thug", "Lookout", roll=3, other_roll=9))["Lookout"] == (9, 1)


def test_k7_whoever_is_struck_can_fly_in_turn_but_not_the_flier():
    fight = flying(thug("Lookout", body=4))
    knockback = fight.collide("Thug", "Lookout", roll=18, other_roll=18).one("knockback")
    assert (knockback.target, knockback.distance) == ("Lookout", 2)
    assert fight.collide("Lookout", "door", roll=3, other_roll=3).one("collision").distance == 2


def test_k3_caps_a_chained_knockback_at_the_distance_flown():
    fight = flying(thug("Lookout"))
    assert distances(fight.collide("Thug", "Lookout", roll=3, other_roll=70)) == [4]


@pytest.mark.parametrize(
    ("rules", "moved"),
    [
        ({"chain_knockback": "yes"}, [2]),
        ({"chain_knockback": "no"}, []),
        ({"knockback": "planned"}, []),
    ],
)
def test_k7_house_rule_chain_knockback(rules, moved):
    fight = flying(thug("Lookout", body=4), **rules)
    assert distances(fight.collide("Thug", "Lookout", roll=3, other_roll=18)) == moved


def test_k7_an_obstacle_is_never_knocked_back():
    assert distances(flying().collide("Thug", "door", roll=3, other_roll=40)) == []


@pytest.mark.parametrize("force", [None, "I say so"])
def test_k7_there_is_no_collision_without_a_knockback(force):
    with refused("K7"):
        brawl().collide("Thug", "door", roll=9, other_roll=9, force=force)


def test_k7_one_knockback_gives_one_collision():
    fight = flying(thug("Lookout", body=2))
    fight.collide("Thug", "Lookout", roll=3, other_roll=9)
    with refused("K7"):
        fight.collide("Thug", "door", roll=9, other_roll=9)


def test_k7_a_collision_follows_the_latest_knockback():
    fight = flying()
    punch(9, fight, knockback=True, ev=5, rv=0)
    assert fight.collide("Thug", "door", roll=3, other_roll=3).one("collision").distance == 3


def test_k4_a_collision_at_0_does_no_harm_and_owes_no_roll():
    fight = brawl()
    punch(13, fight)
    crash = fight.collide("Thug", "window")
    assert (crash.one("collision").distance, crash.all("damage"), fight.owed) == (0, [], [])


def test_k8_each_character_may_raise_their_own_ov_and_rv():
    fight = flying(thug("Lookout", body=4))
    crash = fight.collide(
        "Thug", "Lookout", roll=13, other_roll=13, hero="ov=2,rv=1", other_hero="rv=4"
    )
    assert impacts(crash) == {"Thug": (11, 2), "Lookout": (9, 2)}
    assert (fight["Thug"].hero_points, fight["Lookout"].hero_points) == (17, 16)


@pytest.mark.parametrize("options", [{"hero": "av=1"}, {"hero": "ev=1"}, {"other_hero": "rv=1"}])
def test_k8_no_points_go_on_the_av_or_ev_or_an_object(options):
    with refused("K8"):
        flying().collide("Thug", "door", roll=9, other_roll=9, **options)


def test_k8_points_in_a_collision_at_most_double_body():
    with refused("M7"):
        flying().collide("Thug", "door", roll=9, other_roll=9, hero="ov=5")


def test_k9_a_collision_does_ordinary_damage():
    fight = flying()
    fight.collide("Thug", "brick-wall", roll=21, other_roll=3)
    assert (fight["Thug"].body, "dying" in fight["Thug"].conditions) == (0, False)


@pytest.mark.parametrize(("thin", "roll"), [("no", 11), ("yes", 10)])
def test_k9_an_obstacle_that_holds_stops_the_flight(thin, roll):
    fight = flying()
    fight.obstacle("Wall", body=6, thin=thin)
    fight.collide("Thug", "Wall", roll=3, other_roll=roll)
    assert fight["Wall"].conditions == []
    with refused("K7"):
        fight.collide("Thug", "door", roll=3, other_roll=3)


@pytest.mark.parametrize(
    ("thin", "roll", "body", "condition"), [("yes", 11, 5, "breached"), ("no", 18, 0, "broken")]
)
def test_k9_obstacle_thin_or_out_of_body_lets_the_flight_go_on(thin, roll, body, condition):
    fight = flying()
    fight.obstacle("Wall", body=6, thin=thin)
    fight.collide("Thug", "Wall", roll=3, other_roll=roll)
    assert (fight["Wall"].body, fight["Wall"].conditions) == (body, [condition])
    assert fight.collide("Thug", "door", roll=3, other_roll=3).one("collision").distance == 6


def test_k9_obstacle_body_stops_at_0_even_when_collisions_are_lethal():
    fight = flying(lethal_collisions="always")
    fight.obstacle("Crate", body=1)
    fight.collide("Thug", "Crate", roll=3, other_roll=18)
    assert (fight["Crate"].body, fight["Crate"].conditions) == (0, ["broken"])


@pytest.mark.parametrize(
    ("preset", "body", "sharp", "thin"),
    [
        ("window", 1, True, True),
        ("door", 3, False, True),
        ("house-wall", 6, False, True),
        ("brick-wall", 8, False, True),
        ("steel-wall", 12, False, True),
        ("spikes", 8, True, False),
    ],
)
def test_k9_preset(preset, body, sharp, thin):
    fight = brawl()
    fight.obstacle("Thing", like=preset)
    assert fight["Thing"].body == body
    punch(9, fight, knockback=True, ev=14, rv=0)
    crash = fight.collide("Thug", "Thing", roll=11, other_roll=11)
    assert crash.all("damage")[0].lethal == sharp
    assert ("breached" in fight["Thing"].conditions) == thin


def test_k9_a_presets_name_makes_the_obstacle():
    fight = flying()
    fight.collide("Thug", "steel-wall", roll=3, other_roll=3)
    assert [each["body"] for each in fight.status["obstacles"].values()] == [12]


def test_k9_keys_override_a_preset():
    fight = flying()
    fight.obstacle("Pane", like="window", body=4, sharp="no")
    assert fight["Pane"].body == 4
    assert not fight.collide("Thug", "Pane", roll=9, other_roll=3).one("damage").lethal


@pytest.mark.parametrize(("keys", "options"), [({"sharp": "yes"}, {}), ({}, {"sharp": True})])
def test_k11_obstacle_sharp_or_the_option_makes_it_lethal(keys, options):
    fight = flying()
    fight.obstacle("Fence", body=8, **keys)
    fight.collide("Thug", "Fence", roll=13, other_roll=3, **options)
    assert fight["Thug"].body == -2


def test_k11_sharp_is_lethal_only_to_the_one_who_is_hurled():
    fight = flying(thug("Lookout", body=4))
    fight.collide("Thug", "Lookout", roll=13, other_roll=13, sharp=True)
    assert (fight["Thug"].body, fight["Lookout"].body) == (-2, 0)


@pytest.mark.parametrize(("rule", "body"), [("sharp", 0), ("always", -2)])
def test_k11_house_rule_lethal_collisions(rule, body):
    fight = flying(thug("Lookout", body=4), lethal_collisions=rule)
    fight.collide("Thug", "Lookout", roll=13, other_roll=13)
    assert (fight["Thug"].body, fight["Lookout"].body) == (body, body)
