"""Seats, and the summaries of finished fights, which start empty since only rules can fill them."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_NEW_TABLES = "summaries, stints, departures, tallies, postings, seats"
_USERS = """
    SELECT DISTINCT privilege_type,
        CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
    FROM pg_class, aclexplode(coalesce(relacl, acldefault('r', relowner)))
    WHERE oid = 'events'::regclass AND privilege_type IN ('SELECT', 'INSERT')
"""


def upgrade() -> None:
    op.create_table(
        "summaries",
        sa.Column("campaign", sa.Text, primary_key=True),
        sa.Column("fight", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("stale", sa.Boolean, nullable=False),
        sa.Column("seq", sa.BigInteger, nullable=False),
        sa.Column("began", sa.Text, nullable=False),
        sa.Column("known", sa.Boolean, nullable=False),
        sa.Column("outcome", sa.Text, nullable=False),
        sa.Column("known_outcome", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "stints",
        sa.Column("campaign", sa.Text, primary_key=True),
        sa.Column("fight", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("seq", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("entry", sa.Integer, nullable=False),
        sa.Column("began", sa.Text, nullable=False),
        sa.Column("ended", sa.Text, nullable=False),
        sa.Column("interlude", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "departures",
        sa.Column("campaign", sa.Text, primary_key=True),
        sa.Column("who", sa.Text, primary_key=True),
        sa.Column("fight", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("known_as", sa.Text),
        sa.Column("conditions", sa.Text, nullable=False),
        sa.Column("misbeliefs", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("departures_by_fight", "departures", ["campaign", "fight"])
    op.create_table(
        "tallies",
        sa.Column("campaign", sa.Text, primary_key=True),
        sa.Column("fight", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("stint", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("players", sa.Boolean, primary_key=True),
        sa.Column("who", sa.Text, primary_key=True),
        sa.Column("measure", sa.Text, primary_key=True),
        sa.Column("about", sa.Text, primary_key=True),
        sa.Column("amount", sa.BigInteger, nullable=False),
        sa.Column("entry", sa.Integer),
        sqlite_with_rowid=False,
    )
    kind = ["campaign", "players", "measure", "who", "about"]
    op.create_index("tallies_by_kind", "tallies", [*kind, "fight", "stint", "amount"])
    op.create_table(
        "postings",
        sa.Column("campaign", sa.Text, primary_key=True),
        sa.Column("players", sa.Boolean, primary_key=True),
        sa.Column("who", sa.Text, primary_key=True),
        sa.Column("pool", sa.Text, primary_key=True),
        sa.Column("fight", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("place", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("arrived", sa.BigInteger, nullable=False),
        sa.Column("stint", sa.BigInteger, nullable=False),
        sa.Column("entry", sa.Integer, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("change", sa.BigInteger, nullable=False),
        sa.Column("balance", sa.BigInteger, nullable=False),
        sa.Column("about", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("postings_by_fight", "postings", ["campaign", "fight"])
    op.create_table(
        "seats",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("who", sa.Text, primary_key=True),
    )
    if op.get_bind().dialect.name == "postgresql":
        _let_the_same_users_in(op.get_bind())


def _let_the_same_users_in(connection: sa.Connection) -> None:
    """Whoever could read the log, or add to it, must still be able to."""
    for privilege, user in connection.exec_driver_sql(_USERS).all():
        needed = "SELECT" if privilege == "SELECT" else "INSERT, UPDATE, DELETE"
        grants = [f"{needed} ON {_NEW_TABLES}"]
        if privilege == "INSERT":
            grants.append("UPDATE (name) ON fights")  # To rename one.
        for grant in grants:
            connection.exec_driver_sql(f"GRANT {grant} TO {user}".replace("%", "%%"))
