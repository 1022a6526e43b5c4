"""One connection to a log: opening it, keeping its schema current, and its transactions."""

from __future__ import annotations

import hashlib
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import (
    ClauseElement,
    Connection,
    Dialect,
    Engine,
    Executable,
    NullPool,
    create_engine,
)
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from combatlog.store.errors import Failed, NoDatabase, StoreError, explain
from combatlog.store.location import Location, locate
from combatlog.store.schema import HEAD

WAIT_SECONDS = 60
"""How long a writer waits for the others."""

_TABLES = {
    "sqlite": "SELECT name FROM sqlite_master WHERE type = 'table'",
    "postgresql": (
        "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() "
        "AND tablename IN ('alembic_version', 'events', 'campaigns', 'fights')"
    ),
}


class Prepared:
    """A statement on a hot path: compiled once, and then handed straight to the driver.

    Going through `Connection.execute` costs as much again as SQLite takes to run one of these.
    Its values and results get no conversion, so they must be plain text and integers.
    """

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._compiled: dict[str, tuple[str, dict[str, Any]]] = {}

    def compiled(self, dialect: Dialect) -> tuple[str, dict[str, Any]]:
        """The SQL, and the values that are part of the statement itself."""
        if dialect.name not in self._compiled:
            compiled = self._statement.compile(dialect=dialect)
            self._compiled[dialect.name] = str(compiled), dict(compiled.params)
        return self._compiled[dialect.name]


class Database:
    """Not for sharing between threads. Outside a transaction, each read stands by itself."""

    def __init__(self, where: str | Path, *, create: bool = False) -> None:
        self.location = locate(where)
        self.create = create
        self._engine: Engine | None = None
        self._connection: Connection | None = None
        self._cursor: Any = None
        self._current = False
        self._depth = 0
        self._locks: set[str] = set()

    def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            with suppress(Exception):  # In SQLite, a cursor left in mid-read keeps its lock.
                self._cursor.close()
            connection.invalidate()  # Closes it with no more said, which rolls back what is open.

    def read(self, query: Executable, values: Mapping[str, Any] | None = None) -> Sequence[Any]:
        with self.connection() as connection:
            return connection.execute(query, values).all()

    def write(self, statement: Executable, rows: Sequence[Mapping[str, Any]] | None = None) -> int:
        with self.connection() as connection:
            return connection.execute(statement, rows).rowcount

    def fetch(self, query: Prepared, **values: object) -> list[tuple[Any, ...]]:
        sql, fixed = query.compiled(self._dialect())
        rows: list[tuple[Any, ...]] = self._drive(
            lambda c: c.execute(sql, fixed | values).fetchall()
        )
        return rows

    def insert(self, statement: Prepared, rows: Sequence[Mapping[str, Any]]) -> None:
        sql, _ = statement.compiled(self._dialect())
        self._drive(lambda c: c.executemany(sql, rows) if rows[1:] else c.execute(sql, rows[0]))

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        if not self._current:
            self._bring_up_to_date()
        with self._connected() as connection:
            yield connection

    def transaction(self, lock: str | None = None) -> AbstractContextManager[None]:
        """All or nothing, with no other writer to `lock` until the outermost one ends."""
        if not self._current:
            self._bring_up_to_date()
        return self._transaction(lock)

    @contextmanager
    def changing_schema(self) -> Iterator[Connection]:
        with self._transaction("schema"), self._connected() as connection:
            # Alembic commits by itself unless SQLAlchemy has seen the connection in use.
            connection.exec_driver_sql("SELECT 1")
            yield connection

    @contextmanager
    def _transaction(self, lock: str | None) -> Iterator[None]:
        # SQLite: a deferred BEGIN that reads and then writes would ignore the busy timeout.
        begin = "BEGIN IMMEDIATE" if self.location.path else "BEGIN ISOLATION LEVEL READ COMMITTED"
        nested = self._depth > 0
        opening, held = "SAVEPOINT step" if nested else begin, set(self._locks)
        if lock is not None and lock not in held and not self.location.path:
            opening += f"; SELECT pg_advisory_xact_lock({_lock_number(lock)})"
        self._connect()
        self._depth += 1
        try:
            self._run(opening)
            self._locks.update([lock] if lock else [])
            yield
            self._run("RELEASE step" if nested else "COMMIT")
        except BaseException:
            self._locks = held
            self._roll_back(nested)
            raise
        finally:
            self._depth -= 1
            if not nested:
                self._locks = set()

    def _roll_back(self, nested: bool) -> None:
        try:
            for statement in ("ROLLBACK TO step", "RELEASE step") if nested else ("ROLLBACK",):
                self._run(statement)
        except (StoreError, SQLAlchemyError):
            self.close()  # The transaction has gone already, and must not seem to go on.

    def _run(self, sql: str) -> None:
        self._drive(lambda cursor: cursor.execute(sql))

    def _dialect(self) -> Dialect:
        if not self._current:
            self._bring_up_to_date()
        return self._connect().dialect

    def _drive(self, work: Callable[[Any], Any]) -> Any:
        connection = self._connect()
        try:
            return work(self._cursor)
        except connection.dialect.loaded_dbapi.Error as error:
            raise self._failure(error) from None
        except KeyboardInterrupt:
            self.close()  # The driver may be in mid-sentence.
            raise

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        try:
            yield self._connect()
        except DBAPIError as error:
            if error.connection_invalidated:
                self.close()
                raise explain(error.orig or error, self.location.label, connected=True) from None
            raise self._failure(error.orig or error) from None
        except KeyboardInterrupt:
            self.close()
            raise

    def _connect(self) -> Connection:
        if self._connection is not None:
            return self._connection
        if self._depth:
            raise Failed(f"{self.location.label} failed, so nothing was stored.")
        self._engine = self._engine or _engine(self.location)
        try:
            self._connection = self._engine.connect()
        except DBAPIError as error:
            raise explain(error.orig or error, self.location.label, connected=False) from None
        self._cursor = self._connection.connection.cursor()
        self._run(_setting(self.location))
        return self._connection

    def _failure(self, error: BaseException) -> StoreError:
        if not self._depth:
            self.close()  # So that the next command starts afresh, as after a server's restart.
        return explain(error, self.location.label, connected=True)

    def _bring_up_to_date(self) -> None:
        self._find_file()
        if self._needs_migration():
            with self.changing_schema() as connection:
                # Asked again under the lock, since first runs may race.
                if self._needs_migration():
                    _migrate(connection)
        self._current = True

    def _find_file(self) -> None:
        path = self.location.path
        try:
            if path is None or path.exists():
                return
            if not self.create:
                raise self._nothing_there()
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"{self.location.label} cannot be made: {error.strerror}.") from None

    def _nothing_there(self) -> NoDatabase:
        advice = "Start one with `combatlog campaign new NAME --system gurps` (or megs)."
        return NoDatabase(f"{self.location.label} holds no log yet. {advice}")

    def _needs_migration(self) -> bool:
        label = self.location.label
        with self._connected() as connection:
            tables = set(connection.exec_driver_sql(_TABLES[connection.dialect.name]).scalars())
            if not tables:
                if not self.create:
                    raise self._nothing_there()
                return True
            if not {"alembic_version", "events"} <= tables:
                raise StoreError(f"{label} is a database, but not one of combatlog's.")
            stored = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if stored != HEAD and stored not in _revisions():
            raise StoreError(f"{label} is from a newer release. Upgrade combatlog to open it.")
        return bool(stored != HEAD)


def _engine(location: Location) -> Engine:
    # Transactions are begun by hand, since the sqlite3 driver sends no BEGIN before SELECT or DDL.
    options: dict[str, Any] = {"isolation_level": "AUTOCOMMIT", "poolclass": NullPool}
    if location.path:
        waiting = {"timeout": WAIT_SECONDS, "check_same_thread": False}
        return create_engine(location.url, connect_args=waiting, paramstyle="named", **options)
    try:
        waiting = {} if "connect_timeout" in location.url.query else {"connect_timeout": 10}
        return create_engine(location.url, connect_args=waiting, client_encoding="utf8", **options)
    except ImportError:
        advice = "In the checkout, run: pip install '.[postgres]'"
        raise StoreError(f"Postgres needs the extra combatlog[postgres]. {advice}") from None
    except (SQLAlchemyError, ValueError):
        raise StoreError("The database URL has an option that cannot be read.") from None


def _setting(location: Location) -> str:
    if location.path:
        # The rollback journal stays: a copy of an open WAL database lacks its latest commits.
        return "PRAGMA synchronous = FULL"
    return f"SET lock_timeout = '{WAIT_SECONDS}s'"


def tolerate_bad_text(connection: Connection) -> None:
    """Let SQLite return text that is not UTF-8, so that an audit can say where it is."""
    driver = connection.connection.driver_connection
    if isinstance(driver, sqlite3.Connection):
        driver.text_factory = lambda raw: raw.decode(errors="replace")


def _lock_number(name: str) -> int:
    return int.from_bytes(hashlib.sha256(f"combatlog {name}".encode()).digest()[:7])


def _revisions() -> set[str]:
    from alembic.script import ScriptDirectory

    return {script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()}


def _migrate(connection: Connection) -> None:
    from alembic import command

    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def _config() -> Any:
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", "combatlog:migrations")
    return config
