"""${message}

Set `HEAD` in `combatlog/store/schema.py` to this revision. Batch mode drops SQLite's triggers, so
a migration that rebuilds `events` must install the guards again. Stored events are never rewritten.
"""

import sqlalchemy as sa
from alembic import op

revision = ${repr(up_revision)}
down_revision = ${repr(down_revision)}


def upgrade() -> None:
    ${upgrades if upgrades else "pass"}
