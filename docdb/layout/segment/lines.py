"""Moved to docdb.layout.lines."""

from docdb.layout.lines import Line, find_lines

__all__ = ["Line", "find_lines"]
