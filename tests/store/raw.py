"""A log as someone sees it who goes round combatlog, with the database's own driver."""

import sqlite3
from contextlib import contextmanager
from hashlib import sha256

import psycopg

from combatlog.store.chain import Row

DRIVER_ERRORS = (sqlite3.Error, psycopg.Error)
_INSERT = f"INSERT INTO events VALUES ({', '.join('?' * len(Row._fields))})"


class Raw:
    def __init__(self, db):
        self.is_postgres = db.startswith("postgres")
        if self.is_postgres:
            self.connection = psycopg.connect(db, autocommit=True)
        else:
            self.connection = sqlite3.connect(db, isolation_level=None, timeout=0)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()

    def __call__(self, sql, *values):
        sql = sql.replace("?", "%s") if self.is_postgres else sql
        cursor = self.connection.execute(sql, values)
        return cursor.fetchall() if cursor.description else []

    def rows(self):
        return [Row(*row) for row in self("SELECT * FROM events ORDER BY campaign, seq")]

    def tables(self):
        if self.is_postgres:
            found = self("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        else:
            found = self("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {name for (name,) in found}

    def contents(self):
        return {table: set(self(f"SELECT * FROM {table}")) for table in self.tables()}

    def drop_trigger(self, name):
        self(f"DROP TRIGGER {name}" + " ON events" * self.is_postgres)

    @contextmanager
    def unguarded(self):
        """The guards go back up afterwards, so that their absence gives nothing away."""
        self("BEGIN")
        if self.is_postgres:
            names = self("SELECT tgname FROM pg_trigger WHERE tgrelid = 'events'::regclass")
            restoring = [f"ALTER TABLE events ENABLE ALWAYS TRIGGER {name}" for (name,) in names]
            self("ALTER TABLE events DISABLE TRIGGER USER")
        else:
            triggers = dict(self("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"))
            restoring = triggers.values()
            for name in triggers:
                self.drop_trigger(name)
        yield
        for statement in restoring:
            self(statement)
        self("COMMIT")

    def store(self, rows):
        """Make these the events."""
        old, new = set(self.rows()), set(rows)
        with self.unguarded():
            for row in old - new:
                self("DELETE FROM events WHERE campaign = ? AND seq = ?", row.campaign, row.seq)
            for row in new - old:
                self(_INSERT, *row)

    def forge(self, change):
        """Pass every row through `change`, and rebuild the chain."""
        rows = self.rows()
        changed = [change(row) for row in rows]
        assert changed != rows
        self.store(rechained(changed))


def rechained(rows):
    """One campaign's rows, numbered and hashed afresh by the published recipe."""
    previous, chain = "0" * 64, []
    for seq, row in enumerate(rows, 1):
        row = row._replace(seq=seq)
        previous = sha256("\n".join(map(str, (previous, *row[:-1]))).encode()).hexdigest()
        chain.append(row._replace(hash=previous))
    return chain
