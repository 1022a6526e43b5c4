from tests.service.harbour import rows_of

FREE = "amend 2 --fight Ferry --without hero --reason 'never spent'"


def hero_points(gm, options=""):
    """At the end of each of the three fights."""
    return [
        gm(f"status --fight {n} {options}")["combatants"]["Ada"]["hero_points"] for n in (1, 3, 4)
    ]


def warnings(gm):
    report = gm("audit")
    assert report["ok"], report
    return [each["message"] for each in report["findings"] if each["severity"] == "warning"]


def later(reply):
    def points(status):
        return status["combatants"]["Ada"]["hero_points"]

    return [
        (each["fight"], points(each["before"]), points(each["after"])) for each in reply["later"]
    ]


FOUR_MORE = [("after Ferry", 20, 24), ("Alley", 18, 22), ("Roof", 15, 19)]


def test_a_what_if_and_an_amendment_show_each_later_fight_and_change_none(evenings):
    before = rows_of(evenings)
    assert later(evenings("what-if 2 --fight Ferry --without hero")) == FOUR_MORE
    assert rows_of(evenings) == before
    reply = evenings(FREE)
    assert (later(reply), reply["carried"]) == (FOUR_MORE, False)
    assert hero_points(evenings) == [20, 18, 15]
    assert len(warnings(evenings)) == 1


def test_carrying_stores_it_all_and_one_undo_takes_it_all_back(evenings):
    reply = evenings(f"{FREE} --carry")
    assert (later(reply), reply["carried"]) == (FOUR_MORE, True)
    assert hero_points(evenings) == hero_points(evenings, "--players") == [20, 22, 19]
    assert evenings("ledger Ada")["totals"] == {"award": 10, "advancement": -6, "fight": -5}
    assert warnings(evenings) == []
    assert evenings("undo")["fight"] == "Ferry"
    assert hero_points(evenings) == [16, 18, 15]
    assert warnings(evenings) == []
    assert evenings("undo")["text"] == "Undo #6"  # Then it goes on in the latest fight.


def test_an_amendment_can_be_carried_afterwards(evenings):
    assert "nothing to carry" in evenings.refusal("amend --fight Ferry --carry --reason why")
    assert "`amend --fight 1 --carry --reason TEXT`" in evenings.text(FREE)
    evenings("amend --fight Ferry --carry --reason 'at last'")
    assert (hero_points(evenings), warnings(evenings)) == ([20, 22, 19], [])


def test_wounds_are_carried_through_the_healing_between_and_no_further_than_they_matter(evenings):
    evenings("fight start Dawn Ada --rested")
    reply = evenings("void 3 --fight Ferry --carry --reason 'out of reach'")
    assert [each["fight"] for each in reply["later"]] == ["after Ferry", "Alley", "Roof"]
    # She is unhurt, so the winter's rest heals nothing.
    body = [evenings(f"status --fight {n}")["combatants"]["Ada"]["body"] for n in (1, 2, 3, 4, 5)]
    assert body == [12, 12, 11, 8, 12]
    # The latest fight has no part in it, and yet the bare undo finds it.
    assert evenings("undo")["fight"] == "Ferry"
    assert evenings("status --fight Roof")["combatants"]["Ada"]["body"] == 6


def test_what_can_no_longer_happen_in_a_later_fight_is_named(evenings):
    reply = evenings("amend 3 --fight Ferry --injury 12 --carry --reason 'a harder blow'")
    # 12 - 12 + 3 - 1 leaves 2 Body, which the Club takes on the roof.
    assert reply["later"][-1]["moot"] == [4, 5]
    assert "unconscious" in evenings("status")["combatants"]["Ada"]["conditions"]


def test_it_does_not_go_back_in_part(evenings):
    evenings.play(f"{FREE} --carry\nnote --fight Alley --after 2 --reason late 'It rains.'")
    before = rows_of(evenings)
    assert "Alley has had entries since" in evenings.refusal("undo --fight Ferry")
    assert rows_of(evenings) == before
    evenings.play("undo --fight Alley\nundo --fight Alley")
    assert hero_points(evenings) == [16, 18, 15]


def test_a_secret_correction_is_carried_in_secret(evenings):
    evenings("amend 2 --fight Ferry --without hero --reason 'the Duke paid' --secret --carry")
    assert hero_points(evenings, "--players") == [20, 22, 19]
    assert not any("Duke" in evenings.text(f"replay --fight {n} --players") for n in (1, 2, 3, 4))


def test_a_challenge_can_be_carried_as_it_is_accepted(evenings):
    evenings("challenge 2 --fight Ferry --without hero --reason 'I never spent those'")
    assert evenings("challenge accept 1 --reason agreed --carry")["carried"]
    assert hero_points(evenings) == [20, 22, 19]


def test_kept_effects_are_carried(gm):
    gm.play(
        "campaign new Cursed --system gurps\ncharacter add Ada\nfight start One Ada\n"
        "effect add curse attack=-1 --on Ada --keep\neffect add fog attack=-2 --keep\n"
        "fight start Two Ada\nfight start Three Ada"
    )
    for entry, left in ((2, ["fog"]), (3, [])):
        gm(f"void {entry} --fight One --carry --reason never")
        assert [each["name"] for each in gm("status")["combatants"]["Ada"]["effects"]] == left
    assert gm("audit")["ok"]


def test_only_the_first_ten_later_fights_are_told_but_all_are_carried(gm):
    gm.play(
        "campaign new Long --system megs\ncharacter add Ada hero_points=9\nfight start First Ada"
    )
    gm.play("spend Ada 4\n" + "fight start Next Ada\n" * 12)
    reply = gm("void 2 --fight First --carry --reason never")
    assert (len(reply["later"]), reply["more_later"], gm("ledger Ada")["balance"]) == (10, True, 9)
    gm("undo")
    assert gm("ledger Ada")["balance"] == 5


def test_a_value_that_is_amended_in_a_fight_is_offered_for_the_sheet(evenings):
    reply = evenings(
        "amend --set Ada.dex=9 --set Ada.Bolt.ev=10 --set Ada.hero_points=30 --reason typo"
    )
    commands = ["character set Ada dex=9", "weapon set Ada Bolt ev=10"]
    assert [each["command"] for each in reply["sheets"]] == commands
    evenings(commands[1])
    told = evenings.text("fight start Dawn Ada")
    assert "still has dex=6" in told
    assert "`character set Ada dex=9`" in told
    assert "ev=" not in told
    assert "sheets" not in evenings("fight start Noon Ada")


def test_an_undo_says_that_it_has_passed_over_a_change_to_a_sheet(evenings):
    evenings("character set Ada dex=7")
    assert "change to a sheet stays" in evenings.text("undo")
