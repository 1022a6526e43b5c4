"""Runs on the connection that the store hands over, or on COMBATLOG_DB for the `alembic` command.

The URL never goes through Alembic's options, which would choke on a `%` and print the password.
"""

import os

from alembic import context
from sqlalchemy import Connection

from combatlog.store.database import Database
from combatlog.store.schema import metadata


def migrate(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata)
    context.run_migrations()


if connection := context.config.attributes.get("connection"):
    migrate(connection)
else:
    with Database(os.environ["COMBATLOG_DB"]).changing_schema() as connection:
        migrate(connection)
