"""Alembic migrations. The store runs them by itself, under its write lock."""
