"""A player contests an entry, and the GM settles that."""

import pytest

from tests.web.server import ok, refused

# The shot needs exactly the 9 that was rolled, so any penalty makes it a miss.
DARK = {"entry": 2, "reason": "it was dark", "options": {"mod": "-3 darkness"}}


@pytest.fixture
def contested(table):
    table.ada = table.seat("Ada")
    assert ok(table.ada.post("fights/1/challenges", json=DARK), 201)["id"] == 1
    return table


def hp(table):
    return table.cli("status")["combatants"]["Brute"]["hp"]


def findings(table):
    report = table.cli("audit")
    assert report["ok"]
    return [each for each in report["findings"] if "Challenge" in each["message"]]


def test_it_changes_nothing_and_its_what_if_is_the_gms_alone(contested):
    assert hp(contested) == 5
    supposed = ok(contested.gm.get("challenges/1/what-if"))
    assert supposed["after"]["combatants"]["Brute"]["hp"] == 14
    refused(contested.ada.get("challenges/1/what-if"), 403)
    assert "14" not in contested.program.text(
        f"--campaign {contested.name} challenge list --players"
    )
    (found,) = findings(contested)
    assert (found["severity"], found["entry"]) == ("warning", 2)


@pytest.mark.parametrize(
    ("verdict", "outcome", "left", "entries"),
    [
        ("accept 1", "accepted", 14, [1, 2, 3, 4]),
        ("accept 1 --let-stand", "let stand", 5, [1, 2, 3, 4]),
        ("accept 1 --damage 12", "accepted", 14 - (9 - 4), [1, 2, 3, 4]),  # 12 less 20% is 9.
        ("reject 1", "rejected", 5, [1, 2, 3]),
    ],
)
def test_a_verdict_is_in_the_log_with_its_reason(contested, verdict, outcome, left, entries):
    contested.cli(f"challenge {verdict} --reason lamp")
    (seen,) = ok(contested.ada.get("challenges"))["challenges"]
    assert (seen["outcome"], seen["verdict"]["reason"]) == (outcome, "lamp")
    assert (hp(contested), contested.numbers()) == (left, entries)
    (found,) = findings(contested)
    assert f"It was {outcome} by GM" in found["message"]
    assert "already been" in contested.refusal("challenge reject 1 --reason again")["error"]


def test_a_retried_verdict_amends_once(contested):
    for _ in range(2):
        answer = contested.gm.post(
            "challenges/1/accept", json={"reason": "so it was"}, headers={"Idempotency-Key": "k"}
        )
        assert ok(answer, 201)["verdict"]["entry"] == 4
    assert contested.numbers() == [1, 2, 3, 4]


def test_a_change_that_cannot_be_made_leaves_it_open(table):
    body = {"entry": 2, "reason": "misread", "options": {"roll": 40}}
    ok(table.seat("Ada").post("fights/1/challenges", json=body), 201)
    refused(table.gm.post("challenges/1/accept", json={"reason": "yes"}), 422)
    assert table.cli("challenge list")["challenges"][0]["outcome"] == "open"


def test_dice_cannot_be_rolled_again_by_it(table):
    body = DARK | {"options": {"roll": "auto"}}
    refused(table.seat("Ada").post("fights/1/challenges", json=body), 422)


def test_a_secret_entry_is_like_one_that_does_not_exist(table):
    table.record("note", text="the wyvern waits", secret=True)
    table.cli("challenge 4 --reason wyvern")
    seat = table.seat("Ada")
    hidden, absent = (
        seat.post("fights/1/challenges", json={"entry": n, "reason": "?"}).text for n in (4, 9)
    )
    assert hidden.replace("entry 4", "entry 9") == absent
    assert ok(seat.get("challenges"))["challenges"] == []


def test_the_players_are_not_told_a_change_that_the_gm_proposes(table):
    table.cli("challenge 2 --set Brute.dr=7 --reason armor")
    assert ok(table.player.get("challenges"))["challenges"][0]["changes"] == []


def test_it_goes_with_an_export(contested, gm, tmp_path):
    contested.cli("challenge reject 1 --reason lamp")
    contested.cli(f"export -o {tmp_path / 'all.jsonl'}")
    gm(["import", tmp_path / "all.jsonl"])
    assert gm("challenge list") == contested.cli("challenge list")
