"""Moved to docdb.layout.pieces."""

from docdb.layout.pieces import PICTURES, Kind, Piece, in_rows, typical_size
from docdb.layout.pieces import PageMetrics as Sheet

__all__ = ["PICTURES", "Kind", "Piece", "Sheet", "in_rows", "typical_size"]
