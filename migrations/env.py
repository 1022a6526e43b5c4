"""Runs on the connection that the store hands over, or on COMBATLOG_DB for the `alembic` command.

The URL never goes through Alembic's options, which would choke on a `%` and print the password.
"""

import os

from alembic import context
from sqlalchemy import Connection

from combatlog.store.database import Database
from combatlog.store.schema import metadata


def configure(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata)


if connection := context.config.attributes.get("connection"):
    configure(connection)
    context.run_migrations()
else:
    database = Database(os.environ["COMBATLOG_DB"], create=True)
    database.stored_format()  # It makes a new file private, and refuses another program's.
    with database.changing_schema() as connection:
        configure(connection)
        was = database.stored_format()
        is_asked_to_migrate = "destination_rev" in context.get_context().opts
        is_migrating = is_asked_to_migrate and was != context.get_revision_argument()
        if was and is_migrating and (copy := database.keep_a_copy(was)):
            context.config.print_stdout("A copy of the log as it was is kept in %s", copy)
        context.run_migrations()
