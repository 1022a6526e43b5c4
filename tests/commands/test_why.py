import re

import pytest

from tests.commands.replies import event, prose


def terms(reply, kind, number):
    return [(term["value"], term["rule"]) for term in event(reply, kind)["workings"][number]]


def entries_named(text):
    return re.findall(r"^#(\d+)", text, re.MULTILINE)


def test_why_shows_every_term_with_its_rule_in_words(shot):
    told = prose(shot.text("why 2"))
    assert re.search(r"18 skill \(Ada's\) G3 -5 range .*? R5 -4 two bounces R7 = 9", told)
    assert "R7 Each bounce is -2 to hit." in told


def test_why_gives_the_same_terms_in_json(shot):
    reply = shot("why 2")
    assert [rule for _, rule in terms(reply, "attack", "target_number")] == ["G3", "R5", "R7"]
    assert {"G3", "R5", "R7", "R9", "R10", "G7", "G14"} <= set(reply["rules"])


def test_why_names_the_table_cells_that_were_read(shoved):
    told = prose(shoved.text("why 2"))
    assert "9 on the Action Table (AV 5-6, OV 3-4)" in told
    assert "8 on the Result Table (EV 7-8, RV 0)" in told


def test_why_says_when_a_number_is_only_a_default(shoved):
    assert "-2 weight (Thug's; the default" in prose(shoved.text("why 2"))


def test_why_names_the_house_rule_of_the_fight_and_not_of_the_campaign(alley):
    alley.play("fight start Docks Anvil Thug --rule column_shifts=exceed\nattack Thug --roll 13")
    assert "column_shifts=exceed" in alley.text("why last")


def test_why_says_whether_each_die_was_typed_or_rolled(gantry):
    gantry("attack Brute Ada --roll 10 --defense none --damage auto")
    told = gantry.text("why 2")
    assert re.search(r"of 3d.*typed", told)
    assert re.search(r"of 1d\+2.*rolled", told)


def test_last_is_the_latest_action_and_not_a_correction(shoved):
    shoved("amend 3 --roll 10 --reason misread")
    assert shoved("why last")["entry"] == 3


@pytest.mark.parametrize(("about", "causes"), [("body", ["3", "2"]), ("stunned", ["2"])])
def test_why_walks_a_megs_state_back_to_the_attack(shoved, about, causes):
    assert entries_named(shoved.text(f"why Thug {about}")) == causes


def test_a_wound_is_traced_through_the_collision_and_the_knockback(shoved):
    labels = re.findall(r"^    (\w+)", shoved.text("why Thug body"), re.MULTILINE)
    chain = ["damage", "collision", "knockback", "attack"]
    assert [label for label in labels if label in chain] == chain


def test_why_walks_a_gurps_stun_back_through_the_roll_that_was_owed(shot):
    assert entries_named(shot.text("why Brute stunned")) == ["3", "2"]


def test_why_follows_the_fight_as_amended(shot):
    shot('amend 2 --mod "-3 darkness" --reason dark')
    assert "Brute is not stunned" in shot.text("why Brute stunned")
    assert "-3 darkness" in prose(shot.text("why 2"))
