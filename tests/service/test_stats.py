from tests.service.harbour import GANTRY

NONE = dict.fromkeys(("direct", "bounced", "collision", "fall", "other"), 0)


def of(gm, who, more=""):
    return gm(f"stats {who} {more}")["characters"][who]


def test_the_attackers_totals(harbour_anywhere):
    assert of(harbour_anywhere, "Anvil") == {
        "dealt": NONE | {"direct": 4, "bounced": 4 - 3, "collision": 2},
        "taken": NONE,
        "damage_dealt": 7,
        "damage_taken": 0,
        "attacks": 3,
        "hits": 3,
        "hit_rate": 1,
        "longest_knockback": {"distance": 6, "fight": "Alley", "entry": 3},
        "longest_flight": None,
        "times_stunned": 0,
        "knockouts": 1,
        "knocked_out": 0,
        "hero_points_spent": 2,
        "spent": {"hero_points": 2},
    }


def test_copies_and_old_names_count_towards_the_character(harbour):
    everyone = harbour("stats")["characters"]
    assert list(everyone) == ["Anvil", "Bruno", "Tank"]
    bruno = everyone["Bruno"]
    assert bruno["taken"] == NONE | {"direct": 4, "collision": 2, "fall": 1}
    assert (bruno["times_stunned"], bruno["knocked_out"], bruno["hit_rate"]) == (1, 1, None)
    assert bruno["longest_flight"] == {"distance": 6, "fight": "Alley", "entry": 3}


def test_a_last_ditch_defense_takes_damage_back_and_spends_points(harbour):
    tank = of(harbour, "Tank")
    assert (tank["damage_taken"], tank["hero_points_spent"], tank["hit_rate"]) == (1, 3, 0)


def test_one_fight_can_be_asked_about(harbour):
    assert of(harbour, "Anvil", "--fight Alley")["dealt"] == NONE | {"collision": 2}
    assert list(harbour("stats --fight Docks")["characters"]) == ["Anvil", "Tank"]


def test_both_parties_to_a_collision_are_credited_to_whoever_threw_the_first(harbour):
    # EV 6 takes 2 from Bruno. On a 15 it is 8 RAPs against Wallace, who has 2 Body to lose.
    harbour.play(
        "fight start Skittles Anvil Bruno Wallace --fresh\n"
        "attack Anvil Bruno --roll 13 --knockback\n"
        "collide Bruno Wallace --roll 9 --other-roll 15"
    )
    everyone = harbour("stats --fight Skittles")["characters"]
    assert everyone["Anvil"]["dealt"] == NONE | {"collision": 2 + 2}
    assert (everyone["Anvil"]["knockouts"], everyone["Bruno"]["damage_dealt"]) == (1, 0)


def test_gurps_damage_is_credited_the_same_way(gm):
    gm.play(GANTRY)
    assert of(gm, "Ada")["dealt"] == NONE | {"bounced": 10, "collision": 3}
    assert of(gm, "Ogre")["times_stunned"] == 1
    assert "Hero Points" not in gm.text("stats")


def test_dying_is_not_a_second_knockout(harbour):
    harbour("fall Bruno1 5ap --roll 15")
    assert "dead" in harbour("status")["combatants"]["Bruno1"]["conditions"]
    assert of(harbour, "Bruno")["knocked_out"] == 1


def test_the_text_gives_the_rate_and_the_place_of_a_record(harbour):
    lines = [" ".join(line.split()) for line in harbour.text("stats Anvil").splitlines()]
    assert "Anvil 4 1 2 7" in lines
    assert "Anvil 3 of 3 100% 1 2" in lines
    assert "Anvil 6 APs (600 ft), Alley #3" in lines


def test_a_campaign_without_fights_says_so(gm):
    gm("campaign new Quiet --system megs")
    assert gm.text("stats") == "Nobody has fought yet."
