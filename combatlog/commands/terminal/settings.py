"""The user's own folders, and the campaign that they last chose in each database."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return platformdirs.user_data_path("combatlog", appauthor=False)


def history_file() -> Path:
    return platformdirs.user_state_path("combatlog", appauthor=False) / "history"


def _note(database: str) -> Path:
    # One file for each database, so that commands on different ones never overwrite each other.
    name = hashlib.sha256(os.fsencode(database)).hexdigest()[:16]
    return platformdirs.user_config_path("combatlog", appauthor=False) / "campaigns" / name


def usual_campaign(database: str) -> str | None:
    try:
        return _note(database).read_text(encoding="ascii", errors="replace").strip()
    except OSError:
        return None


def note_usual_campaign(database: str, campaign: str) -> None:
    """If this cannot be written, the worst that follows is being asked which campaign."""
    note = _note(database)
    fresh = note.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        fresh.write_text(campaign, encoding="ascii")
        fresh.replace(note)
