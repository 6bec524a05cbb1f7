"""Counts patterns in PostgreSQL: generated joins, then bit strings over their rows."""
