"""Exit statuses, errors and the shapes of the JSON."""

import pytest

from tests.commands.replies import event, events, head

REFUSED = [
    "attack Anvil Nobody --roll 9",
    "attack Anvil Thug",
    "attack Anvil Thug --roll 1",
    "attack Anvil Thug --roll 3,4,5,6",
    "collide Thug door --roll 9",
    "fall Thug 30",
    "roll 9",
    "void 1 --reason none",
    "why 99",
    "redo",
    "fight start Docks",
]
MISUSED = [
    "frobnicate",
    "attack",
    "attack Anvil Thug 13",
    "attack Anvil Thug --roll",
    "attack Anvil Thug --av many",
    "status --colour",
    "character add Imp body",
    "fight",
    "fight start Docks --rested --fresh",
    "campaign new Other",
    "ruling Thug +prone",
    "amend --roll 9",
    "void two --reason none",
]
FAILURES = [*((line, 1) for line in REFUSED), *((line, 2) for line in MISUSED)]


def keys(thing, *names):
    return tuple(thing[name] for name in names)


@pytest.mark.parametrize(("line", "status"), FAILURES)
def test_a_failure_is_one_line_and_stores_nothing(alley, line, status):
    before = head(alley)
    reply = alley.attempt(line)
    assert (reply.status, reply.out, len(reply.err.splitlines())) == (status, "", 1)
    as_json = alley.attempt(f"--json {line}")
    assert (as_json.status, as_json.err) == (status, "")
    assert as_json.json["error"] in reply.err
    assert head(alley) == before


@pytest.mark.parametrize(("args", "status"), [(["why", "99"], 1), (["why", "--not"], 2)])
def test_the_real_program_fails_on_standard_error(alley, args, status):
    reply = alley.process(*args)
    assert (reply.status, reply.out, reply.err.count("\n")) == (status, "", 1)


def test_the_real_program_writes_no_colour_to_a_pipe(shoved):
    reply = shoved.process("replay")
    assert reply == (0, shoved.text("replay") + "\n", "")


def test_a_forbidden_action_names_its_rule_and_can_be_forced(shoved):
    refusal = shoved.attempt("attack Thug Anvil --roll 9 --json").json
    assert refusal["rule"] == "M12"
    assert "--force" in refusal["error"]
    assert shoved("attack Thug Anvil --roll 9 --force adrenaline")["entry"] == 4


def test_force_does_not_make_dice_possible(gantry):
    assert "3 to 18" in gantry.refusal("attack Brute Ada --roll 19 --force please")


@pytest.mark.parametrize(
    "option",
    ["--range 3", "--mod -2", "--shots 2", "--defense dodge", "--damage 4", "--dr 0", "--no-doubt"],
)
def test_a_gurps_option_is_refused_by_name_in_megs(alley, option):
    for line in (f"attack Anvil Thug --roll 9 {option}", f"odds Anvil Thug {option}"):
        assert f"{option.split()[0]} is not an option" in alley.refusal(line)


@pytest.mark.parametrize(
    "line",
    [
        "attack Brute Ada --roll 9 --knockback",
        "attack Brute Ada --roll 9 --hero=av=1",
        "attack Brute Ada --roll 9 --ov-shift=0",
        "collide Brute door --other-roll=9",
        "fall Brute 3yd --roll=9",
        "what-if 2 --lethal",
    ],
)
def test_a_megs_option_is_refused_by_name_in_gurps(shot, line):
    assert f"{line.split()[-1].partition('=')[0]} is not an option" in shot.refusal(line)


def test_a_command_of_the_other_game_is_refused_by_name(gantry):
    assert "`last-ditch` is not part of GURPS" in gantry.refusal("last-ditch Ada 1")


def test_each_accepted_command_takes_the_next_number(alley):
    lines = ["note one", "character set Thug body=5", "obstacle add door", "next", "undo"]
    numbers = []
    for line in lines:
        alley.refusal("roll 9")
        alley("status")
        numbers.append(alley(line)["entry"])
    assert numbers == [2, 3, 4, 5, 6]
    assert alley("fight start Docks Thug")["entry"] == 1


def test_the_json_of_a_megs_attack_and_collision(alley):
    """AV 8 against OV 4, a column up for the bounce, needs 9. 8 RAPs less 10% are 7."""
    blow = alley("attack Anvil Thug --with Disc --bounce wall --knockback --roll 11")
    attack = event(blow, "attack")
    assert keys(attack, "attacker", "target", "hit") == ("Anvil", "Thug", True)
    assert keys(attack, "success_number", "column_shifts") == (9, 1)
    assert event(blow, "bounce")["surface"] == "wall"
    assert keys(event(blow, "knockback"), "target", "distance", "unit") == ("Thug", 5, "ap")

    crash = alley("collide Thug spikes --roll 9")
    assert keys(event(crash, "collision"), "target", "into", "distance") == ("Thug", "spikes", 5)
    assert keys(event(crash, "impact"), "target", "hit", "success_number", "raps") == (
        ("Thug", True, 9, 2)
    )
    assert keys(event(crash, "damage"), "target", "amount", "lethal") == ("Thug", 2, True)
    assert [keys(roll, "entry", "for", "who", "target_number") for roll in crash["owed"]] == [
        (3, "collision", "spikes", 13)
    ]


def test_the_json_of_a_gurps_ricochet(gantry):
    """Vision 13 - 2 for the mirror, which also comes off 18 - 5 for range - 2 for the bounce."""
    blow = gantry(
        "attack Ada Brute --range 6+7 --bounce wall --via mirror"
        " --sense-roll 11 --roll 9 --defense-roll 12 --damage 17"
    )
    assert keys(event(blow, "sense"), "target_number", "success") == (11, True)
    assert keys(event(blow, "attack"), "target_number", "hit", "critical") == (9, True, False)
    assert keys(event(blow, "defense"), "target_number", "success") == (8, False)
    assert keys(event(blow, "damage"), "target", "basic", "amount") == ("Brute", 15, 11)
    assert keys(event(blow, "knockback"), "distance", "unit") == (1, "yd")
    assert event(gantry("collide Brute door"), "collision")["dice"] == "1d-2"


def test_the_json_of_a_gurps_fall(gantry):
    """5 yards is velocity 10, and 2 × 14 HP × 10 / 100 rounds to 3 dice."""
    drop = gantry("fall Brute 15ft --damage 4")
    assert keys(event(drop, "fall"), "target", "height", "velocity", "dice") == (
        ("Brute", 5, 10, "3d")
    )
    assert [keys(hit, "basic", "amount") for hit in events(drop, "damage")] == [(4, 0)]


def test_the_json_of_a_megs_status(shoved):
    status = shoved("status")
    thug = status["combatants"]["Thug"]
    assert keys(thug, "body", "mind", "spirit", "hero_points", "damage_taken") == (2, 3, 4, 0, 2)
    assert thug["conditions"] == ["stunned"]
    assert status["obstacles"]["house-wall"]["body"] == 5
    assert status["owed"] == []


def test_the_json_of_a_gurps_status_at_an_earlier_entry(shot):
    status = shot("status --at 2")
    brute = status["combatants"]["Brute"]
    assert keys(brute, "hp", "fp", "shock", "bound_st", "conditions") == (5, 11, 4, 0, [])
    assert [keys(roll, "entry", "for", "who", "target_number") for roll in status["owed"]] == [
        (2, "knockdown", "Brute", 11),
        (2, "balance", "Brute", 10),
    ]


def test_the_json_of_a_sheet(gantry):
    ada = gantry("character show ada")
    assert (ada["name"], ada["sheet"]["dx"], ada["sheet"]["dodge"]) == ("Ada", 14, 9)
    assert [keys(weapon, "name", "skill") for weapon in ada["weapons"]] == [("Bolt", 18)]


def test_replay_gives_the_events_that_recording_gave(alley):
    blow = alley("attack Anvil Thug --roll 13")
    alley("note later")
    (entry,) = alley("replay --from 2 --to 2")["entries"]
    assert keys(entry, "entry", "events") == keys(blow, "entry", "events")
