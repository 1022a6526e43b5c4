"""The Python API. The commands and the server go through the same `Table`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from combatlog.engine.history.changes import Changes
from combatlog.engine.history.odds import Odds
from combatlog.engine.kernel.errors import CombatlogError, Forbidden, Refused, Unknown
from combatlog.engine.kernel.keys import Value
from combatlog.service import summing_up
from combatlog.service.audience import Scope
from combatlog.service.audit import Audit, audit
from combatlog.service.carrying import CarryOrNot
from combatlog.service.characters import add_character
from combatlog.service.checkpoints import checkpoint
from combatlog.service.dispute import Finding, amend, void, what_if
from combatlog.service.fairness import Sample, dice
from combatlog.service.history import Filter, History, Moment, Revision, history
from combatlog.service.lineup import join_fight, start_fight
from combatlog.service.log import Campaign, Fight, Log, Recorded
from combatlog.service.recording import Recording
from combatlog.service.search import Matches, search
from combatlog.service.stats import Totals, stats
from combatlog.service.transfer import Imported, export_lines, import_lines
from combatlog.service.view import View
from combatlog.store.database import Upgrade, announce
from combatlog.store.errors import StoreError
from combatlog.table.caller import Caller, NotAllowed
from combatlog.table.drafts import Draft
from combatlog.table.questions import Question
from combatlog.table.replies import Reply, UndoReply
from combatlog.table.table import Table
from combatlog.table.within import Within

__all__ = [
    "Audit", "Caller", "Campaign", "CarryOrNot", "Changes", "CombatlogError", "Draft", "Fight",
    "Filter", "Finding", "Forbidden", "History", "Imported", "Log", "Matches", "Moment",
    "NotAllowed", "Odds", "Question", "Recorded", "Recording", "Refused", "Reply", "Revision",
    "Sample", "Scope", "StoreError", "Table", "Totals", "UndoReply", "Unknown", "Upgrade", "View",
    "Within", "add_character", "add_power", "add_weapon", "amend", "audit", "checkpoint", "dice",
    "export_lines", "history", "import_lines", "join_fight", "odds", "open", "record", "redo",
    "search", "start_fight", "stats", "undo", "upgrade", "void", "what_if",
]  # fmt: skip


def open(where: str | Path, *, create: bool = False, author: str | None = None) -> Log:
    """Open a SQLite file or a Postgres URL. Use it in a `with`, or close it.

    A SQLite log of an older format is upgraded, and `log.database.upgraded` says where its copy is.
    """
    log = Log(where, create=create, author=author)

    def after_upgrade(done: Upgrade) -> None:
        announce(done)
        summing_up.everything(log)

    log.database.after_upgrade = after_upgrade
    try:
        log.campaigns()
    except BaseException:
        log.close()
        raise
    return log


def upgrade(where: str | Path) -> Upgrade | None:
    """Bring a log to today's format. None means that it had that already."""
    with Log(where) as log:
        done = log.database.upgrade()
        summing_up.everything(log)
        return done


def add_weapon(campaign: Campaign, owner: str, name: str, values: Mapping[str, Value]) -> None:
    Table(campaign).change_weapon(owner, name, values, add=True)


def add_power(campaign: Campaign, owner: str, name: str, values: Mapping[str, Value] = {}) -> None:
    Table(campaign).change_power(owner, name, values, add=True)


def record(
    campaign: Campaign, command: str, how: Recording = Recording(), /, **options: Any
) -> Recorded:
    """Record as a command would. Its arguments and options are keywords."""
    return Table(campaign).declare(command, options, how).recorded


def odds(campaign: Campaign, /, **options: Any) -> Odds:
    """The exact chances of an attack in the latest fight. It takes the keywords of `record`."""
    return Table(campaign).odds(options).chances


def undo(where: Campaign | Fight, how: Recording = Recording()) -> UndoReply:
    """Take back the last thing that was recorded in a campaign, or in one of its fights."""
    if isinstance(where, Fight):
        return Table(where.campaign, fight=where.number).undo(how)
    return Table(where).undo(how)


def redo(campaign: Campaign, how: Recording = Recording()) -> UndoReply:
    """Take back the last undo, unless something else has been recorded since."""
    return Table(campaign).redo(how)
