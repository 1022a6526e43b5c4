"""With no option given, nothing is lost, given away, or stored that was not meant."""

import pytest

from tests.store.raw import Raw


@pytest.mark.parametrize(
    ("keys", "is_hidden"),
    [("side=foes", True), ("mook=yes", True), ("side=foes npc=no", False), ("side=town", False)],
)
def test_a_new_foe_or_mook_is_an_npc_unless_it_is_said_otherwise(alley, keys, is_hidden):
    alley.play(f"character add Spy {keys}\nfight join Spy")
    assert ("body" not in alley("status --players")["combatants"]["Spy"]) == is_hidden


def test_a_hero_who_changes_sides_is_still_a_players(alley):
    alley("character set Anvil side=foes")
    assert alley("status --players")["combatants"]["Anvil"]["body"] == 7


def test_an_npc_of_the_same_name_does_not_replace_a_hero_who_has_fought(alley, tmp_path):
    (file := tmp_path / "beasts.csv").write_text("Name,BODY\nAnvil,1\n")
    assert "a player's character who has fought" in alley.refusal(
        ["character", "import", file, "--npc"]
    )
    assert alley("character show Anvil")["sheet"]["body"] == 7


def test_a_misspelled_effect_is_not_stored_as_a_label(alley):
    alley.play("effect add darkness av=-3\neffect end darkness")
    assert "Did you mean darkness?" in alley.refusal("effect add darknes")
    alley.play("effect add drizzle\neffect add darkness")
    assert [each["keys"] for each in alley("effect list")["effects"]] == [{}, {"av": -3}]


def test_a_sheet_is_not_changed_today_when_an_old_fight_was_named(alley):
    alley("fight start Docks Anvil")
    assert "use `amend --set`" in alley.refusal("character set Anvil dex=9 --fight Alley")
    assert alley("character show Anvil")["sheet"]["dex"] == 6


def test_a_new_house_rule_says_that_the_open_fight_keeps_its_own(alley):
    assert "For Alley, use `amend --rule`" in alley.text("rules knockback=off")


def test_an_audit_does_not_pass_a_log_in_which_another_campaign_is_damaged(alley):
    alley("campaign new Other --system megs")
    assert alley("audit")["ok"]
    with Raw(alley.db) as raw, raw.unguarded():
        raw("UPDATE events SET data = replace(data, 'Runner', 'Walker')")
    reply = alley.attempt("audit")
    assert (reply.status, "Harbour, in the same log, is damaged" in reply.out) == (1, True)
    assert alley("audit --campaign Other")["ok"]
