"""Cells of tables."""
