"""The append-only log in SQLite or Postgres, on SQLAlchemy Core."""
