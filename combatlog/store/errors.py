"""What can go wrong with a database, in words that hold no password."""

import sqlite3

from combatlog.engine.kernel.errors import CombatlogError


class StoreError(CombatlogError):
    """The database cannot be used."""


class Failed(StoreError):
    """The database itself has failed, and has taken any open transaction with it."""

    ends_transaction = True


class ReadOnly(Failed):
    """It can be read, but this user cannot change it."""


class NoDatabase(StoreError):
    """There is no log there yet."""


class Damaged(StoreError):
    """A stored row is not what was written."""

    def __init__(self, problem: str, fight: int | None = None, entry: int | None = None) -> None:
        super().__init__(f"The log is damaged: {problem}. `combatlog audit` says more.")
        self.problem, self.fight, self.entry = problem, fight, entry


_SQLITE = {
    "NOTADB": "is not a database. Check the path",
    "READONLY": "is read-only, so nothing was stored",
    "CANTOPEN": "cannot be opened. Check that it is a file, in a folder that you may write to",
    "FULL": "is on a full disk, so nothing was stored. Free some space and try again",
    "IOERR": "cannot be read or written: the disk is full or failing. Nothing was stored",
    "BUSY": "is being held by another program. Close that and try again",
    "CORRUPT": "is damaged. Restore it from a backup",
}
# A driver's words about a failed connection can quote the URL, so they are never passed on.
_CONNECTING = {
    "password": "refused the user name or password",
    "pg_hba": "does not let this user in from here",
    "role": "does not know that user",
    "does not exist": "does not exist. Create it with `createdb`",
    "resolve": "is on a host that cannot be found",
    "timeout": "did not answer in time",
    "invalid": "has an option in its URL that is not valid",
}
_SQLSTATES = {
    "25006": "is read-only, so nothing was stored",
    "42501": "does not give this user the permission that is needed",
    "53100": "is on a full disk, so nothing was stored. Free some space and try again",
    "55P03": "is being held by another program. Try again",
}
_NO_WRITING = ("READONLY", "CANTOPEN", "25006", "42501")


def explain(error: BaseException, label: str, *, connected: bool) -> StoreError:
    """Turn a driver's error into one line."""
    words = str(error).partition("\n")[0]
    code = getattr(error, "sqlstate", None)
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorname", "_").split("_")[1]
        fault = _SQLITE.get(code)
        if words.startswith("Could not decode"):
            return Damaged("it holds text that is not UTF-8")
    elif not connected:
        known = (fault for sign, fault in _CONNECTING.items() if sign in str(error))
        fault = next(known, "cannot be reached. Check that the server is running, and the URL")
    elif code is None or code[:2] in ("08", "57"):
        fault = "dropped the connection. When it is back, `replay` shows what was stored"
    else:
        fault = _SQLSTATES.get(code)
    kind = ReadOnly if code in _NO_WRITING else Failed
    return kind(f"{label} {fault or f'reports: {words}'}.")
