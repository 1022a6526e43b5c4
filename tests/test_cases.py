"""Whole fights with the right answers written beside them, on both databases.

A line that starts with `#>` is an answer about the command above it:

    knockback distance=2     one of its events has this type and these values (`no ...` for none)
    owed for=balance         such a roll is owed
    Thug: body=1 +stunned    the state afterwards (`after Thug: ...` in a what-if)
    moot 5                   it makes this entry moot
    refused K8               it is refused, by this clause if one is named
"""

import shlex
from pathlib import Path

import pytest

CASES = sorted(Path(__file__).with_name("cases").glob("*.fight"))


def commands_with_answers(path):
    steps = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("#>"):
            steps[-1][1].append(line[2:].strip())
        elif line.strip() and not line.startswith("#"):
            steps.append((line, []))
    return steps


def has(thing, wanted):
    if wanted[0] in "+-":
        return (wanted[1:] in thing["conditions"]) == (wanted[0] == "+")
    key, value = wanted.split("=", 1)
    return key in thing and str(thing[key]).lower() == value.lower()


def holds(answer, reply, gm):
    first, *rest = shlex.split(answer.removeprefix("no ").removeprefix("after "))
    if first == "refused":
        return "error" in reply and rest in ([], [reply.get("rule")])
    if first == "moot":
        return int(rest[0]) in reply["moot"]
    if first.endswith(":"):
        status = reply["after"] if answer.startswith("after ") else gm("status")
        things = [(status["combatants"] | status["obstacles"])[first[:-1]]]
    elif first == "owed":
        things = reply["owed"]
    else:
        things = [event for event in reply["events"] if event["type"] == first]
    found = any(all(has(thing, wanted) for wanted in rest) for thing in things)
    return found != answer.startswith("no ")


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_a_worked_fight_comes_out_as_written(path, gm_anywhere):
    for command, answers in commands_with_answers(path):
        reply = gm_anywhere.attempt(f"--json {command}").json
        assert ("error" in reply) == any(a.startswith("refused") for a in answers), (command, reply)
        for answer in answers:
            assert holds(answer, reply, gm_anywhere), (command, answer, reply)
    assert gm_anywhere("audit")["ok"]
