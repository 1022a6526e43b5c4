"""Names, keys and commands, as few letters of them as will do."""

import pytest

from tests.commands.replies import entries, event, state


@pytest.fixture
def crowd(gm):
    gm.play(
        """
        campaign new Crowd --system megs
        character add Al
        character add Alba
        character add Albert
        character add "Inés Vidal"
        character add Søren
        fight start Square Al Alba Albert ines soren
        """
    )
    return gm


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("al", "Al"),
        ("ALBA", "Alba"),
        ("albe", "Albert"),
        ("ines", "Inés Vidal"),
        ("INE\u0301S  vidal", "Inés Vidal"),
        ("sor", "Søren"),
    ],
)
def test_a_name_matches_by_prefix_whatever_its_case_or_accents(crowd, typed, meant):
    assert event(crowd(["hurt", typed, 1]), "damage")["target"] == meant


def test_an_ambiguous_name_gets_the_candidates(crowd):
    assert "Alba or Albert" in crowd.refusal("hurt alb 1")


def test_an_unknown_name_gets_the_nearest(crowd):
    assert "Did you mean Albert?" in crowd.refusal("hurt Elbert 1")


def test_a_name_like_no_other_gets_them_all(crowd):
    assert "Al, Alba, Albert, Inés Vidal, Søren or heroes" in crowd.refusal("hurt Xyzzy 1")


@pytest.mark.parametrize("line", ["character add ALBA", "character rename Al 'ines vidal'"])
def test_two_characters_cannot_share_a_name(crowd, line):
    assert "already" in crowd.refusal(line)


def test_a_character_keeps_their_wounds_and_history_through_a_rename(shoved):
    shoved.play("character rename Thug Goon\nfight start Docks Goon")
    assert state(shoved, "Goon")["body"] == 2
    assert shoved("history Goon")["damage_taken"] == 2


def test_an_old_name_can_go_to_someone_new(shoved):
    shoved.play("character rename Thug Goon\ncharacter add Thug body=9\nfight join Thug")
    assert (state(shoved, "Goon")["body"], state(shoved, "Thug")["body"]) == (2, 9)
    assert shoved("history Thug")["damage_taken"] == 0


def test_a_weapon_is_matched_as_a_name_is_and_a_surface_is_free_text(alley):
    reply = alley("attack anv th --with di --bounce Runner's --roll 3")
    assert event(reply, "attack")["weapon"] == "Disc"
    assert event(reply, "bounce")["surface"] == "Runner's"


def test_the_weapon_is_the_last_one_used_in_this_fight_or_else_a_punch(alley):
    def weapon(options=""):
        return event(alley(f"attack Anvil Thug --roll 3 {options}"), "attack")["weapon"]

    assert [weapon(), weapon("--with Disc"), weapon()] == ["punch", "Disc", "Disc"]
    alley("fight start Docks Anvil Thug")
    assert weapon() == "punch"


def test_in_gurps_the_weapon_is_otherwise_the_first(gantry):
    gantry('weapon add Brute Axe skill=9 damage="2d cut"')
    assert event(gantry("attack Brute Ada --roll 16"), "attack")["weapon"] == "Club"


def test_five_letters_always_mean_the_commonest_commands(alley):
    alley.play("a Anvil Thug --roll 3\nfall Thug 1ap\nr 3\nn\nu")
    commands = [entry["command"] for entry in entries(alley).values()]
    assert commands == ["start", "attack", "fall", "roll", "next", "undo"]
    assert alley("s") == alley("status")


def test_commands_and_their_subcommands_can_be_shortened(alley):
    assert alley("CHAR sh anv") == alley("character show Anvil")


def test_an_ambiguous_command_gets_the_candidates(alley):
    assert "character, checkpoint or challenge" in alley.refusal("ch")


def test_an_unknown_command_gets_the_nearest(alley):
    assert "Did you mean attack?" in alley.refusal("atack Thug")


def test_keys_and_rules_take_a_hyphen_or_an_underscore(alley):
    assert alley("character add Imp hero-points=3")["sheet"]["hero_points"] == 3
    assert alley("rules column-shifts=exceed")["rules"]["column_shifts"] == "exceed"


@pytest.mark.parametrize(("on", "off"), [("yes", "no"), ("true", "false"), ("ON", "Off")])
def test_a_switch_takes_any_of_the_usual_words(alley, on, off):
    sheet = alley(f"character add Imp npc={on} knockback_immune={off}")["sheet"]
    assert (sheet["npc"], sheet["knockback_immune"]) == (True, False)


def test_an_unknown_key_gets_the_nearest(alley):
    assert "Did you mean body?" in alley.refusal("character add Imp bdy=3")


def test_a_void_that_would_give_two_characters_one_name_is_refused(gm):
    gm.play("campaign new C --system gurps\ncharacter add Ada\ncharacter add Ogre")
    gm.play("fight start One Ada Ogre\ncharacter rename Ada Kim\ncharacter rename Ogre Ada")
    head = gm("checkpoint")
    assert "two characters called Ada" in gm.refusal("void 2 --reason x")
    assert gm("checkpoint") == head
