"""Random fights, typed again, store exactly what the release stored.

Each line of a corpus is a campaign: its `name`, any `files` that it reads, and its `lines`. Each of
those has what was `typed`, and then either the rule that `refused` it (null if none was named) or
the `rows` that it stored, as fight, entry, revision, position, type, version and data.
"""

import json
import lzma
from difflib import unified_diff
from itertools import groupby, zip_longest
from pathlib import Path

import pytest

from tests.program import Program
from tests.released.frozen import FOLDER, GAMES, as_released, stored_rows

CORRECTED = {"gurps-019": "amend 8 --waive"}
"""A fight is followed only up to a line at which the release was wrong.

It could not amend the answer to a roll that had an index, and said "index must be a valid tuple".
"""
LATER_HOUSE_RULES = {
    "rules_version": 1,
    "mooks": "at-zero",
    "npc_dice": "ask",
    "critical_tables": "on",
    "standing": "quick",
    "collision_armor": True,
}
"""A fight opens with every house rule written out, so it now has these too."""
CHUNKS = 8


def corpus(release, game, chunk):
    with lzma.open(FOLDER.with_name(release) / f"{game}.jsonl.xz", "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file.readlines()[chunk::CHUNKS]]


def without_later_house_rules(row):
    """An entry's header has a `rules_version` too, which must stay."""
    data = row[-1]
    for holder in (data, data.get("action", {})):
        rules = holder.get("rules", {})
        for name in [name for name, value in LATER_HOUSE_RULES.items() if rules.get(name) == value]:
            del rules[name]
    return row


def type_again(gm, lines):
    """What went wrong at the first line that is not taken or refused as it was, if any."""
    for refused, run in groupby(lines, lambda line: "refused" in line):
        if refused:
            for line in run:
                reply = gm.attempt(f"--json {line['typed']}")
                if reply.status == 0 or reply.json.get("rule") != line["refused"]:
                    return f"`{line['typed']}` was refused ({line['refused']}). Now: {reply.out}"
        else:
            typed = [line["typed"] for line in run]
            try:
                gm.play("\n".join(typed))
            except AssertionError as refusal:
                numbered = (f"{number:4} {line}" for number, line in enumerate(typed, 1))
                return "\n".join(["These lines were all taken:", *numbered, f"Now: {refusal}"])
    return None


def first_difference(lines, rows):
    then = [(line["typed"], row) for line in lines for row in line.get("rows", [])]
    for old, new in zip_longest(then, rows):
        typed, row = old or (then[-1][0], None)
        # As text, since in Python 1, 1.0 and True are all equal.
        if json.dumps(row, sort_keys=True) != json.dumps(new, sort_keys=True):
            sides = [json.dumps(each, sort_keys=True, indent=1).split("\n") for each in (row, new)]
            changes = unified_diff(*sides, "released", "now", n=8, lineterm="")
            return "\n".join([f"`{typed}` stored this row:", json.dumps(row), *changes])
    return None


@pytest.mark.parametrize("chunk", range(CHUNKS))
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("release", ["0001", "0002"])
def test_a_fight_typed_again_stores_the_same_rows(release, game, chunk, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gm, is_the_first = Program(str(tmp_path / "log.db")), release == "0001"
    old_rules = as_released(game, tmp_path) if is_the_first else ""  # The others name theirs.
    fights = corpus(release, game, chunk)
    assert fights
    for fight in fights:
        for name, text in fight["files"].items():
            Path(name).write_text(text, encoding="utf-8")
        lines = fight["lines"]
        lines[0]["typed"] += old_rules
        if wrong := CORRECTED.get(fight["name"]):
            del lines[next(n for n, line in enumerate(lines) if line["typed"].startswith(wrong)) :]
        fault, rows = type_again(gm, lines), stored_rows(gm.db, fight["name"])
        rows = map(without_later_house_rules, rows) if is_the_first else rows
        fault = fault or first_difference(lines, rows)
        if fault:
            script = [line["typed"] + "  # refused" * ("refused" in line) for line in lines]
            told = [f"{fight['name']}: {fault}", "", "The whole fight:", *script]
            pytest.fail("\n".join(told), pytrace=False)
