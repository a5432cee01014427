"""Alembic migrations. A new one also goes into `schema.REVISIONS`."""
