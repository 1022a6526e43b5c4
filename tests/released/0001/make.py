"""How the data in this folder was made: `python -m tests.released.0001.make [FILE]...`.

It runs only on commit ac23bdc, the release, whose modules it imports. The data is never
regenerated, and a file that exists is not overwritten. A later release gets a folder of its own.
"""

import json
import lzma
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from functools import partial
from pathlib import Path

from combatlog.engine.games import game as system_of
from combatlog.engine.roster import ROSTER_EVENTS
from tests.cluster import Cluster
from tests.program import ROOT, Program
from tests.released.frozen import FOLDER, OLD_LOGS

from . import tables

RELEASE = "ac23bdc"
FIGHTS = 120


def corpus(table):
    names = [f"{table.GAME}-{number:03}" for number in range(1, FIGHTS + 1)]
    fights = [table(Program(f"{name}.db"), name, random.Random(name)).play() for name in names]
    for script in (FOLDER / "corners.txt").read_text(encoding="utf-8").split("\n\n")[1:]:
        if (name := script.split()[2]).startswith(table.GAME):
            gm = Program(f"{name}.db")
            fights.append(table(gm, name, random.Random(name)).follow(script.splitlines()))
    text = "".join(json.dumps(fight, separators=(",", ":")) + "\n" for fight in fights)
    assert '"source":"rolled"' not in text
    print(f"Not reached in {table.GAME}:", *unreached(system_of(table.GAME), fights), sep="\n  ")
    return lzma.compress(text.encode(), preset=9 | lzma.PRESET_EXTREME)


def unreached(system, fights):
    """The event types, actions, keys and maneuvers that no accepted line has."""
    lines = [line for fight in fights for line in fight["lines"] if "rows" in line]
    rows = [row for line in lines for row in line["rows"]]
    words = {word.partition("=")[0] for line in lines for word in shlex.split(line["typed"])}
    forms = (system.sheet, system.weapon, system.obstacle, system.house_rules)
    wanted = {key for form in forms for key in form.fields()}
    wanted |= {word for each in system.vocabulary.values() for word in each} | set(system.presets)
    yield from sorted(wanted - words)
    yield from sorted({*ROSTER_EVENTS, *system.events} - {row[4] for row in rows})
    yield from sorted(set(system.actions) - {row[-1].get("command") for row in rows})


def postgres():
    cluster = Cluster()
    cluster.start()
    try:
        db = cluster.new_database()
        for export in sorted(OLD_LOGS.glob("*.jsonl")):
            Program(db)(["import", export])
        command = [cluster.programs / "pg_dump", "--inserts", "--no-owner", "--no-privileges", db]
        dump = subprocess.run(command, check=True, capture_output=True).stdout
    finally:
        cluster.stop()
        shutil.rmtree(cluster.folder)
    dump = re.sub(rb"(?m)^(\\|--).*\n", b"", dump)  # psql's own commands, and the comments.
    return re.sub(rb"\n{3,}", b"\n\n", dump).strip() + b"\n"


MAKERS = {
    "gurps.jsonl.xz": partial(corpus, tables.Gurps),
    "megs.jsonl.xz": partial(corpus, tables.Megs),
    "postgres.sql": postgres,
}


def main(names):
    same = ["git", "diff", "--quiet", RELEASE, "--", "combatlog", "engine", "migrations"]
    if subprocess.run(same, cwd=ROOT).returncode:
        sys.exit(f"This runs only on the source of commit {RELEASE}.")
    if there := [name for name in names if (FOLDER / name).exists()]:
        sys.exit(f"Already made, and never regenerated: {', '.join(there)}.")
    for name in names:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            os.environ.update(COMBATLOG_GM="GM", XDG_CONFIG_HOME=str(Path(folder, "settings")))
            made = MAKERS[name]()
        with (FOLDER / name).open("xb") as file:
            file.write(made)


if __name__ == "__main__":
    main(sys.argv[1:] or list(MAKERS))
