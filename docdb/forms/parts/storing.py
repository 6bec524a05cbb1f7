"""Splits a stored document, and keeps its parts."""

from collections.abc import Callable
from functools import cache
from typing import Any

from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.forms.parts.cues import cues_in
from docdb.forms.parts.splitting import Leaf, Part, Shape, split
from docdb.reading.words import Words

# An unknown page that shows this share of a form's print is a worn copy or another edition.
_LIKENESS = 0.27


def store_parts(conn: Connection, document_id: int, words_of: Callable[[int], Words]) -> None:
    """Replaces the parts that have changed, and drops the values that no longer apply."""
    parameters = {"document_id": document_id, "likeness": _LIKENESS}
    rows = conn.execute(query("fields/pages_to_split"), parameters).fetchall()
    heights = {row[0]: row[-1] for row in rows}
    leaves = [
        Leaf(page_id, number, is_blank, dict(places), template_page_id)
        for page_id, number, is_blank, places, template_page_id, _ in rows
    ]
    cues_of = cache(lambda page_id: cues_in(words_of(page_id), heights[page_id]))
    shapes = _shapes(conn, {template_id for leaf in leaves for template_id in leaf.places})
    found = set(map(_row, split(leaves, shapes, lambda leaf: cues_of(leaf.page_id))))
    stored = {
        (*facts, tuple(page_ids), tuple(template_page_ids))
        for *facts, page_ids, template_page_ids in conn.execute(
            query("fields/stored_parts"), [document_id]
        )
    }
    if outdated := [row[0] for row in stored - found]:
        conn.execute(query("fields/drop_parts"), {"part_ids": outdated})
    conn.cursor().executemany(
        query("fields/add_part"),
        [(row[0], document_id, *row[1:5], list(row[5]), list(row[6])) for row in found - stored],
    )
    if shapes or outdated:
        conn.execute(query("fields/drop_stray_readings"), [document_id])


def _shapes(conn: Connection, template_ids: set[int]) -> dict[int, Shape]:
    if not template_ids:
        return {}
    rows = conn.execute(query("fields/shapes"), {"template_ids": list(template_ids)})
    return {template_id: Shape(set(required), set(twins)) for template_id, required, twins in rows}


def _row(part: Part) -> tuple[Any, ...]:
    first, last = part.leaves[0], part.leaves[-1]
    return (
        *(first.page_id, first.page_number, last.page_number, part.template_id, part.is_complete),
        tuple(leaf.page_id for leaf in part.leaves),
        tuple(leaf.template_page_id for leaf in part.leaves),
    )
