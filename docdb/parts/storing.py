"""Splits a stored document, and keeps its parts."""

from collections.abc import Callable
from dataclasses import astuple
from typing import Any

from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.parts.cues import Cues, cues_in
from docdb.parts.splitting import Leaf, Part, Shape, split
from docdb.reading.words import Words

# An unknown page that shows this share of a form's print is a worn copy or another edition.
_LIKENESS = 0.27


def store_parts(conn: Connection, document_id: int, words_of: Callable[[int], Words]) -> None:
    """Replaces the parts that have changed."""
    found = set(map(_row, _split(conn, document_id, words_of)))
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


def forget_cues(conn: Connection, page_ids: list[int]) -> None:
    """For pages whose words have been read again."""
    conn.execute("DELETE FROM docdb_store.page_cues WHERE page_id = ANY(%s::bigint[])", [page_ids])


def _split(conn: Connection, document_id: int, words_of: Callable[[int], Words]) -> list[Part]:
    parameters = {"document_id": document_id, "likeness": _LIKENESS}
    rows = conn.execute(query("fields/pages_to_split"), parameters).fetchall()
    leaves = [
        Leaf(page_id, number, is_blank, dict(places), accepted)
        for page_id, number, is_blank, places, accepted, *_ in rows
    ]
    heights = {page_id: height for page_id, *_, height, _ in rows}
    cues = {page_id: Cues(*known) for page_id, *_, known in rows if known}

    def cues_of(leaf: Leaf) -> Cues:
        if (page_id := leaf.page_id) not in cues:
            cues[page_id] = cues_in(words_of(page_id), heights[page_id])
            sql = "INSERT INTO docdb_store.page_cues VALUES (%s, %s, %s, %s)"
            conn.execute(sql, [page_id, *astuple(cues[page_id])])
        return cues[page_id]

    shapes = _shapes(conn, {template_id for leaf in leaves for template_id in leaf.places})
    return split(leaves, shapes, cues_of)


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
