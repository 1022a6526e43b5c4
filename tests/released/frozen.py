"""What a release did, which every later one must still do.

The data in each folder beside this file was made by that release, and is never regenerated.
These tests use only the command line, the server, plain SQL and `import combatlog`, so that they
hold wherever the modules move.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg

from tests.program import Program

FOLDER = Path(__file__).parent / "0001"
OLD_LOGS = Path(__file__).parent.parent / "old_logs" / "0001"
GAMES = ["gurps", "megs"]


def as_released(game, folder):
    """What `campaign new` needs if the campaign is to play by the rules of the release."""
    gm = Program(str(folder / f"rules-of-{game}.db"))
    gm(f"campaign new Rules --system {game}")
    return " --rule rules_version=1" if "rules_version" in gm("rules")["rules"] else ""


def load_old_logs(db, release="0001"):
    if str(db).startswith("postgres"):
        with psycopg.connect(db) as connection:
            connection.execute(
                (FOLDER.with_name(release) / "postgres.sql").read_text(encoding="utf-8")
            )
        return
    with closing(sqlite3.connect(db)) as database:
        database.executescript(
            (OLD_LOGS.with_name(release) / "sqlite.sql").read_text(encoding="utf-8")
        )


def stored_rows(db, campaign):
    """Each row without its hash, the time in its `meta`, and which command stored it."""
    query = """
        SELECT e.fight, entry, revision, position, type, version, data
        FROM events e JOIN campaigns c ON c.campaign = e.campaign WHERE c.name = ? ORDER BY e.seq
    """
    with closing(sqlite3.connect(db)) as database:
        found = database.execute(query, [campaign]).fetchall()
    rows = [[*place, json.loads(data)] for *place, data in found]
    for *_, data in rows:
        if "meta" in data:
            del data["meta"]["at"], data["meta"]["utc_offset"]
            data.pop("continues", None)
    return rows
