"""The Python API. The commands and the server call these same functions."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from combatlog.engine.history.changes import Changes
from combatlog.engine.kernel.characters import Edit
from combatlog.engine.kernel.errors import CombatlogError, Forbidden, Refused, Unknown
from combatlog.engine.kernel.keys import Value
from combatlog.service import characters, lineup
from combatlog.service.audit import Audit, audit, checkpoint
from combatlog.service.browsing import Scope
from combatlog.service.characters import add_character
from combatlog.service.dispute import Finding, amend, undo, void, what_if
from combatlog.service.fairness import Sample, dice
from combatlog.service.history import Filter, History, Moment, Revision, history
from combatlog.service.lineup import join_fight, start_fight
from combatlog.service.log import Campaign, Fight, Log, Recorded
from combatlog.service.recording import Recording, action_of
from combatlog.service.search import Matches, search
from combatlog.service.stats import Totals, stats
from combatlog.service.transfer import Imported, export_lines, import_lines
from combatlog.service.view import View
from combatlog.store.errors import StoreError

__all__ = [
    "Audit", "Campaign", "Changes", "CombatlogError", "Fight", "Filter", "Finding", "Forbidden",
    "History", "Imported", "Log", "Matches", "Moment", "Recorded", "Recording", "Refused",
    "Revision", "Sample", "Scope", "StoreError", "Totals", "Unknown", "View",
    "add_character", "add_weapon",
    "amend", "audit", "checkpoint", "dice", "export_lines", "history", "import_lines", "join_fight",
    "open", "record", "search", "start_fight", "stats", "undo", "void", "what_if",
]  # fmt: skip


def open(where: str | Path, *, create: bool = False, author: str | None = None) -> Log:
    """Open a SQLite file or a Postgres URL. Use it in a `with`, or close it."""
    log = Log(where, create=create, author=author)
    try:
        log.campaigns()
    except BaseException:
        log.close()
        raise
    return log


def add_weapon(campaign: Campaign, owner: str, name: str, values: Mapping[str, Value]) -> None:
    edit = Edit.of({"who": owner, "weapon": name, "values": dict(values)})
    characters.edit_weapon(campaign, edit, new=True)


def record(
    campaign: Campaign, command: str, how: Recording = Recording(), /, **options: Any
) -> Recorded:
    """Record as a command would. Its arguments and options are keywords, and dice are text."""
    return lineup.record(campaign, action_of(campaign.system, command, options), how)
